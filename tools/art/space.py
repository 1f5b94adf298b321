"""Model space, and its projection onto the screen.

x and y are in tiles from the tile's centre and z is up. Screen pixels are at zoom 1, with y down.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating]
Point = tuple[float, float, float]
Spot = tuple[float, float]

PROJECTION = np.array([(64, -64, 0), (32, 32, -78.38)])
TOWARD_VIEWER = np.array((0.6124, 0.6124, 0.5))


def unit(vectors: ArrayLike) -> Array:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)


def perpendiculars(direction: Array) -> tuple[Array, Array]:
    """Two unit vectors at right angles to a unit vector and to each other."""
    across = unit(np.cross(direction, (0, 1, 0) if abs(direction[2]) > 0.99 else (0, 0, 1)))
    return across, np.cross(direction, across)


def project(points: ArrayLike) -> Array:
    return np.asarray(points) @ PROJECTION.T


class Frame(NamedTuple):
    """A box of screen pixels, relative to the model's origin."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, points: Array, margin: int) -> Self:
        """The frame that shows these points. Its edges are even, so that it halves exactly."""
        screen = project(points)
        low = np.floor((screen.min(axis=0) - margin) / 2) * 2
        high = np.ceil((screen.max(axis=0) + margin) / 2) * 2
        return cls(*map(int, low), *map(int, high - low))

    def size(self, density: float) -> tuple[int, int]:
        return round(self.width * density), round(self.height * density)

    def ground(self, density: float) -> Array:
        """For each pixel of a picture of this frame, the point at z = 0 that it shows."""
        width, height = self.size(density)
        rows, columns = (np.mgrid[:height, :width] + 0.5) / density
        screen = np.dstack([columns + self.left, rows + self.top])
        return np.dstack([screen @ np.linalg.inv(PROJECTION[:, :2]).T, np.zeros_like(rows)])
