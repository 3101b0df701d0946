"""Typed lines to actions: hits and / commands, for the window and for `play` alike."""
