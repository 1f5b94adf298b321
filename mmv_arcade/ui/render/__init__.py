"""The isometric scene: its sprites, shaders and effects."""
