"""The campaign in the window: its map, the tutorial, and what is said at a level's events and its end."""
