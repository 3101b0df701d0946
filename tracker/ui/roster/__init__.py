"""The left column: who is here."""
