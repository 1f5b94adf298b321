"""Ground, street furniture and industrial fittings that many buildings share."""

import numpy as np

from art import palette
from art.mesh import CORNERS, circle
from art.model import Model
from art.palette import Colour, shade
from art.space import Point, Spot

PAD_TOP = 0.022


def pad(model: Model, colour: Colour = palette.PAVING) -> None:
    """The slab that shows which tile a building is on."""
    model.box((0, 0, 0), (0.96, 0.96, PAD_TOP), shade(colour, 0.86), colour, taper=0.985)


def patch(model: Model, colour: Colour) -> None:
    """A thin plot with round corners, for places too rural for a slab."""
    arcs = circle(24, np.pi + np.pi / 24).reshape(4, 6, 2) * 0.11 + np.array(CORNERS)[:, None] * 0.37
    rings = [[(x, y, z) for x, y in arcs.reshape(-1, 2)] for z in (0, 0.012)]
    model.loft(rings, shade(colour, 0.85), colour)


def plot(model: Model, at: Spot, size: Spot, colour: Colour, height: float = PAD_TOP + 0.005) -> None:
    """A lawn, lane or yard."""
    model.box((*at, 0), (*size, height), colour)


def lamp(model: Model, x: float, y: float, z: float = 0) -> None:
    bulb = x, y, z + 0.16
    model.beam((x, y, z), bulb, 0.004, palette.IRON)
    model.ball(bulb, 0.014, "#FFF6DC", glow="#FFF0C0")
    model.light(bulb, 0.38)


def beacon(model: Model, at: Point) -> None:
    model.ball(at, 0.014, palette.RED, glow="#FF4030")


def terminal(model: Model, at: Point, height: float = 0.12) -> None:
    """A pole with a crossarm, where the cables attach."""
    with model.placed(at):
        model.beam((0, 0, 0), (0, 0, height), 0.007, palette.IRON)
        model.beam((-0.025, 0.025, height - 0.02), (0.025, -0.025, height - 0.02), 0.006, palette.RED)
        model.attach_wire((0, 0, height))


def fence(model: Model, start: Spot, end: Spot, colour: Colour = palette.WHITE) -> None:
    model.beam((*start, 0.045), (*end, 0.045), 0.004, colour)
    for x, y in np.linspace(start, end, 2 + int(np.hypot(*np.subtract(end, start)) / 0.06)):
        model.beam((x, y, 0), (x, y, 0.06), 0.005, colour)


def car(model: Model, at: Spot, colour: Colour, turn: float = 0) -> None:
    with model.placed((*at, PAD_TOP + 0.005), turn=turn):
        model.box((0, 0, 0), (0.09, 0.054, 0.01), palette.SOOT)
        model.box((0, 0, 0.008), (0.115, 0.056, 0.026), colour)
        model.box((-0.005, 0, 0.034), (0.066, 0.052, 0.022), palette.GLASS, colour, taper=0.84)


def fountain(model: Model, x: float, y: float) -> None:
    model.cylinder((x, y, 0), 0.062, 0.045, palette.CONCRETE)
    model.cylinder((x, y, 0), 0.05, 0.047, palette.WATER)
    model.lathe((x, y, 0.04), [(0.008, 0), (0.008, 0.03), (0.024, 0.045), (0, 0.055)], palette.WHITE)


def chimney(model: Model, at: Spot, radius: float, height: float, stripe: Colour) -> None:
    """A tapering stack with a striped head. It smokes."""
    levels = [0, *np.linspace(0.55, 1, 5)]
    colours = ("#DDD3C4", palette.WHITE, stripe, palette.WHITE, stripe)
    for low, high, colour in zip(levels, levels[1:], colours, strict=False):
        model.lathe((*at, 0), [(radius * (1.35 - 0.35 * t), height * t) for t in (low, high)], colour)
    model.cylinder((*at, height), radius * 1.1, 0.018, "#4A4650")
    model.cylinder((*at, height), radius * 0.8, 0.02, palette.SOOT)
    model.mark("smoke", (*at, height + 0.02), radius)


def tank(model: Model, at: Spot, radius: float, height: float, stripe: Colour) -> None:
    model.cylinder((*at, 0), radius, height, palette.WHITE)
    model.cylinder((*at, height * 0.66), radius + 0.003, 0.035, stripe)
    model.lathe((*at, height), [(radius, 0), (radius * 0.6, 0.025), (0, 0.035)], "#D9DEE2")
    model.cylinder((*at, height), 0.018, 0.05, palette.STEEL)


def transformer(model: Model, x: float, y: float) -> None:
    with model.placed((x, y, 0)):
        model.box((0, 0, 0), (0.12, 0.08, 0.1), "#7F9A96")
        for offset in (-0.038, 0, 0.038):
            model.box((offset, 0, 0.035), (0.012, 0.104, 0.052), "#65807E")
            model.cylinder((offset, 0, 0.1), 0.009, 0.04, palette.WHITE, palette.AMBER)
