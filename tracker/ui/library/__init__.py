"""The library, and importing into it."""
