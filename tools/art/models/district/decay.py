"""Props for run-down places: cracks, holes, rubbish and dead wood."""

import math
from itertools import pairwise

import numpy as np

from art import palette
from art.mesh import circle
from art.model import Model
from art.models.architecture import Axis, Block
from art.models.district.weather import rust, unweathered
from art.models.parts import PAD_TOP
from art.palette import SOOT, Colour, shade
from art.space import Array, Point, Spot

GROUND = PAD_TOP + 0.008  # just above a pad and the plots on it
BAGS = ("#3E424E", "#4A5468", "#465A4C")
JUNK = ("#DDD8CC", "#C9A474", "#7498B8", "#BC705A", "#CDB868", "#B8BCC2")
DEAD_WOOD = "#806450"
OOZE = "#98A648"


def crack(model: Model, at: Spot, reach: float = 0.13, z: float = GROUND) -> None:
    """Jagged lines that run out from one spot on the ground."""
    for heading in circle(3, model.random.uniform(0, math.tau)):
        path = np.linspace(at, at + heading * reach, 4)
        path[1:] += model.noise((3, 2), reach * 0.17)
        for step, (start, end) in enumerate(pairwise(path)):
            aside = heading[::-1] * (-1, 1) * (0.011 - 0.003 * step)
            outline = start + aside, end + 0.7 * aside, end - 0.7 * aside, start - aside
            model.polygon([(x, y, z) for x, y in outline], "#4A4240")


def puddle(model: Model, at: Spot, radius: float, colour: Colour = OOZE) -> None:
    shore = circle(14) * radius * (0.85 + model.noise((14, 1), 0.15)) + at
    with model.painted(unweathered):
        model.polygon([(x, y, GROUND + 0.001) for x, y in shore], colour)


def roof_hole(model: Model, block: Block, ridge: Axis, along: float, pitch: float = 0.46) -> None:
    """A ragged gap in the seen slope of a gable, with its rafters showing."""
    span = block.depth if ridge == "x" else block.width
    outline = circle(9) * span * (0.22, 0.17) * (0.95 + model.noise((9, 1), 0.25)) + (along, span * 0.27)
    with model.placed(block.top, mirror=ridge == "y"):
        model.polygon([(x, y, (span / 2 - y) * 2 * pitch + 0.019) for x, y in outline], SOOT)
        for x in along + span * np.array((-0.08, 0.08)):
            ends = [(x, span * out, span * (1 - 2 * out) * pitch + 0.018) for out in (0.1, 0.44)]
            model.beam(*ends, 0.005, palette.PLANK)


def roof_patch(model: Model, block: Block, ridge: Axis, along: float, pitch: float = 0.46) -> None:
    """A sheet of tin over a leak."""
    span = block.depth if ridge == "x" else block.width
    outline = circle(4, math.pi / 4 + 0.15) * span * 0.21 + (along, span * 0.29)
    with model.placed(block.top, mirror=ridge == "y"), model.painted(rust):
        model.polygon([(x, y, (span / 2 - y) * 2 * pitch + 0.021) for x, y in outline], "#DCE4EA")


def bag(model: Model, at: Point, radius: float = 0.05) -> None:
    colour = model.random.choice(BAGS)
    with model.placed(at, lean=model.random.uniform(-0.3, 0.3)), model.painted(unweathered):
        model.lump((0, 0, radius * 0.7), radius, colour, stretch=0.9)
        knot = [(0.15 * radius, 0), (0.4 * radius, 0.5 * radius), (0, 0.4 * radius)]
        model.rough_lathe((0, 0, radius * 1.5), knot, shade(colour, 1.4), 5, 0.002)


def tyre(model: Model, at: Point, lean: float = 0) -> None:
    section = circle(8)[[*range(8), 0]] * 0.019 + (0.044, 0.019)
    with model.placed(at, lean=lean, turn=0.8):
        model.lathe((0, 0, 0), section.tolist(), "#45444C")


