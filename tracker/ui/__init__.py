"""The window. It shows the encounter and submits actions, and does no rule arithmetic."""
