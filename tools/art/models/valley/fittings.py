"""Doors, signs and machinery that the valley's buildings share. Doors and shop fronts go on a wall."""

from itertools import pairwise

import numpy as np

from art.mesh import rectangle
from art.model import Model
from art.models.district.signs import SUNWARD, roundel
from art.palette import IRON, WHITE, WINDOW_LIGHTS, Colour, shade
from art.pen import Drawing
from art.space import Point, Spot


def shutter(model: Model, x: float, size: Spot, colour: Colour) -> None:
    """A roller door with a lamp over it."""
    width, height = size
    model.box((x, 0, 0), (width + 0.026, 0.014, height + 0.013), WHITE)
    for slat in range(6):
        model.box((x, 0, height * slat / 6), (width, 0.02, height / 6), shade(colour, 1 - 0.12 * (slat % 2)))
    model.box((x, 0.008, height + 0.016), (0.04, 0.016, 0.012), "#FFF6DC", glow="#FFF0C0")
    model.light((x, 0.07, height), 0.28)


def shop_front(model: Model, length: float, colour: Colour) -> None:
    """Plate glass under a blind with broad stripes, which still show from afar."""
    model.box((0, 0, 0.04), (length - 0.04, 0.008, 0.13), "#5FA9D0", glow=WINDOW_LIGHTS[2])
    for x in np.linspace(0.02 - length / 2, length / 2 - 0.02, 1 + round(length / 0.12)):
        model.box((x, 0, 0), (0.012, 0.014, 0.17), WHITE)
    edges = np.linspace(-length / 2, length / 2, 2 * round(length / 0.11) + 2)
    for i, (left, right) in enumerate(pairwise(edges)):
        for (y0, z0), (y1, z1) in pairwise(((0, 0.225), (0.085, 0.175), (0.085, 0.15))):
            cloth = [(left, y0, z0), (right, y0, z0), (right, y1, z1), (left, y1, z1)]
            model.polygon(cloth, WHITE if i % 2 else colour)
    model.light((0, 0.1, 0.1), 0.3)


def roof_sign(model: Model, foot: Point, drawing: Drawing, colour: Colour, radius: float = 0.115) -> None:
    with model.placed(foot, turn=SUNWARD):
        for x in (-0.04, 0.04):
            model.beam((x, -0.015, 0), (x, -0.015, radius), 0.007, IRON)
        with model.placed((0, 0, radius + 0.025)):
            roundel(model, drawing, radius, colour, lit=True)


def lattice(model: Model, foot: Point, widths: Spot, height: float, bays: int, colour: Colour) -> None:
    """A braced steel tower, given its widths at the foot and at the head."""
    with model.placed(foot):
        levels = [
            rectangle((0, 0, z), width, width)
            for z, width in np.linspace((0, widths[0]), (height, widths[1]), bays + 1)
        ]
        for lower, upper in pairwise(levels):
            for i in range(4):
                model.beam(lower[i], upper[i], 0.011, colour)
                model.beam(lower[i], upper[i - 1], 0.006, colour)
                model.beam(upper[i], upper[i - 1], 0.007, colour)


def wheel(model: Model, hub: Point, radius: float, colour: Colour) -> None:
    """A spoked wheel in the x-z plane."""
    rim = [np.add(hub, (radius * np.cos(a), 0, radius * np.sin(a))) for a in np.linspace(0, 2 * np.pi, 17)]
    for start, end in pairwise(rim):
        model.beam(start, end, 0.01, colour)
    for point in rim[:-1:2]:
        model.beam(hub, point, 0.004, colour)


def parasol(model: Model, at: Spot, colour: Colour) -> None:
    with model.placed((*at, 0)):
        model.cylinder((0, 0, 0.055), 0.04, 0.01, WHITE)
        model.cylinder((0, 0, 0), 0.005, 0.18, IRON)
        model.rough_lathe((0, 0, 0.13), [(0.085, 0), (0, 0.045)], colour, 8, 0)
