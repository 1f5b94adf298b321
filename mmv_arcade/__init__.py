"""Makers Valley: a city and power game."""
