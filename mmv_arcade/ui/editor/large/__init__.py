"""Editing a level that is too large to parse, check and redraw after each click."""
