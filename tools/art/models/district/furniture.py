"""Things that stand in the street, made chunky enough to read across a whole board."""

import numpy as np

from art import palette
from art.model import Model
from art.models.architecture import Glazing, boards
from art.models.district.weather import unweathered
from art.models.parts import PAD_TOP
from art.palette import GLASS, IRON, SOOT, WHITE, Colour, shade
from art.space import Point, Spot

SKINS = ("#F5C9A0", "#C98D5E", "#8C5A3C")


def glazing(kept: bool, bay: float = 0.12, floor: float = 0.15) -> Glazing:
    """Big windows, lit in a building that is kept and boarded in one that is not."""
    style = Glazing(bay, floor, width=0.52, height=0.54, glass="#4A86B8", lit=0.95)
    return style if kept else style._replace(glass="#2A3040", lit=0, boarded=0.5)


def door(model: Model, x: float, size: Spot, colour: Colour, kept: bool) -> None:
    """A door, for use on a wall."""
    width, height = size
    model.box((x, 0, 0), (width + 0.026, 0.016, height + 0.013), WHITE)
    model.box((x, 0, 0), (width, 0.02, height), colour if kept else shade(colour, 0.4))
    if not kept:
        boards(model, (x, 0.014, height * 0.56), (width, height * 0.7))


def person(model: Model, at: Spot, colour: Colour) -> None:
    with model.placed((*at, PAD_TOP)):
        model.lathe((0, 0, 0), [(0.014, 0), (0.019, 0.04)], palette.SLATE)
        model.lathe((0, 0, 0.036), [(0.025, 0), (0.022, 0.04), (0, 0.055)], colour)
        model.ball((0, 0, 0.106), 0.021, model.random.choice(SKINS))


def bench(model: Model, at: Spot, turn: float = 0, lean: float = 0) -> None:
    with model.placed((*at, PAD_TOP), turn=turn, lean=lean):
        for x in (-0.06, 0.06):
            model.box((x, 0, 0), (0.014, 0.05, 0.04), IRON)
        model.box((0, 0, 0.04), (0.17, 0.06, 0.012), palette.AMBER)
        model.box((0, -0.03, 0.058), (0.17, 0.012, 0.04), palette.AMBER)


def wheelie_bin(model: Model, at: Spot, colour: Colour, scale: float = 1, lean: float = 0) -> None:
    with model.placed((*at, PAD_TOP + 0.04 * abs(lean)), scale=scale, lean=lean):
        model.box((0, 0, 0), (0.08, 0.08, 0.125), colour, taper=1.22)
        model.box((0, 0, 0.125), (0.11, 0.11, 0.02), shade(colour, 1.15), taper=0.88)
        model.box((0, 0.044, 0.058), (0.042, 0.008, 0.04), WHITE)


def traffic_cone(model: Model, x: float, y: float) -> None:
    with model.placed((x, y, PAD_TOP)), model.painted(unweathered):
        model.box((0, 0, 0), (0.062, 0.062, 0.014), "#D9702E")
        model.lathe((0, 0, 0.01), [(0.026, 0), (0.005, 0.09), (0, 0.09)], "#E8803A")
        model.lathe((0, 0, 0.045), [(0.019, 0), (0.014, 0.022)], palette.CONCRETE)


def lorry(model: Model, colour: Colour) -> None:
    """A chassis and a cab, heading for +x. The caller adds a load behind x = 0.08, above z = 0.05."""
    model.box((0, 0, 0.025), (0.4, 0.14, 0.03), IRON)
    model.box((0.145, 0, 0.04), (0.115, 0.155, 0.07), colour)
    model.box((0.143, 0, 0.11), (0.108, 0.15, 0.055), GLASS, taper=0.9)
    model.box((0.141, 0, 0.165), (0.108, 0.146, 0.014), colour)
    model.box((0.205, 0, 0.028), (0.014, 0.16, 0.02), palette.CLADDING)
    for y in (-0.052, 0.052):
        model.box((0.203, y, 0.065), (0.008, 0.028, 0.022), "#FFF0B0", glow="#FFF0C0")
    for x in (-0.125, 0.135):
        model.beam((x, -0.08, 0.036), (x, 0.083, 0.036), 0.036, SOOT, sides=12)
        model.beam((x, 0, 0.036), (x, 0.086, 0.036), 0.016, palette.CLADDING, sides=12)


def bunting(model: Model, start: Point, end: Point) -> None:
    colours = palette.RED, palette.YELLOW, palette.TEAL, palette.PINK, palette.BLUE
    line = np.linspace(start, end, 8)
    line[:, 2] -= 0.04 * np.sin(np.linspace(0, np.pi, 8))
    for i, colour in zip(range(7), colours * 2, strict=False):
        model.beam(line[i], line[i + 1], 0.003, WHITE)
        model.polygon([line[i], line[i + 1], line[i : i + 2].mean(axis=0) - (0, 0, 0.06)], colour)
