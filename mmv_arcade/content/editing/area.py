"""A rectangle of tiles, with both its corners included."""

from typing import NamedTuple, Self

import numpy as np

from mmv_arcade.engine.tiles import Mask, Tile


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, one: Tile, other: Tile) -> Self:
        return cls(min(one.x, other.x), min(one.y, other.y), max(one.x, other.x), max(one.y, other.y))

    @classmethod
    def around(cls, tiles: Mask) -> Self | None:
        """The bounding rectangle of a mask; None if it is empty."""
        across, down = (np.flatnonzero(tiles.any(axis=axis)).tolist() for axis in (0, 1))
        return cls(across[0], down[0], across[-1], down[-1]) if across else None

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its slices of an array indexed by [y, x]."""
        left, top, right, bottom = (max(n, 0) for n in (self.left, self.top, self.right + 1, self.bottom + 1))
        return slice(top, bottom), slice(left, right)

    def grown(self, tiles: int) -> "Area":
        return Area(self.left - tiles, self.top - tiles, self.right + tiles, self.bottom + tiles)

    def shifted(self, x: int, y: int) -> "Area":
        return Area(self.left + x, self.top + y, self.right + x, self.bottom + y)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left + 1, self.bottom - self.top + 1

    @property
    def corners(self) -> dict[str, list[int]]:
        """The `from` and `to` keys of a [[paint]]."""
        return {"from": [self.left, self.top], "to": [self.right, self.bottom]}

    def holds(self, tile: Tile) -> bool:
        return self.left <= tile.x <= self.right and self.top <= tile.y <= self.bottom

    def meets(self, other: "Area") -> bool:
        return min(self.shared_with(other).size) > 0

    def without(self, hole: "Area") -> list["Area"]:
        """This area minus another, as up to four rectangles."""
        if not self.meets(hole):
            return [self]
        hole = self.shared_with(hole)
        pieces = (
            self._replace(bottom=hole.top - 1),
            hole._replace(left=self.left, right=hole.left - 1),
            hole._replace(left=hole.right + 1, right=self.right),
            self._replace(top=hole.bottom + 1),
        )
        return [piece for piece in pieces if min(piece.size) > 0]

    def shared_with(self, other: "Area") -> "Area":
        return Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
