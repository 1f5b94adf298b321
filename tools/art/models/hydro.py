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
from art.models.rock import turf
from art.models.trees import pine_tree
from art.palette import CONCRETE, CREAM, SLATE, WATER, WHITE, mix, rgb, shade
from art.space import Array

NORTH, WEST, EAST, SOUTH = range(4)
CREST = -0.04  # the y of the dam's downstream edge, at the top
TOE = 0.14  # and at the bottom
LEFT = -0.46


def hydro_plant(model: Model, tier: int, variant: int) -> None:
    height = 0.07 + 0.18 * tier
    water_behind = variant in (NORTH, WEST)
    right = 0.28 if water_behind else 0.46
    pad(model)
    with model.placed(mirror=variant in (WEST, EAST)):
        _reservoir(model, right, height)
        _dam(model, right, height, tier)
        gates = np.linspace(-0.15, right - (0.09 if water_behind else 0.14), tier + 2)
        _piers(model, gates, height)
        with model.painted(_sparkling):
            _falls(model, gates, height)
        _tailwater(model, water_behind)
        _turbine_house(model, height, tier)


def _reservoir(model: Model, right: float, height: float) -> None:
    with model.painted(rippled):
        model.box(((LEFT + right) / 2, -0.255, 0), (right - LEFT - 0.13, 0.29, height - 0.02), "#35A9D2")
    back = [(x, -0.4) for x in np.linspace(LEFT + 0.06, right - 0.06, 9)]
    sides = [(x, y) for x in (LEFT + 0.06, right - 0.06) for y in (-0.32, -0.24, -0.16)]
    with model.painted(turf):
        for x, y in back + sides:
            top = height + model.random.uniform(-0.01, 0.025)
            column = [
                (0.072, 0),
                (0.066, top * model.random.uniform(0.3, 0.7)),
                (0.055, top),
                (0, top + 0.008),
            ]
            model.rough_lathe(
                (x, y, 0), column, shade(palette.STONE, model.random.uniform(0.9, 1.06)), 6, 0.007
            )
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


def _piers(model: Model, piers: Array, height: float) -> None:
    back, top = CREST - 0.03, height + 0.03
    section = (back, 0), (TOE + 0.09, 0), (CREST + 0.05, top), (back, top)
    for x in piers:
        # There and back, to close both sides: mirroring shows the other one.
        model.loft([[(x + side, y, z) for y, z in section] for side in (0.012, -0.012, 0.012)], WHITE)


def _falls(model: Model, piers: Array, height: float) -> None:
    """Water falling between each pair of piers, and foaming where it lands."""
    fall = [(CREST + 0.25 * t, PAD_TOP + (height - 0.05) * (1 - t**1.7)) for t in np.linspace(0, 1, 7)]
    for left, right in pairwise(piers):
        middle = (left + right) / 2
        model.box((middle, CREST, height - 0.04), (right - left, 0.03, 0.04), palette.GLASS)
        for i, (start, end) in enumerate(pairwise(np.linspace(left, right, round((right - left) / 0.022)))):
            froth = model.random.uniform(0, 0.2) + 0.4 * (i % 2)
            for step, (upper, lower) in enumerate(pairwise(fall)):
                colour = mix("#25B0DE", "#F2FDFF", min(1, froth + 0.06 * step))
                model.polygon([(start, *upper), (end, *upper), (end, *lower), (start, *lower)], colour)
        model.mark("steam", (middle, TOE + 0.1, 0.06), 0.05)
    for x in np.arange(piers[0] + 0.02, piers[-1], 0.016):
        foam = x, TOE + model.random.uniform(0.07, 0.15), PAD_TOP + 0.006
        model.ball(foam, model.random.uniform(0.016, 0.034), "#EEFAFF")
    model.light((piers.mean(), 0.36, 0.2), 0.46, "#5F8A99")


def _tailwater(model: Model, water_behind: bool) -> None:
    """The pool under the dam, open toward the river."""
    with model.painted(rippled):
        plot(model, (0.145, 0.3), (0.65, 0.36), WATER)
        if water_behind:
            plot(model, (0.36, -0.18), (0.22, 0.6), WATER)
    kerb = [(-0.18, 0.2), (-0.18, 0.465), (0.465, 0.465), (0.465, -0.475 if water_behind else 0.1)]
    for i, (start, end) in enumerate(pairwise(kerb)):
        if water_behind or i != 1:
            model.beam((*start, PAD_TOP), (*end, PAD_TOP), 0.012, CONCRETE)


def rippled(position: Array, _normal: Array, colour: Array) -> Array:
    """Still water, with glints that lie level on the screen."""
    x, y, _ = position.T[..., None]
    across, down = x - y, x + y
    swell = np.sin(down * 52 + 2 * np.sin(across * 9)) * np.sin(across * 17 + down * 11)
    colour = colour * (1 + 0.05 * np.sin(across * 6 + down * 9))
    return np.where(swell > 0.8, rgb("#BDF0F6"), colour)


def _sparkling(_position: Array, normal: Array, colour: Array) -> Array:
    """Paint for falling water, which scatters light and so stays bright away from the sun."""
    return colour * (1.04 + 0.24 * normal[:, :1].clip(0, 1))


def _turbine_house(model: Model, height: float, tier: int) -> None:
    shed(model, Block(-0.33, 0.34, 0.23, 0.21, 0.11 + 0.03 * tier), CREAM, SLATE, "x")
    for x in (-0.31, -0.23):
        penstock = [(x, CREST - 0.01, height - 0.06), (x, CREST + 0.04, height - 0.07), (x, 0.26, 0.05)]
        model.pipe(penstock, 0.024, palette.BLUE)
    lamp(model, -0.17, -0.08, height - 0.04)
