"""Pictograms, and the flat geometry that puts them on a model."""

import math
from collections.abc import Iterator

import numpy as np

from art.model import Model
from art.palette import UNLIT, WHITE, Colour, shade
from art.pen import CENTRE, Drawing, Pen, arc, turned
from art.space import Array, Point

# The turn that makes a +y face look straight at the camera, and one that also catches the sun.
FACING = -math.pi / 4
SUNWARD = -0.42


def strips(drawing: Drawing) -> Array:
    """A drawing as thin triangles, a pair for each run of ink, in a unit square about the origin."""
    ink = np.asarray(drawing(Pen(density=5)).mask()) > 127

    def corners() -> Iterator[tuple[int, int]]:
        for y, row in enumerate(ink):
            for left, right in np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2):
                yield from ((left, y), (right, y), (right, y + 1), (left, y), (right, y + 1), (left, y + 1))

    return np.array(list(corners())) / len(ink) - 0.5


def decal(
    model: Model, drawing: Drawing, centre: Point, size: float, colour: Colour = WHITE, glow: Colour = UNLIT
) -> None:
    """A drawing on an upright face that looks toward +y."""
    model.triangles(strips(drawing) @ [(size, 0, 0), (0, 0, -size)] + centre, colour, glow)


def roundel(
    model: Model, drawing: Drawing, radius: float, colour: Colour, lit: bool, ink: Colour = WHITE
) -> None:
    """A round sign with a white rim, centred on the origin."""
    model.beam((0, -0.012, 0), (0, 0.012, 0), radius, WHITE, sides=32)
    decal(model, _disc, (0, 0.014, 0), 1.76 * radius, colour, shade(colour, 0.5) if lit else UNLIT)
    decal(model, drawing, (0, 0.016, 0), 1.42 * radius, ink, ink if lit else UNLIT)


def _disc(pen: Pen) -> Pen:
    return pen.disc(*CENTRE, 16)


def man(pen: Pen) -> Pen:
    pen.disc(16, 4.6, 4).box(9.5, 10, 13, 11, 2.5)
    return pen.box(11.2, 18, 4.3, 13.5, 1.5).box(16.5, 18, 4.3, 13.5, 1.5)


def woman(pen: Pen) -> Pen:
    pen.disc(16, 4.6, 4).shape((13.3, 11.2), (18.7, 11.2), (23.5, 23), (8.5, 23))
    return pen.box(11.9, 22, 3.6, 9.5, 1.5).box(16.5, 22, 3.6, 9.5, 1.5)


def arrows_round(pen: Pen) -> Pen:
    for degrees in (0, 120, 240):
        pen.line(*arc(CENTRE, 11, degrees - 158, degrees - 95), width=4.4)
        pen.shape(*turned(degrees, (15.8, 0.4), (23, 6.2), (15, 10)), rounding=0.4)
    return pen
