"""Other programs' character sheets, equipment lists and body plans."""
