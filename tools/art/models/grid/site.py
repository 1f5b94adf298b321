"""The building site that stands where a plant is being built."""

from itertools import pairwise, product

import numpy as np

from art import palette
from art.model import Model
from art.models.parts import PAD_TOP, lamp, pad, plot
from art.models.valley.goods import heap, planks
from art.models.valley.trade import tower_crane
from art.palette import CONCRETE, ORANGE, PLANK, RED, RUST, WHITE

STOREY = 0.15


def building_site(model: Model) -> None:
    pad(model, "#C29A68")
    with model.placed((0.14, -0.08, PAD_TOP)):
        _frame(model)
        _scaffold(model)
    tower_crane(model, -0.27, -0.2)
    plot(model, (-0.27, 0.2), (0.3, 0.3), CONCRETE, 0.04)
    plot(model, (-0.27, 0.2), (0.23, 0.23), "#7A5A40", 0.042)
    for x, y in product((-0.4, -0.27, -0.14), (0.07, 0.33)):
        model.beam((x, y, 0), (x, y, 0.11), 0.006, RUST)
    heap(model, (0.33, 0.33, 0.01), 0.11, palette.GRAVEL)
    planks(model, (0.06, 0.32), 0.2, 2)
    for mirror in (False, True):
        with model.placed(mirror=mirror):
            _barrier(model)
    lamp(model, 0.19, 0.25)
    lamp(model, -0.1, 0.2)
    lamp(model, 0.14, 0.02, PAD_TOP + STOREY)


def _frame(model: Model) -> None:
    """Two floors of concrete, the upper one half laid."""
    model.box((0, 0, 0), (0.46, 0.44, 0.02), CONCRETE)
    model.box((0, 0, STOREY), (0.44, 0.42, 0.02), CONCRETE)
    model.box((0, -0.105, 2 * STOREY), (0.44, 0.21, 0.02), CONCRETE)
    for x, y in product((-0.2, 0, 0.2), (-0.19, -0.02, 0.19)):
        model.box((x, y, 0), (0.032, 0.032, 2 * STOREY), "#C6C2BA")
        model.beam((x, y, 0), (x, y, 2 * STOREY + 0.07), 0.005, RUST)


def _scaffold(model: Model) -> None:
    posts = np.linspace(-0.22, 0.22, 4)
    for y, x in product(posts, (0.235, 0.29)):
        model.beam((x, y, 0), (x, y, 2 * STOREY + 0.07), 0.005, palette.BLUE)
    for z in (STOREY, 2 * STOREY):
        model.box((0.262, 0, z), (0.055, 0.46, 0.01), PLANK)
        model.beam((0.29, -0.22, z + 0.055), (0.29, 0.22, z + 0.055), 0.004, ORANGE)
        for near, far in pairwise(posts):
            model.beam((0.29, near, z - STOREY), (0.29, far, z), 0.004, palette.BLUE)


def _barrier(model: Model) -> None:
    for i, (left, right) in enumerate(pairwise(np.linspace(-0.45, 0.45, 14))):
        model.box(((left + right) / 2, 0.455, 0.045), (right - left, 0.01, 0.03), WHITE if i % 2 else RED)
        if i % 2 == 0:
            model.beam((left, 0.45, 0), (left, 0.45, 0.07), 0.005, palette.IRON)
