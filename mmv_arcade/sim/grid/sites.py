"""How a site raises or lowers the share of the sun or the wind that a plant gets, in percent."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mmv_arcade.engine.tiles import Ground, Ints, Mask, Terrain, Tile

SAND_SUN, SHORE_WIND = 10, 15
SHADE, SHELTER, WAKE = 3, 5, 8  # for each of the eight tiles around: woods or rock, and other turbines
LEAST = 40


def site_percents(ground: Ground, follows: str, turbines: Sequence[Tile] = ()) -> Ints:
    """By [y, x]. A turbine does not stand in its own wake."""
    percents = _by_terrain(ground, follows)
    if follows == "wind" and turbines:
        standing = np.zeros(percents.shape, dtype=bool)
        standing[[tile.y for tile in turbines], [tile.x for tile in turbines]] = True
        percents = percents - WAKE * _around(standing)
    return np.maximum(percents, LEAST)


@lru_cache(maxsize=4)
def _by_terrain(ground: Ground, follows: str) -> Ints:
    terrain = ground.terrain
    tall = _around((terrain == Terrain.FOREST) | (terrain == Terrain.ROCK))
    if follows == "sun":
        return np.asarray(100 + SAND_SUN * (terrain == Terrain.SAND) - SHADE * tall)
    return np.asarray(100 + SHORE_WIND * (_around(terrain == Terrain.WATER) > 0) - SHELTER * tall)


def _around(tiles: Mask) -> Ints:
    """How many of the eight around each tile are marked."""
    padded = np.pad(tiles, 1).astype(np.int8)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - tiles, dtype=np.int64)
