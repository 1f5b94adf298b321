"""Props for repaired places: flowers, hedges and blossom."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from art import palette
from art.mesh import circle
from art.model import Model
from art.palette import WHITE, Colour, shade
from art.space import Point, Spot

WARM = ("#FF5A4E", "#FFD23F", "#FF9A3C")
COOL = ("#FF8FB8", "#B58CF0", WHITE)
SOIL = "#7A5238"
LEAVES = "#4F9F45"
CHERRY = "#FFA9C9"


def flower(model: Model, at: Point, colour: Colour, radius: float = 0.026) -> None:
    model.rough_lathe(at, [(0, -0.008), (radius, 0.004), (0.6 * radius, 0.016), (0, 0.018)], colour, 6, 0.002)


def flowerbed(model: Model, at: Spot, size: Spot, petals: Sequence[Colour]) -> None:
    """A kerbed bed in bloom, or bare earth if there are no petals."""
    with model.placed((*at, 0)):
        model.box((0, 0, 0), (*size, 0.05), palette.CONCRETE)
        model.box((0, 0, 0), (size[0] - 0.025, size[1] - 0.025, 0.053), SOIL)
        rows = (np.linspace(0.036 - side / 2, side / 2 - 0.036, round(side / 0.058)) for side in size)
        for i, (x, y) in enumerate(product(*rows) if petals else ()):
            model.lump((x, y, 0.056), 0.031, LEAVES, stretch=0.8, sides=6)
            flower(model, (x, y, 0.08), petals[i % len(petals)], 0.023)


def hedge(model: Model, start: Spot, end: Spot) -> None:
    for x, y in np.linspace(start, end, 2 + int(np.hypot(*np.subtract(end, start)) / 0.06)):
        model.lump((x, y, 0.06), 0.048, shade(LEAVES, model.random.uniform(0.95, 1.15)), stretch=1.2)


def park_tree(model: Model, at: Point, size: float, colour: Colour = palette.LEAF_GREENS[0]) -> None:
    """A tree with a fuller crown than a forest's, to bear being seen enlarged."""
    with model.placed(at, scale=size):
        model.lathe((0, 0, 0), [(0.024, 0), (0.015, 0.05), (0.014, 0.16)], palette.TIMBER)
        model.lump((0, 0, 0.255), 0.088, shade(colour, 1.06), sides=8)
        for i, (x, y) in enumerate(circle(5, model.random.random()) * 0.066):
            model.lump((x, y, 0.18 + 0.025 * (i % 2)), 0.06, shade(colour, 1 - 0.06 * (i % 2)))


def lone_blossom(model: Model, variant: int) -> None:
    colour, size = ((CHERRY, 1.0), ("#FFD0E0", 0.92))[variant]
    park_tree(model, (0, 0, 0), size, colour)
    for x, y in model.scatter(7, 0.11, 0.06):
        flower(model, (x, y, 0), colour, 0.012)


def lone_flowerbed(model: Model, variant: int) -> None:
    if variant == 0:
        flowerbed(model, (0, 0), (0.34, 0.2), WARM)
        return
    model.cylinder((0, 0, 0), 0.16, 0.04, palette.CONCRETE)
    model.lathe((0, 0, 0.04), [(0.14, 0), (0.09, 0.035), (0, 0.05)], LEAVES)
    for colour, (count, radius, z) in zip(
        COOL, ((11, 0.115, 0.06), (6, 0.06, 0.09), (1, 0, 0.11)), strict=True
    ):
        for x, y in circle(count) * radius:
            flower(model, (x, y, z), colour)
