"""Making a level from a heightmap or a Tiled map."""
