"""The campaign's interface: its map, the tutorial, and the text of level events and medals."""
