"""A model: a mesh, its lamps, and the points on it that the game animates."""

import math
from typing import Literal, NamedTuple

from art.mesh import Mesh
from art.palette import LAMPLIGHT, Colour
from art.space import Array, Point, Spot

Markers = dict[str, list]


class Light(NamedTuple):
    position: Array
    reach: float
    colour: Colour


class Model(Mesh):
    def __init__(self, name: str) -> None:
        super().__init__(seed=name)
        self.lights: list[Light] = []
        self.markers: Markers = {}

    def light(self, at: Point, reach: float, colour: Colour = LAMPLIGHT) -> None:
        """Spill light on whatever is near, at night."""
        self.lights.append(Light(self.locate(at), reach, colour))

    def attach_wire(self, at: Point) -> None:
        self.markers["wire"] = self._rounded(at)

    def mark(self, kind: Literal["smoke", "steam", "rotors"], at: Point, radius: float) -> None:
        self.markers.setdefault(kind, []).append([*self._rounded(at), round(radius, 3)])

    def scatter(self, count: int, extent: float, spacing: float) -> list[Spot]:
        """Uneven spots within `extent` of the origin on both axes, about `spacing` apart or more."""
        spots: list[Spot] = []
        while len(spots) < count:
            spot = self.random.uniform(-extent, extent), self.random.uniform(-extent, extent)
            if all(math.dist(spot, other) >= spacing for other in spots):
                spots.append(spot)
            else:
                spacing *= 0.999  # so that a crowded patch still fills
        return spots

    def _rounded(self, point: Point) -> list[float]:
        return [round(float(value), 3) for value in self.locate(point)]
