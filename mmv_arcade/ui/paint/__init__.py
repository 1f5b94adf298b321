"""Getting pixels onto the screen: atlases, lettering, and batches of quads."""
