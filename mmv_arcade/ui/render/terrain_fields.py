"""Blurred terrain masks. The ground shader thresholds them to get rounded shores."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from mmv_arcade.engine.tiles import Mask, Terrain

SAND_SPREAD = 6  # tiles
REACH = SAND_SPREAD + 3  # the distance of the furthest tile that affects a pixel


def field_pixels(terrain: NDArray[np.uint8], detail: int) -> NDArray[np.uint8]:
    """The masks as four channels, with `detail` pixels along a tile."""
    size = terrain.shape[1] * detail, terrain.shape[0] * detail

    def blurred(amount: object, tiles: float) -> Image.Image:
        band = Image.fromarray((np.asarray(amount) * 255).astype(np.uint8)).resize(
            size, Image.Resampling.NEAREST
        )
        return band.filter(ImageFilter.GaussianBlur(tiles * detail))

    water = terrain == Terrain.WATER
    bands = (
        blurred(water, 0.33),
        blurred(_sandy(terrain), 0.4),
        blurred(water, 0.8),
        blurred(0.5 + 0.5 * (terrain == Terrain.ROCK) - 0.5 * (terrain == Terrain.FOREST), 0.3),
    )
    return np.asarray(Image.merge("RGBA", bands))


def _sandy(terrain: NDArray[np.uint8]) -> Mask:
    """A mask of sand, and of the water and rock among sand, so that no green shows around them."""
    vote = (terrain == Terrain.SAND).astype(int) - np.isin(terrain, (Terrain.GRASS, Terrain.FOREST))
    for _ in range(SAND_SPREAD):
        around = np.pad(vote, 1)
        vote = np.where(
            vote, vote, np.sign(around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:])
        )
    return np.asarray(vote > 0)
