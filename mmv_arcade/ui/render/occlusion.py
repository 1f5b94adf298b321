"""Occlusion culling: leaving out the moving sprites that the static layers hide altogether.

In a town, towers hide up to half of the vehicles, and a software renderer would still shade all their pixels.
"""

import math
from collections.abc import Iterable
from functools import reduce
from typing import Annotated

import numpy as np

from mmv_arcade.engine.jit import ArrayType, Kernel, Records
from mmv_arcade.ui.render.static_layers import CELL, StaticLayers, Strip
from mmv_arcade.ui.toolkit.quads import Floats

FloatTable = Annotated[Records, ArrayType(np.float32, 2, written=False)]


class OcclusionCuller:
    """A culler of hidden sprites. It keeps the least depth in each square cell of the static layers."""

    def __init__(self) -> None:
        self._layers: StaticLayers | None = None
        self._depths = np.zeros((0, 0), dtype=np.float32)

    def follow(self, layers: StaticLayers, redrawn: Iterable[Strip]) -> None:
        if layers is not self._layers:
            self._layers, redrawn = layers, layers.strips
            self._depths = np.zeros([side // CELL for side in layers.size[::-1]], dtype=np.float32)
        for strip in redrawn:
            x, y, columns, rows = _in_cells(*strip.pixels)
            depths = layers.read_depths((x * CELL, y * CELL, columns * CELL, rows * CELL))
            depths = reduce(np.minimum, (depths[line::CELL] for line in range(CELL)))
            depths = reduce(np.minimum, (depths[:, line::CELL] for line in range(CELL)))
            self._depths[y : y + rows, x : x + columns] = depths

    def visible(self, rows: Floats) -> Floats:
        """The rows that may have a pixel on the screen."""
        assert self._layers
        scaled, shown = rows[:, :8] * np.float32(self._layers.density / CELL), np.zeros(len(rows), dtype=bool)
        scaled[:, 2] = rows[:, 2]
        mark_visible(
            scaled, self._depths, *_in_cells(*self._layers.screen_corner, *self._layers.screen), shown
        )
        return rows.compress(shown, axis=0)


def _in_cells(left: int, bottom: int, width: int, height: int) -> tuple[int, int, int, int]:
    """The box of cells that covers a box of pixels."""
    x, y = left // CELL, bottom // CELL
    return x, y, math.ceil((left + width) / CELL) - x, math.ceil((bottom + height) / CELL) - y


@Kernel
def mark_visible(
    rows: FloatTable,
    depths: FloatTable,
    left: int,
    bottom: int,
    width: int,
    height: int,
    shown: Annotated[Records, ArrayType(np.bool_)],
) -> None:
    """Mark each row that is not hidden in some cell of its bounding box. Places and sizes are in cells."""
    for index in range(len(rows)):
        row = rows[index]
        x0, x1 = _cell_range(row[0], row[4], row[6], left, width)
        y0, y1 = _cell_range(-row[1], -row[5], -row[7], bottom, height)
        shown[index] = _any_within(depths, x0, x1, y0, y1, row[2])


def _cell_range(origin: float, side: float, other_side: float, first: int, count: int) -> tuple[int, int]:
    low, high = origin + min(side, 0) + min(other_side, 0), origin + max(side, 0) + max(other_side, 0)
    return max(math.floor(low), first), min(math.ceil(high), first + count)


def _any_within(depths: Records, x0: int, x1: int, y0: int, y1: int, most: float) -> bool:
    """Whether any depth in a box is at most this. The layers wrap at their edges."""
    height, width = depths.shape
    start = x0 % width
    for y in range(y0, y1):
        line = depths[y % height]
        for x in range(start, start + x1 - x0):
            if line[x if x < width else x - width] <= most:
                return True
    return False
