"""Small things for open ground and water, low enough never to look like obstacles."""

import math
from itertools import pairwise

import numpy as np

from art import palette
from art.mesh import circle, rectangle
from art.model import Model
from art.models.rock import boulder
from art.palette import TIMBER, WHITE, Colour, shade


def bush(model: Model, variant: int) -> None:
    green = ("#6FAE48", "#86BE4C", "#5C9F4E")[variant]
    for i, (x, y) in enumerate(model.scatter(2 + variant, 0.06, 0.07)):
        radius = 0.068 - 0.01 * i
        model.lump((x, y, radius * 0.5), radius, shade(green, 1 + 0.06 * i), stretch=0.85)
        if variant == 2:
            for across, along in circle(3, i) * radius * 0.65:
                model.ball((x + across, y + along, radius * 1.15), 0.009, palette.RED)


def stones(model: Model, variant: int) -> None:
    for i, spot in enumerate(model.scatter(3 + variant, 0.08, 0.09)):
        boulder(model, spot, 0.058 - 0.011 * i, ("#B3ACA6", palette.STONE)[variant])


def flowers(model: Model, variant: int) -> None:
    petals = ((WHITE, "#FFDC5A"), ("#FF8FB8", "#FFC2DA", WHITE))[variant]
    for x, y in model.scatter(12, 0.13, 0.06):
        # Flat heads catch the sun; round ones go grey.
        head = [(0, 0), (0.024, 0.004), (0, 0.012)]
        model.rough_lathe((x, y, 0), head, model.random.choice(petals), 6, 0.002)


def sheep(model: Model, variant: int) -> None:
    for x, y in model.scatter(3 + variant, 0.19, 0.18):
        with model.placed((x, y, 0), turn=model.random.uniform(-1, 2.6)):
            for leg in ((-0.022, -0.015), (-0.022, 0.015), (0.022, -0.015), (0.022, 0.015)):
                model.beam((*leg, 0), (*leg, 0.03), 0.005, "#4A4650")
            for along in (-0.016, 0.014):
                model.lump((along, 0, 0.05), 0.034, WHITE, stretch=0.9, sides=8)
            model.ball((0.053, 0, model.random.choice((0.03, 0.062))), 0.017, "#4A4650")


def cactus(model: Model, variant: int) -> None:
    green = "#5BA063"
    if variant == 0:
        model.pipe([(0, 0, 0), (0, 0, 0.24)], 0.027, green)
        for out, z in ((0.05, 0.09), (-0.05, 0.13)):
            model.pipe([(0, 0, z), (out, -out, z), (out, -out, z + 0.07)], 0.018, green)
    else:
        for x, y, height in ((0, 0, 0.11), (0.06, -0.03, 0.06), (-0.02, 0.06, 0.04)):
            model.pipe([(x, y, 0), (x, y, height)], 0.03, green)
            model.ball((x, y, height + 0.032), 0.012, "#F08FB0")
    boulder(model, (0.06, 0.05), 0.022, "#D9A66C")


def palms(model: Model, variant: int) -> None:
    for turn, size in (((-0.8, 1),), ((2.4, 1.05), (-0.6, 0.72)))[variant]:
        with model.placed(scale=size, turn=turn):
            trunk = [(0.02 + 0.09 * t**2, 0, 0.34 * t) for t in np.linspace(0, 1, 6)]
            for i, (start, end) in enumerate(pairwise(trunk)):
                model.beam(start, end, 0.016 - 0.001 * i, shade("#A9794E", 1 + i % 2 * 0.12), sides=6)
            for i in range(7):
                with model.placed(trunk[-1], turn=i * math.tau / 7):
                    _frond(model, ("#4FA650", "#6DB84C")[i % 2])


def _frond(model: Model, colour: Colour) -> None:
    rib = ((0, 0, 0.006), (0.06, 0.04, 0.032), (0.125, 0.025, 0.03), (0.185, -0.04, 0))
    for (x0, z0, half0), (x1, z1, half1) in pairwise(rib):
        for side in (-1, 1):
            edge = (x1, side * half1, z1 - half1 / 2), (x0, side * half0, z0 - half0 / 2)
            model.polygon([(x0, 0, z0), (x1, 0, z1), *edge], colour)


def sailing_boat(model: Model) -> None:
    with model.placed(turn=-1.8):
        _hull(model, "#C9623F")
        model.beam((0, 0.03, 0), (0, 0.03, 0.33), 0.005, TIMBER)
        model.polygon([(0, 0.02, 0.08), (0, 0.02, 0.33), (0, -0.14, 0.08)], palette.SNOW)
        model.polygon([(0, 0.04, 0.07), (0, 0.04, 0.29), (0, 0.16, 0.06)], "#FFD66E")


def fishing_boat(model: Model) -> None:
    with model.placed(turn=-1.6, scale=1.15):
        _hull(model, palette.BLUE)
        model.box((0, -0.03, 0.04), (0.065, 0.08, 0.065), WHITE)
        model.box((0, -0.03, 0.072), (0.068, 0.083, 0.02), palette.GLASS)
        model.box((0, -0.03, 0.105), (0.08, 0.1, 0.012), palette.RED)
        model.beam((0, 0.06, 0.04), (0, 0.06, 0.18), 0.004, TIMBER)


def _hull(model: Model, colour: Colour) -> None:
    outline = np.array([(-0.04, -0.12), (0.04, -0.12), (0.056, 0.02), (0, 0.16), (-0.056, 0.02)])
    levels = ((0.72, 0), (1, 0.036))
    model.loft([[(x, y, z) for x, y in outline * width] for width, z in levels], colour)
    model.loft([[(x, y, z) for x, y in outline * 1.03] for z in (0.036, 0.045)], WHITE, "#E3C08C")


def crops(model: Model, variant: int) -> None:
    crop, soil = (("#F3CB58", "#CFA044"), ("#7DB844", "#A67C50"), ("#B495DA", "#8FB05A"))[variant]
    model.box((0, 0, 0), (0.85, 0.85, 0.01), "#B08A58", soil)
    with model.placed(mirror=variant == 1):
        for y in np.linspace(-0.35, 0.35, 6):
            for x in np.linspace(-0.37, 0.37, 12):
                model.lump((x, y, 0.022), 0.046, shade(crop, model.random.uniform(0.93, 1.06)), 0.8, sides=6)


def rubble(model: Model, variant: int) -> None:
    colour = (palette.BRICK, palette.CONCRETE, palette.TERRACOTTA, "#A9A9B0")[variant]
    block = [rectangle((0, 0, z), 0.11, 0.08) for z in (-0.03, 0.03)]
    with model.placed(turn=variant * 0.5):
        model.loft(block + model.noise((2, 4, 3), 0.015), colour)
