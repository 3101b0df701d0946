"""The smaller dialogs."""
