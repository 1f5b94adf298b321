"""Smooth flat shapes, drawn large and shrunk."""

import cmath
import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Self

import numpy as np
from PIL import Image, ImageDraw

from art.space import Spot

SUPERSAMPLING = 6
CENTRE = 16, 16  # of the grid that icons are drawn on


def polar(centre: Spot, radius: float, degrees: float) -> Spot:
    """A point on a circle. Angles run clockwise from three o'clock, as y is down."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def arc(centre: Spot, radius: float, start: float, end: float) -> list[Spot]:
    return [polar(centre, radius, degrees) for degrees in np.linspace(start, end, 48)]


def turned(degrees: float, *points: Spot) -> list[Spot]:
    """The points turned clockwise about the centre of an icon."""
    spin = cmath.rect(1, math.radians(degrees))
    moved = (complex(*CENTRE) + (complex(*point) - complex(*CENTRE)) * spin for point in points)
    return [(point.real, point.imag) for point in moved]


class Pen:
    """Draws a mask. Calls chain; after `erase` shapes cut holes, until `ink`."""

    def __init__(self, width: int = 32, height: int = 32, density: float = 3) -> None:
        self._scale = density * SUPERSAMPLING
        self._image = Image.new("L", (round(width * self._scale), round(height * self._scale)))
        self._draw = ImageDraw.Draw(self._image)
        self._fill = 255

    def erase(self) -> Self:
        self._fill = 0
        return self

    def ink(self) -> Self:
        self._fill = 255
        return self

    def disc(self, x: float, y: float, radius: float) -> Self:
        self._draw.circle((x * self._scale, y * self._scale), radius * self._scale, self._fill)
        return self

    def box(self, left: float, top: float, width: float, height: float, radius: float = 1) -> Self:
        x0, y0, x1, y1 = left + radius, top + radius, left + width - radius, top + height - radius
        return self.shape((x0, y0), (x1, y0), (x1, y1), (x0, y1), rounding=radius)

    def line(self, *points: Spot, width: float = 4) -> Self:
        for start, end in pairwise(np.array(points)):
            along = end - start
            aside = np.array((-along[1], along[0])) * width / 2 / (np.hypot(*along) + 1e-9)
            self._fill_polygon([start + aside, end + aside, end - aside, start - aside])
        for x, y in points:
            self.disc(x, y, width / 2)
        return self

    def shape(self, *points: Spot, rounding: float = 1.2) -> Self:
        """A filled polygon, grown by `rounding` to blunt its corners."""
        self._fill_polygon(points)
        return self.line(*points, points[0], width=2 * rounding) if rounding else self

    def ring(self, x: float, y: float, radius: float, width: float) -> Self:
        return self.line(*arc((x, y), radius, 0, 360), width=width)

    def mirror(self) -> Self:
        """Swap left for right in all that is drawn so far."""
        self._image.paste(self._image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
        return self

    def mask(self) -> Image.Image:
        return self._image.reduce(SUPERSAMPLING)

    def filled(self, colour: str) -> Image.Image:
        mask = self.mask()
        image = Image.new("RGBA", mask.size, colour)
        image.putalpha(mask)
        return image

    def _fill_polygon(self, points: Sequence[Spot]) -> None:
        self._draw.polygon([(x * self._scale, y * self._scale) for x, y in points], self._fill)


Drawing = Callable[[Pen], Pen]
