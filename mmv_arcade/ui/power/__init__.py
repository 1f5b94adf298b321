"""The power game's screens and panels."""
