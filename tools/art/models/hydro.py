"""Hydro plants: a reservoir raised on rock, a dam, spillways and a turbine house.

The dam is built facing +y, and mirrored to face +x. Water behind the tile is reached by a channel
along its side, so that the spillways always face the viewer.
"""

from itertools import pairwise

import numpy as np

from art import palette
from art.model import Model
from art.models.architecture import Block, belfry, shed
from art.models.parts import PAD_TOP, lamp, pad, plot
from art.models.rock import column, turf
from art.models.trees import pine_tree
from art.palette import CONCRETE, CREAM, SLATE, WATER, WHITE, rgb
from art.space import Array

NORTH, WEST, EAST, SOUTH = range(4)
CREST = -0.04  # the y of the dam's downstream edge, at the top
TOE = 0.14  # and at the bottom
LEFT = -0.46
FALLING_WATER = ("#8FE0EE", "#C4F2F8", "#F2FDFF", "#6FD0E6", "#55C4E4")


def hydro_plant(model: Model, tier: int, variant: int) -> None:
    height = 0.18 + 0.12 * tier
    water_behind = variant in (NORTH, WEST)
    right = 0.28 if water_behind else 0.46
    pad(model)
    with model.placed(mirror=variant in (WEST, EAST)):
        _reservoir(model, right, height)
        _dam(model, right, height, tier)
        gates = np.linspace(-0.15, right - (0.09 if water_behind else 0.14), tier + 2)
        _spillways(model, gates, height)
        _tailwater(model, water_behind)
        _turbine_house(model, height, tier)


def _reservoir(model: Model, right: float, height: float) -> None:
    middle = (LEFT + right) / 2

    def deepen(position: Array, _normal: Array, _colour: Array) -> Array:
        from_middle = np.hypot(position[:, 0] - centre[0], position[:, 1] - centre[1])
        return rgb(palette.DEEP_WATER) + np.outer(
            (from_middle / 0.42).clip(0, 1) ** 2, np.subtract(rgb("#62D2D8"), rgb(palette.DEEP_WATER))
        )

    centre = model.locate((middle, -0.22, 0))
    with model.painted(deepen):
        model.box((middle, -0.255, 0), (right - LEFT - 0.13, 0.29, height - 0.03), WATER)
    back = [(x, -0.405) for x in np.linspace(LEFT + 0.06, right - 0.06, 9)]
    sides = [(x, y) for x in (LEFT + 0.055, right - 0.055) for y in (-0.32, -0.24, -0.16)]
    with model.painted(turf):
        for spot in back + sides:
            column(model, spot, 0.062, height + model.random.uniform(-0.01, 0.03), palette.STONE)
    pine_tree(model, (LEFT + 0.06, -0.4, height), 0.42)
    pine_tree(model, (LEFT + 0.18, -0.41, height), 0.32, palette.PINE_GREENS[2])


def _dam(model: Model, right: float, height: float, tier: int) -> None:
    section = ((-0.12, 0), (TOE, 0), (CREST, height), (-0.12, height))
    model.loft([[(x, y, z) for y, z in section] for x in (LEFT, right)], CONCRETE)
    for y in (-0.12, CREST):
        model.beam((LEFT, y, height + 0.008), (right, y, height + 0.008), 0.009, WHITE)
    for x in (right - 0.05, LEFT + 0.05)[: min(tier, 2)]:
        tower = Block(x, -0.07, 0.1, 0.12, height + 0.06 + 0.035 * tier)
        model.attach_wire(belfry(model, tower, CREAM, SLATE, rise=0.04 + 0.02 * tier))


def _spillways(model: Model, piers: Array, height: float) -> None:
    """Water falling between each pair of piers."""
    for x in piers:
        section = (
            (CREST - 0.03, 0),
            (TOE + 0.09, 0),
            (CREST + 0.05, height + 0.03),
            (CREST - 0.03, height + 0.03),
        )
        model.loft([[(x + side, y, z) for y, z in section] for side in (0.012, -0.012, 0.012)], WHITE)
    fall = [(CREST + 0.25 * t, PAD_TOP + (height - 0.05) * (1 - t**1.7)) for t in np.linspace(0, 1, 7)]
    for left, right in pairwise(piers):
        middle = (left + right) / 2
        model.box((middle, CREST, height - 0.04), (right - left, 0.03, 0.04), palette.GLASS)
        for start, end in pairwise(np.linspace(left, right, round((right - left) / 0.022))):
            colour = model.random.choice(FALLING_WATER)
            for upper, lower in pairwise(fall):
                model.polygon([(start, *upper), (end, *upper), (end, *lower), (start, *lower)], colour)
        model.mark("steam", (middle, TOE + 0.1, 0.06), 0.05)
    for x in np.arange(piers[0] + 0.02, piers[-1], 0.018):
        foam = x, TOE + model.random.uniform(0.07, 0.15), PAD_TOP + 0.01
        model.ball(foam, model.random.uniform(0.016, 0.034), palette.SNOW)
    model.light((piers.mean(), 0.36, 0.2), 0.46, "#5F8A99")


def _tailwater(model: Model, water_behind: bool) -> None:
    """The pool under the dam, open toward the river."""
    plot(model, (0.14, 0.3), (0.64, 0.36), WATER)
    kerbs = [((-0.18, 0.2), (-0.18, 0.465))]
    if water_behind:
        plot(model, (0.375, -0.18), (0.17, 0.6), WATER)
        kerbs += [((-0.18, 0.465), (0.465, 0.465)), ((0.465, 0.465), (0.465, -0.475))]
        for y in (-0.36, -0.15, 0.08):
            plot(model, (0.38 + y * 0.05, y), (0.012, 0.1), "#DFF8FF", PAD_TOP + 0.007)
    else:
        kerbs += [((0.465, 0.1), (0.465, 0.475))]
    for start, end in kerbs:
        model.beam((*start, PAD_TOP + 0.003), (*end, PAD_TOP + 0.003), 0.014, WHITE)
    for x in (-0.05, 0.12, 0.27):
        plot(model, (x, model.random.uniform(0.35, 0.41)), (0.09, 0.012), "#DFF8FF", PAD_TOP + 0.007)


def _turbine_house(model: Model, height: float, tier: int) -> None:
    shed(model, Block(-0.33, 0.34, 0.23, 0.21, 0.11 + 0.03 * tier), CREAM, SLATE, "x")
    for x in (-0.31, -0.23):
        penstock = [(x, CREST - 0.01, height - 0.06), (x, CREST + 0.04, height - 0.07), (x, 0.26, 0.05)]
        model.pipe(penstock, 0.024, palette.BLUE)
    lamp(model, -0.17, -0.08, height - 0.04)
