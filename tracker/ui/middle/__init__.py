"""The middle column: what is happening."""
