"""The isometric picture."""
