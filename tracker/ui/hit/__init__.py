"""The hit dialog."""
