"""What the camp and the preparing page have of their own."""
