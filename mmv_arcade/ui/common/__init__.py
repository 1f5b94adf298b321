"""What several screens share, and that knows the game: the base screen, keys, saving and settings."""
