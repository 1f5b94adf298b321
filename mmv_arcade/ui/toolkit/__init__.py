"""An immediate-mode GUI. It knows nothing of the game."""
