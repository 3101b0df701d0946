"""Widgets and colors that know nothing of any one panel."""
