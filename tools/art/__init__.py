"""The sprite baker: low-poly models in, lit isometric pictures out. See docs/art.md."""
