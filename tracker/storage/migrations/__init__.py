"""Raising the plain JSON of an older file to the current version."""
