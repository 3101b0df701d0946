"""The menu bar, and the commands that belong to no panel."""
