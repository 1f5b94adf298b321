"""The board game's interface: its scene, its presenter, its panels and its screens."""
