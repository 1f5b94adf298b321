"""The fire risk: a burning warehouse, rebuilt as a fire station."""

import numpy as np

from art import palette
from art.icons.town import flame
from art.model import Model
from art.models.architecture import Block, band, belfry, gable, on_wall, windows
from art.models.district import decay
from art.models.district.furniture import door, glazing, lorry
from art.models.district.planting import WARM, flowerbed, park_tree
from art.models.district.signs import roundel
from art.models.district.weather import shining
from art.models.parts import PAD_TOP, lamp, pad, plot
from art.palette import CREAM, SLATE, WHITE, YELLOW
from art.space import Point

ENGINE_RED = "#EE3E32"
CHARRED = "#3A3234"
HALL = Block(0.01, -0.21, 0.48, 0.46, 0.34)
TOWER = Block(-0.34, -0.24, 0.2, 0.24, 0.66)


def fire(model: Model, repaired: bool) -> None:
    (_station if repaired else _blaze)(model)


def _station(model: Model) -> None:
    pad(model)
    model.box(HALL.base, HALL.size, palette.RED)
    band(model, HALL, 0.3, 0.03, CREAM)
    gable(model, HALL, palette.RED, SLATE, "y", pitch=0.42)
    belfry(model, TOWER, palette.RED, SLATE, rise=0.15)
    windows(model, TOWER.storey(0.1, 0.42), glazing(True, bay=1, floor=0.2)._replace(width=0.4))
    band(model, TOWER, 0.53, 0.025, CREAM)
    with on_wall(model, HALL, "x"):
        windows(model, Block(0, -0.22, 0.44, 0.44, 0.2, 0.08), glazing(True, bay=0.15, floor=0.2))
    with on_wall(model, HALL):
        for x in (-0.115, 0.115):
            door(model, x, (0.16, 0.24), palette.CLADDING, kept=True)
            model.box((x, 0, 0.16), (0.13, 0.024, 0.045), palette.GLASS, glow=palette.WINDOW_LIGHTS[0])
        with model.placed((0, 0.035, 0.42)):
            roundel(model, flame, 0.115, YELLOW, lit=True, ink=ENGINE_RED)
    plot(model, (0.08, 0.25), (0.76, 0.42), palette.ASPHALT)
    with model.placed((0.15, 0.32, PAD_TOP), scale=1.25):
        _engine(model)
    park_tree(model, (-0.37, 0.12, 0), 0.75)
    flowerbed(model, (-0.39, 0.34), (0.13, 0.2), WARM)
    lamp(model, -0.24, 0.43)
    lamp(model, 0.42, 0.04)


def _engine(model: Model) -> None:
    lorry(model, ENGINE_RED)
    model.box((-0.06, 0, 0.05), (0.28, 0.155, 0.1), ENGINE_RED)
    model.box((0, 0, 0.078), (0.404, 0.159, 0.018), WHITE)
    model.box((0.15, 0, 0.179), (0.025, 0.1, 0.018), "#4AB0FF", glow="#4AB0FF")
    foot, tip = np.array((-0.2, 0, 0.16)), np.array((0.1, 0, 0.215))
    aside = np.array((0, 0.036, 0))
    for side in (-1, 1):
        model.beam(foot + side * aside, tip + side * aside, 0.007, WHITE)
    for rung in np.linspace(foot, tip, 7):
        model.beam(rung - aside, rung + aside, 0.005, WHITE)


def _blaze(model: Model) -> None:
    pad(model, "#C4B69E")
    wall = "#D8987A"
    model.box(HALL.base, HALL.size, wall, palette.SOOT)
    model.box(TOWER.base, TOWER._replace(height=0.48).size, wall, palette.SOOT)
    windows(model, TOWER.storey(0.08, 0.38), glazing(False, bay=1, floor=0.2))
    windows(model, HALL.storey(0.08, 0.22), glazing(False, bay=0.16, floor=0.2))
    band(model, HALL, 0.3, 0.035, CHARRED)
    with model.placed(HALL.top):
        for y in np.linspace(-0.21, 0.22, 4):
            for side in (-1, 1):
                model.beam((0.24 * side, y, 0), (0, y, 0.2), 0.013, CHARRED)
        model.beam((0, -0.22, 0.2), (0, 0.24, 0.2), 0.014, CHARRED)
    for at, size in (((0.07, -0.17, 0.34), 1.25), ((-0.33, -0.23, 0.47), 0.7), ((0.28, 0.24, 0.05), 0.65)):
        _flames(model, at, size)
    decay.puddle(model, (0.26, 0.24), 0.19, "#4A4444")
    for turn in (0.3, 1.4, 2.4):
        with model.placed((0.28, 0.24, 0.04), turn=turn):
            model.beam((-0.14, 0, 0), (0.14, 0, 0.03), 0.016, CHARRED)
    for x, y in ((-0.3, 0.2), (-0.19, 0.17), (-0.22, 0.3)):
        decay.barrel(model, (x, y, PAD_TOP), palette.RED)
    decay.crack(model, (-0.02, 0.32))
    decay.weeds(model, (-0.4, 0.4), (0.4, -0.06))


def _flames(model: Model, at: Point, size: float) -> None:
    tongue = [(0.04, 0), (0.085, 0.06), (0.07, 0.14), (0.03, 0.22), (0, 0.33)]
    with model.placed(at, scale=size, turn=-0.8), model.painted(shining):
        for x, y, scale, colour in (
            (0, 0, 1, "#E8502A"),
            (-0.075, 0.02, 0.66, "#F0702A"),
            (0.075, 0.02, 0.72, "#F0702A"),
            (0, 0.075, 0.6, "#FFC23C"),
        ):
            with model.placed((x, y, 0), scale=scale, lean=2.5 * x):
                model.lathe((0, 0, 0), tongue, colour, glow=colour)
        model.mark("smoke", (0, 0, 0.3), 0.04 * size)
        model.light((0, 0.1, 0.15), 0.4 * size, "#FF7A30")
