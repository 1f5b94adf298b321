"""Editing a level that is too large to read, check and draw anew after each click."""
