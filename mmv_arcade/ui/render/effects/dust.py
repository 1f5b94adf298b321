"""The ring of dust around a building that was just built, upgraded or scrapped."""

import numpy as np

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.rows import depth_at, faded, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit.colour import colour
from mmv_arcade.ui.toolkit.quads import Floats

SECONDS = 0.8
AROUND = np.linspace(0, 2 * np.pi, 12, endpoint=False)
TINT = colour("#F4EAD6")


class Dust:
    def __init__(self, tile: Tile, time: float) -> None:
        self._tile = tile
        self.ends = time + SECONDS

    def rows(self, sprites: Sprites, time: float) -> Floats:
        left = (self.ends - time) / SECONDS
        radius = 0.85 - 0.45 * left**2
        x, y = self._tile.x + 0.5 + np.cos(AROUND) * radius, self._tile.y + 0.5 + np.sin(AROUND) * radius
        at = project(x, y, 0.2 - 0.15 * left)
        return place(
            sprites.layer("puff"), *at, depth_at(x, y), scale=0.85 - 0.4 * left, tint=faded(TINT, left)
        )
