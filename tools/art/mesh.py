"""Mesh primitives: boxes, beams, lofts and lathes, collected as coloured triangles."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from art.palette import UNLIT, Colour, rgb
from art.space import TOWARD_VIEWER, Array, Point, perpendiculars, unit

# Recolours a surface pixel by pixel: (positions, normals, colours) -> colours.
Paint = Callable[[Array, Array, Array], Array]
# The (radius, height) pairs that a lathe turns, from the bottom up.
LatheProfile = Sequence[tuple[float, float]]

CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def circle(count: int, phase: float = 0) -> Array:
    """Points spread evenly round the unit circle."""
    angles = np.arange(count) / count * math.tau + phase
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def rectangle(centre: Point, width: float, depth: float) -> list[Point]:
    x, y, z = centre
    return [(x + i * width / 2, y + j * depth / 2, z) for i, j in CORNERS]


def _skin(rings: Array) -> Array:
    """The triangles that join each closed ring to the next."""
    turned = np.roll(rings, -1, axis=1)
    return np.stack([rings[:-1], turned[:-1], turned[1:], rings[:-1], turned[1:], rings[1:]], axis=2)


class Mesh:
    """A mesh. Upright shapes are placed by the centre of their base; balls by their centre."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.paints: list[Paint] = []
        self._batches: list[Array] = []
        self._paint_number = 0
        self._matrix = np.eye(3)
        self._offset = np.zeros(3)

    def vertices(self) -> Array:
        """A row for each vertex: position, normal, colour, night glow and paint number (0 for none)."""
        return np.concatenate(self._batches)

    def locate(self, points: ArrayLike) -> Array:
        """Where points given in the current placement lie in model space."""
        return np.asarray(points, dtype=float) @ self._matrix.T + self._offset

    def height_at(self, x: float, y: float) -> float:
        """The height of the highest surface over a spot in model space, or 0 over bare ground."""
        corners = self.vertices()[:, :3].reshape(-1, 3, 3)
        offsets = corners[..., :2] - (x, y)
        ahead, behind = np.roll(offsets, -1, axis=1), np.roll(offsets, 1, axis=1)
        areas = ahead[..., 0] * behind[..., 1] - ahead[..., 1] * behind[..., 0]
        over = (areas > 0).all(axis=1) | (areas < 0).all(axis=1)
        heights = (areas * corners[..., 2])[over].sum(axis=1) / areas[over].sum(axis=1)
        return float(heights.max(initial=0))

    @contextmanager
    def placed(
        self,
        at: Point = (0, 0, 0),
        *,
        scale: float = 1,
        turn: float = 0,
        lean: float = 0,
        mirror: bool = False,
    ) -> Iterator[None]:
        """Move what is added inside the block.

        It leans toward +x before it turns. Mirroring swaps x and y: left for right on screen.
        """
        cos, sin = math.cos(lean), math.sin(lean)
        tilt = np.array([(cos, 0, sin), (0, 1, 0), (-sin, 0, cos)])
        cos, sin = math.cos(turn), math.sin(turn)
        matrix = np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)]) @ tilt * scale
        before = self._matrix, self._offset
        self._offset = self.locate(at)
        self._matrix = self._matrix @ (matrix[[1, 0, 2]] if mirror else matrix)
        yield
        self._matrix, self._offset = before

    @contextmanager
    def painted(self, paint: Paint) -> Iterator[None]:
        """Recolour what is added inside the block, for snow lines and strata that cut across facets."""
        self.paints.append(paint)
        before, self._paint_number = self._paint_number, len(self.paints)
        yield
        self._paint_number = before

    def triangles(
        self, points: ArrayLike, colour: Colour, glow: Colour = UNLIT, normals: Array | None = None
    ) -> None:
        corners = self.locate(points).reshape(-1, 3, 3)
        facing = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))[:, None]
        # The camera never moves, so the side that it sees is the outside, whatever the winding.
        facing *= np.where(facing @ TOWARD_VIEWER < 0, -1, 1)[..., None]
        batch = np.empty((len(corners), 3, 13), dtype=np.float32)
        batch[..., :3] = corners
        batch[..., 3:6] = facing if normals is None else unit(normals.reshape(-1, 3, 3) @ self._matrix.T)
        batch[..., 6:] = (*rgb(colour), *rgb(glow), self._paint_number)
        self._batches.append(batch.reshape(-1, 13))

    def polygon(self, outline: ArrayLike, colour: Colour, glow: Colour = UNLIT) -> None:
        """A flat face, all of which can be seen from its centre."""
        points = np.asarray(outline, dtype=float)
        centre = points.mean(axis=0)
        self.triangles([(centre, a, b) for a, b in pairwise([*points, points[0]])], colour, glow)

    def loft(self, rings: ArrayLike, colour: Colour, top: Colour | None = None, glow: Colour = UNLIT) -> None:
        """A faceted solid through rings of equally many points, with a lid on the last."""
        stacked = np.asarray(rings, dtype=float)
        self.triangles(_skin(stacked), colour, glow)
        self.polygon(stacked[-1], top or colour, glow)

    def box(
        self,
        base: Point,
        size: Point,
        colour: Colour,
        top: Colour | None = None,
        *,
        taper: float = 1,
        glow: Colour = UNLIT,
    ) -> None:
        (x, y, z), (width, depth, height) = base, size
        lid = rectangle((x, y, z + height), width * taper, depth * taper)
        self.loft([rectangle(base, width, depth), lid], colour, top, glow)

    def beam(self, start: ArrayLike, end: ArrayLike, radius: float, colour: Colour, sides: int = 4) -> None:
        ends = np.array([start, end], dtype=float)
        section = circle(sides, math.pi / sides) @ perpendiculars(unit(ends[1] - ends[0]))
        rings = ends[:, None] + section * radius / math.cos(math.pi / sides)
        self.loft(rings, colour)
        self.polygon(rings[0], colour)

    def pipe(self, path: Sequence[Point], radius: float, colour: Colour) -> None:
        for start, end in pairwise(path):
            self.beam(start, end, radius, colour, sides=12)
        for joint in path[1:]:
            self.ball(joint, radius * 1.05, colour)

    def lathe(self, base: Point, profile: LatheProfile, colour: Colour, glow: Colour = UNLIT) -> None:
        """A smooth shape, turned about an upright axis."""
        outline = np.array(profile, dtype=float)
        around = circle(32 if outline[:, 0].max() > 0.05 else 12)
        slope = np.gradient(outline, axis=0)
        normals = _revolve(np.stack([slope[:, 1], -slope[:, 0]], axis=-1), around)
        self.triangles(_skin(_revolve(outline, around) + base), colour, glow, _skin(normals))

    def rough_lathe(
        self, base: Point, profile: LatheProfile, colour: Colour, sides: int, jitter: float
    ) -> None:
        """A faceted lathe with its points knocked out of place: foliage, stones and heaps."""
        outline = np.array(profile, dtype=float)
        rings = _revolve(outline, circle(sides, self.random.uniform(0, math.tau)))
        # Points on the axis stay put, or the poles would split open.
        rings += self.noise(rings.shape, jitter) * (outline[:, 0] > 1e-6)[:, None, None]
        self.triangles(_skin(rings + base), colour)

    def cylinder(
        self, base: Point, radius: float, height: float, colour: Colour, top: Colour | None = None
    ) -> None:
        self.lathe(base, [(radius, 0), (radius, height)], colour)
        self.lathe(base, [(radius, height), (0, height)], top or colour)

    def ball(self, centre: Point, radius: float, colour: Colour, glow: Colour = UNLIT) -> None:
        self.lathe(centre, _meridian(radius, radius, 12 if radius > 0.05 else 6), colour, glow)

    def lump(self, centre: Point, radius: float, colour: Colour, stretch: float = 1, sides: int = 7) -> None:
        """A faceted, uneven ball."""
        self.rough_lathe(centre, _meridian(radius, radius * stretch, sides - 2), colour, sides, radius * 0.12)

    def noise(self, shape: tuple[int, ...], amplitude: float) -> Array:
        values = [self.random.uniform(-amplitude, amplitude) for _ in range(math.prod(shape))]
        return np.reshape(values, shape)


def _revolve(outline: Array, around: Array) -> Array:
    heights = np.repeat(outline[:, 1:], len(around), axis=1)
    return np.dstack([outline[:, :1, None] * around, heights])


def _meridian(radius: float, half_height: float, steps: int) -> LatheProfile:
    return [(radius * math.sin(a), -half_height * math.cos(a)) for a in np.linspace(0, math.pi, steps + 1)]
