"""The substation, the wooden pole, and poles and pylons felled by a storm."""

from itertools import pairwise

import numpy as np

from art import palette
from art.mesh import rectangle
from art.model import Model
from art.models.architecture import Block, house
from art.models.parts import PAD_TOP, fence, lamp, transformer
from art.palette import CONCRETE, IRON, PLANK, RED, STEEL, WHITE, YELLOW, shade
from art.space import Point

WOOD = "#96623F"
GALVANISED = "#EDEFF2"


def substation(model: Model, variant: int) -> None:
    model.box((0, 0, 0), (0.74, 0.74, PAD_TOP), "#A8A39A", ("#C9C4BA", "#D6CBB0")[variant])
    with model.placed(mirror=variant == 1):
        corners = [corner[:2] for corner in rectangle((0, 0, 0), 0.7, 0.7)]
        with model.placed((0, 0, PAD_TOP)):
            for start, end in pairwise([*corners, corners[0]]):
                fence(model, start, end, GALVANISED)
        model.box((0.1, 0.356, 0.035), (0.07, 0.006, 0.06), YELLOW)
        _gantry(model, -0.22, 0.36)
        with model.placed((0.08, 0.08, 0), scale=1.9):
            transformer(model, 0, 0)
        model.beam((0.23, 0.01, 0.19), (0.23, 0.15, 0.19), 0.028, "#7F9A96", sides=12)
        for offset in (-1, 0, 1):
            bushing = 0.08 + 0.072 * offset, 0.08, 0.266
            model.beam(bushing, (0.04 + 0.14 * offset, -0.22, 0.28), 0.004, IRON)
        hut = Block(-0.22, 0.19, 0.15, 0.19, 0.14)
        house(model, hut, (palette.BRICK, palette.CREAM)[variant], palette.SLATE, "y")
        lamp(model, 0.22, 0.27)


def _gantry(model: Model, y: float, height: float) -> None:
    for x in (-0.2, 0.28):
        for side in (-0.05, 0.05):
            model.beam((x, y + side, 0), (x, y, height), 0.01, GALVANISED)
    model.beam((-0.24, y, height), (0.32, y, height), 0.013, RED)
    for x in (-0.1, 0.04, 0.18):
        for z in (0.03, 0.055, 0.08):
            model.cylinder((x, y, height - z), 0.016, 0.014, WHITE)
    model.attach_wire((0.04, y, height))


def pole(model: Model) -> None:
    model.beam((0, 0, 0), (0, 0, 0.27), 0.011, WOOD, sides=8)
    with model.placed((0, 0, 0.235), turn=-np.pi / 4):
        _crossarm(model)
    model.attach_wire((0, 0, 0.27))


def _crossarm(model: Model) -> None:
    model.beam((-0.075, 0.008, 0), (0.075, 0.008, 0), 0.008, shade(WOOD, 1.2))
    for x in (-0.06, 0.06):
        model.beam((x * 0.7, 0, 0), (0, 0, -0.05), 0.004, IRON)
        model.cylinder((x, 0.008, 0.008), 0.01, 0.024, WHITE)


def fallen_pole(model: Model) -> None:
    """A pole snapped above the ground, with its head in the grass."""
    model.beam((0, 0, 0), (0, 0, 0.07), 0.011, WOOD, sides=8)
    model.box((0, 0, 0.07), (0.018, 0.018, 0.035), PLANK, taper=0.1)
    with model.placed((0.008, 0, 0.07), turn=-0.45, lean=1.75):
        model.beam((0, 0, 0), (0, 0, 0.025), 0.009, PLANK)
        model.beam((0, 0, 0.02), (0, 0, 0.22), 0.011, WOOD, sides=8)
        with model.placed((0, 0, 0.185), turn=1.3):
            _crossarm(model)
    _loose_wire(model, (0.2, -0.02, 0.02), (0.02, 0.17, 0.004))


def fallen_pylon(model: Model) -> None:
    """A pylon buckled at the first bay, with its head on the ground."""
    feet = rectangle((0, 0, 0), 0.13, 0.13)
    for foot in feet:
        model.box(foot, (0.035, 0.035, 0.018), CONCRETE)
    with model.placed((0.03, -0.01, 0.135), turn=-0.5, lean=1.85):
        widths = ((0, 0.085), (0.14, 0.05), (0.35, 0.014))
        levels = [model.locate(rectangle((0, 0, z), width, width)) for z, width in widths]
        for z, arm in ((0.3, 0.085), (0.21, 0.12)):
            model.beam((0.02, arm, z), (-0.02, -arm, z), 0.01, RED)
    for lower, upper in pairwise([feet, *levels]):
        for i in range(4):
            model.beam(lower[i], upper[i], 0.008, GALVANISED)
            model.beam(lower[i], upper[i - 1], 0.005, STEEL if lower is feet else GALVANISED)
    _loose_wire(model, (0.32, -0.07, 0.03), (0.1, 0.22, 0.004))


def _loose_wire(model: Model, start: Point, end: Point) -> None:
    path = np.linspace(start, end, 14)
    path[:, :2] += 0.018 * np.sin(np.linspace(0, 9, 14))[:, None]
    for here, there in pairwise(path):
        model.beam(here, there, 0.0035, IRON)
