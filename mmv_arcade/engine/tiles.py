"""Tiles, and the bare ground under them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Ints = NDArray[np.int64]


class Tile(NamedTuple):
    """A position on the map, counted from its top left. Also the component that puts an entity there."""

    x: int
    y: int

    def beside(self) -> tuple[Tile, Tile, Tile, Tile]:
        """The four neighbours, in the order that the rules use: north, west, east, south."""
        x, y = self
        return Tile(x, y - 1), Tile(x - 1, y), Tile(x + 1, y), Tile(x, y + 1)


class Terrain(IntEnum):
    GRASS = 0
    SAND = 1
    FOREST = 2
    WATER = 3
    ROCK = 4


OPEN_LAND = (Terrain.GRASS, Terrain.SAND)  # what can be built on


@dataclass(frozen=True, eq=False)
class Ground:
    terrain: NDArray[np.uint8]  # by [y, x]
    # Where trees can be cleared: the forest of the level's text, which is grass here.
    woods: Mask | None = None

    @property
    def width(self) -> int:
        return int(self.terrain.shape[1])

    @property
    def height(self) -> int:
        return int(self.terrain.shape[0])

    def at(self, tile: Tile) -> Terrain | None:
        """The terrain of a tile; None off the map."""
        if 0 <= tile.x < self.width and 0 <= tile.y < self.height:
            return Terrain(self.terrain[tile.y, tile.x])
        return None

    def with_open_woods(self) -> Ground:
        woods = self.terrain == Terrain.FOREST
        return Ground(np.where(woods, Terrain.GRASS, self.terrain).astype(np.uint8), woods)

    @property
    def as_written(self) -> Ground:
        """With any open woods as forest again."""
        return self._with_forest or self

    @cached_property
    def _with_forest(self) -> Ground | None:
        if self.woods is None:
            return None
        return Ground(np.where(self.woods, np.uint8(Terrain.FOREST), self.terrain))

    def body_of_water(self, tile: Tile) -> int | None:
        """A number that all the tiles of one lake or river share; None on land."""
        return int(self._bodies[tile.y, tile.x]) if self.at(tile) is Terrain.WATER else None

    @cached_property
    def _bodies(self) -> Ints:
        return label_regions(self.terrain == Terrain.WATER)


def beside_any(tiles: Mask) -> Mask:
    """The tiles that share a side with one of these."""
    around = np.pad(tiles, 1)
    return around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]


def label_regions(mask: Mask) -> Ints:
    """Label connected components: each tile gets the flat index of the first tile in its component."""
    index = np.arange(mask.size, dtype=np.int64).reshape(mask.shape)
    across, down = mask[:, :-1] & mask[:, 1:], mask[:-1] & mask[1:]
    one = np.concatenate([index[:, :-1][across], index[:-1][down]])
    other = np.concatenate([index[:, 1:][across], index[1:][down]])

    # Vectorised union-find: point each edge's later root at the earlier, then flatten the trees.
    root = index.ravel()
    while (apart := root[one] != root[other]).any():
        one, other = one[apart], other[apart]
        np.minimum.at(root, np.maximum(root[one], root[other]), np.minimum(root[one], root[other]))
        while not np.array_equal(higher := root[root], root):
            root = higher
    return root.reshape(mask.shape)
