"""Blurred terrain masks. The ground shader thresholds them to get rounded shores."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from mmv_arcade.engine.tiles import Mask, Terrain

SAND_SPREAD = 6  # tiles
BLURS = 0.33, 0.4, 0.8, 0.3  # the standard deviation of each mask's blur, in tiles
REACH = SAND_SPREAD + 3  # the distance of the furthest tile that affects a pixel

Bytes = NDArray[np.uint8]


def field_pixels(terrain: Bytes, detail: int) -> Bytes:
    """The blurred masks as four channels, with `detail` pixels along a tile."""
    bands = [blurred(mask, blur, detail) for mask, blur in zip(field_masks(terrain), BLURS, strict=True)]
    return np.stack(bands, axis=-1)


def field_masks(terrain: Bytes) -> list[Bytes]:
    """From 0 to 255 on each tile: water, sand, water again, and rock less forest."""
    water = terrain == Terrain.WATER
    relief = 0.5 + 0.5 * (terrain == Terrain.ROCK) - 0.5 * (terrain == Terrain.FOREST)
    return [(amount * 255).astype(np.uint8) for amount in (water, _sandy(terrain), water, relief)]


def blurred(mask: Bytes, blur: float, detail: int) -> Bytes:
    size = mask.shape[1] * detail, mask.shape[0] * detail
    band = Image.fromarray(mask).resize(size, Image.Resampling.NEAREST)
    return np.asarray(band.filter(ImageFilter.GaussianBlur(blur * detail)))


def reach_of(blur: float) -> int:
    """How many tiles a blur spreads over. Pillow's is three box blurs, each about that wide a side."""
    return math.floor(3 * blur + 0.05) + 1


def _sandy(terrain: Bytes) -> Mask:
    """A mask of sand, and of the water and rock among sand, so that no green shows around them."""
    green = (terrain == Terrain.GRASS) | (terrain == Terrain.FOREST)
    around = np.zeros((terrain.shape[0] + 2, terrain.shape[1] + 2), dtype=np.int8)
    vote = around[1:-1, 1:-1]
    vote[:] = (terrain == Terrain.SAND).astype(np.int8) - green
    for _ in range(SAND_SPREAD):
        beside = around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]
        vote[:] = np.where(vote, vote, np.sign(beside))
    return np.asarray(vote > 0)
