"""Frozen records of what is true: sheets, wounds and the encounter."""