def barrel(model: Model, at: Point, colour: Colour, lean: float = 0, turn: float = 0) -> None:
    with model.placed(at, lean=lean, turn=turn), model.painted(rust):
        model.cylinder((0, 0, 0), 0.046, 0.125, colour, shade(colour, 0.6))
        for z in (0.035, 0.08):
            model.lathe((0, 0, z), [(0.049, 0), (0.049, 0.01)], shade(colour, 0.7))


def junk(model: Model, at: Point, size: float = 0.05) -> None:
    """A box of something, thrown down anyhow."""
    toss = model.random.uniform
    with model.placed(at, turn=toss(0, math.tau), lean=toss(-0.5, 0.5)), model.painted(unweathered):
        model.box((0, 0, 0), (size * toss(1, 1.6), size, size * toss(0.4, 0.9)), model.random.choice(JUNK))


def weeds(model: Model, *spots: Spot) -> None:
    for x, y in spots:
        for dx, dy in circle(6, x) * 0.03:
            tip = x + dx, y + dy, model.random.uniform(0.07, 0.11)
            model.polygon([(x - 0.012, y + 0.012, 0), (x + 0.012, y - 0.012, 0), tip], "#B5B548")


def broken_fence(model: Model, start: Spot, end: Spot, height: float = 0.15) -> None:
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    model.beam((*start, height * 0.6), (*end, height * 0.4), 0.007, palette.TIMBER)
    for x, y in np.linspace(start, end, round(math.dist(start, end) / 0.058)):
        if model.random.random() < 0.8:
            with model.placed((x, y, 0), turn=heading, lean=model.random.uniform(-0.22, 0.22)):
                size = 0.044, 0.018, height * model.random.uniform(0.65, 1.1)
                model.box((0, 0, 0), size, shade(palette.PLANK, model.random.uniform(0.7, 0.95)))


def dead_tree(model: Model, at: Spot, size: float) -> None:
    with model.placed((*at, 0), scale=size, turn=model.random.uniform(-1.1, -0.5)):
        trunk = (0, 0, 0), (0.012, 0, 0.11), (-0.01, 0, 0.22), (0.015, 0, 0.34)
        _limb(model, np.array(trunk), 0.021)
        for z, reach, depth in ((0.1, 0.11, 0.02), (0.14, -0.115, 0.03), (0.21, 0.075, -0.03)):
            elbow = np.array((0.65 * reach, depth, z + 0.05))
            _limb(model, np.array([(0, 0, z), elbow, (0.8 * reach, depth, z + 0.14)]), 0.013)
            model.beam(elbow, (1.15 * reach, depth, z + 0.065), 0.006, DEAD_WOOD)
        model.beam(trunk[2], (-0.05, 0, 0.32), 0.007, DEAD_WOOD)


def _limb(model: Model, path: Array, radius: float) -> None:
    for step, (start, end) in enumerate(pairwise(path)):
        model.beam(start, end, radius * 0.64**step, DEAD_WOOD, sides=6)


def lone_dead_tree(model: Model, variant: int) -> None:
    with model.placed(mirror=variant == 1, lean=0.16 * variant):
        dead_tree(model, (0, 0), (0.98, 0.88)[variant])


def litter(model: Model, variant: int) -> None:
    with model.placed(scale=1.25):
        if variant == 0:
            for x, y, radius in ((-0.04, -0.04, 0.075), (0.07, -0.03, 0.055), (-0.04, 0.07, 0.055)):
                bag(model, (x, y, 0), radius)
        else:
            barrel(model, (-0.06, 0.03, 0), palette.BLUE)
            for level in range(2):
                tyre(model, (0.04 + 0.012 * level, -0.06, 0.036 * level))
        for x, y in ((0.08, 0.08), (0.15, -0.02), (-0.03, 0.16)):
            junk(model, (x, y, 0), 0.04)
