"""What rule scripts add to a power game."""
