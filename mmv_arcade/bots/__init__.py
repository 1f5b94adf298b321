"""Players that read a game and return ordinary orders."""
