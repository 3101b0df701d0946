"""What can happen to an encounter, and the history that takes it back."""
