"""Terrain from a heightmap: a PNG in which brighter is higher."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.tiles import Terrain, beside_any
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.formats.png import decode_png
from mmv_arcade.formats.text import read_bytes

USUAL_SIZE = 48
BEACH, TREE_LINE = 0.03, 0.7  # shares of the way from the sea level to the rock line


class Height(NamedTuple):
    """A pixel's value, or a percent of the way from the map's lowest tile to its highest."""

    number: float
    is_percent: bool

    def among(self, heights: NDArray[np.float32]) -> float:
        low, high = float(heights.min()), float(heights.max())
        return low + (high - low) * self.number / 100 if self.is_percent else self.number


def read_heights(path: Path, size: int | None) -> NDArray[np.float32]:
    """Each tile's mean height. `size` is the longer side, in tiles. Raises BadFile."""
    from PIL import Image

    try:
        if path.stat().st_size > limits.HEIGHTMAP_BYTES:
            raise ValueError(f"the file is above the limit of {limits.HEIGHTMAP_BYTES // limits.MEGABYTE} MB")
        image = decode_png(read_bytes(path, limits.HEIGHTMAP_BYTES), limits.HEIGHTMAP_SIDE)
    except ValueError as error:
        raise BadFile(Diagnostic(str(path), str(error))) from None
    image = (image if image.mode.startswith("I") else image.convert("L")).convert("F")
    sides = scaled(image.size, size or min(USUAL_SIZE, max(image.size)))
    method = Image.Resampling.BOX if sides[0] <= image.width else Image.Resampling.BILINEAR
    return np.asarray(image.resize(sides, method), dtype=np.float32)


def scaled(sides: tuple[int, int], longer: int) -> tuple[int, int]:
    width, height = (max(round(side * longer / max(sides)), 1) for side in sides)
    return width, height


def terrain_of(heights: NDArray[np.float32], sea_level: float, rock_line: float) -> NDArray[np.uint8]:
    """Water, beaches, grass, woods and rock, from the lowest to the highest."""
    water, share = heights < sea_level, (heights - sea_level) / max(rock_line - sea_level, 1e-9)
    return np.select(
        [water, heights > rock_line, share > TREE_LINE, beside_any(water) & (share < BEACH)],
        [Terrain.WATER, Terrain.ROCK, Terrain.FOREST, Terrain.SAND],
        Terrain.GRASS,
    ).astype(np.uint8)
