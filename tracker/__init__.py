"""A combat tracker for GURPS game masters. Every module here is private; see the README."""

__version__ = "0.1.0"
