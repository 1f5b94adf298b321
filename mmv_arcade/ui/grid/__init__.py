"""The live grid's screens and panels."""
