"""What differs between X11, Windows and macOS, and what pyglet gets wrong on each."""
