"""Cells: tiles numbered in reading order, so that a position is one integer."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from mmv_arcade.engine.tiles import Ints, Mask, Tile

OFF_THE_MAP = -1


class Cells(NamedTuple):
    width: int
    height: int

    @property
    def size(self) -> int:
        return self.width * self.height

    def of(self, tile: Tile) -> int:
        return tile.y * self.width + tile.x

    def tile(self, cell: int) -> Tile:
        return Tile(int(cell) % self.width, int(cell) // self.width)

    def beside(self, cells: Any) -> Ints:
        """The neighbours of each cell: north, west, east and south, or OFF_THE_MAP."""
        return self.around(cells, 1)[..., 1:]

    def around(self, cells: Any, radius: int) -> Ints:
        """The cells within a radius of each, nearest first and then in reading order, or OFF_THE_MAP."""
        (dx, dy), (y, x) = _diamond(radius), np.divmod(np.asarray(cells)[..., None], self.width)
        x, y = x + dx, y + dy
        return np.where(
            (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height), y * self.width + x, OFF_THE_MAP
        )

    def rectangle(self, corner: Tile, opposite: Tile) -> Mask:
        """A mask of a rectangle, with both corners included, clipped to the map."""
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
        inside = np.zeros((self.height, self.width), dtype=bool)
        inside[max(top, 0) : max(bottom + 1, 0), max(left, 0) : max(right + 1, 0)] = True
        return inside.ravel()


def at(layer: Any, cells: Ints) -> Any:
    """A layer's values at these cells, with 0 off the map."""
    return layer[cells] * (cells != OFF_THE_MAP)


@lru_cache(maxsize=64)
def _diamond(radius: int) -> Ints:
    span = range(-radius, radius + 1)
    offsets = sorted((abs(dx) + abs(dy), dy, dx) for dx in span for dy in span if abs(dx) + abs(dy) <= radius)
    return np.array([(dx, dy) for _, dy, dx in offsets]).T
