"""A rectangle of tiles, with both its corners included."""

from typing import NamedTuple, Self

from mmv_arcade.core.grid import Tile


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, one: Tile, other: Tile) -> Self:
        return cls(min(one.x, other.x), min(one.y, other.y), max(one.x, other.x), max(one.y, other.y))

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left + 1, self.bottom - self.top + 1

    @property
    def corners(self) -> dict[str, list[int]]:
        """As a [[paint]] has them."""
        return {"from": [self.left, self.top], "to": [self.right, self.bottom]}

    def holds(self, tile: Tile) -> bool:
        return self.left <= tile.x <= self.right and self.top <= tile.y <= self.bottom

    def meets(self, other: "Area") -> bool:
        return min(self.shared_with(other).size) > 0

    def without(self, hole: "Area") -> list["Area"]:
        """What is left, in four pieces at most."""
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
