"""Stat blocks, as books, blogs and GMs write them."""
