"""The creature and armor editors."""
