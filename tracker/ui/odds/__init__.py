"""Exact odds, as charts."""
