"""Markers on tiles: the cursor, alarms, overlays, and the ghost of a building being placed."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from mmv_arcade.engine.tiles import Mask, Tile
from mmv_arcade.ui.render.camera import above, project
from mmv_arcade.ui.render.rows import IN_FRONT, NO_ROWS, ON_THE_GROUND, Shading, join, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit.colour import WHITE, Colour, fade
from mmv_arcade.ui.toolkit.quads import Floats

MAX_MARKED = 4096  # tiles


def mark(
    sprites: Sprites, stamp: str, tiles: ArrayLike, tint: ArrayLike, depth: float = ON_THE_GROUND
) -> Floats:
    if not np.size(tiles):
        return NO_ROWS
    x, y = np.array(tiles, dtype=float).reshape(-1, 2).T + 0.5
    return place(sprites.layer(stamp), *project(x, y), depth, tint=tint, shading=Shading.LIGHT)


def outline(sprites: Sprites, tiles: Sequence[Tile], tint: Colour, fill: str = "tile") -> Floats:
    """Outline tiles. It shows faintly through what is in front, so a tile behind a peak can be found."""
    return _outline(sprites, tuple(tiles), tint, fill) if tiles else NO_ROWS


@lru_cache(maxsize=8)  # most stay for many frames
def _outline(sprites: Sprites, tiles: tuple[Tile, ...], tint: Colour, fill: str) -> Floats:
    return join(
        [
            mark(sprites, fill, tiles, fade(tint, 0.4)),
            mark(sprites, "ring", tiles, tint),
            mark(sprites, "ring", tiles, fade(tint, 0.3), IN_FRONT),
        ]
    )


def ghost(sprites: Sprites, sprite: str, tile: Tile, allowed: bool) -> Floats:
    shading = Shading.LIGHT if allowed else Shading.RED
    return place(
        sprites.layer(sprite), *above(tile), tint=fade(WHITE, 0.8 if allowed else 0.6), shading=shading
    )


def tint_tiles(sprites: Sprites, tiles: Mask, tint: Colour) -> Floats:
    """A translucent tint over these tiles. A very large area shows only its edge."""
    if tiles.sum() > MAX_MARKED:
        around = np.pad(tiles, 1)
        tiles = tiles & ~(around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:])
    return mark(sprites, "tile", np.argwhere(tiles)[:, ::-1], fade(tint, 0.5), IN_FRONT)
