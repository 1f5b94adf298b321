"""Rectangles and columns for layout, in points from the screen's top left."""

from dataclasses import dataclass
from typing import NamedTuple, Self

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> Self:
        return cls(x - w / 2, y - h / 2, w, h)

    def contains(self, point: Point) -> bool:
        x, y, w, h = self
        return x <= point[0] < x + w and y <= point[1] < y + h

    def intersects(self, other: "Box") -> bool:
        (x, y, w, h), (left, top, wide, high) = self, other
        return x < left + wide and left < x + w and y < top + high and top < y + h

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)

    def columns(self, count: int, gap: float) -> list["Box"]:
        width = (self.w - gap * (count - 1)) / count
        return [Box(self.x + i * (width + gap), self.y, width, self.h) for i in range(count)]

    def grid(self, across: int, down: int, gap: float) -> list["Box"]:
        height = (self.h - gap * (down - 1)) / down
        rows = (Box(self.x, self.y + i * (height + gap), self.w, height) for i in range(down))
        return [cell for row in rows for cell in row.columns(across, gap)]


@dataclass
class Column:
    """A vertical layout cursor, which allocates rows from the top down."""

    x: float
    y: float
    w: float

    def row(self, height: float, gap: float = 0) -> Box:
        box = Box(self.x, self.y, self.w, height)
        self.y += height + gap
        return box
