"""The city garden."""

import numpy as np

from art import palette
from art.model import Model
from art.models.architecture import Block
from art.models.district import decay
from art.models.district.planting import CHERRY, COOL, WARM, flowerbed, park_tree
from art.models.district.weather import shining
from art.models.parts import lamp, pad, plot
from art.palette import UNLIT, WHITE
from art.space import Array

GLASSHOUSE = Block(-0.26, -0.26, 0.34, 0.34, 0.24)
FOUNTAIN = 0.09, 0.09
TREES = ((0.13, -0.31), 1.25, CHERRY), ((-0.32, 0.1), 1.15, palette.LEAF_GREENS[0])
BEDS = (
    ((0.33, 0.33), (0.24, 0.24), WARM),
    ((-0.22, 0.35), (0.42, 0.19), COOL),
    ((0.35, -0.13), (0.19, 0.26), COOL),
)


def garden(model: Model, repaired: bool) -> None:
    pad(model)
    plot(model, (0, 0), (0.9, 0.9), palette.LAWN if repaired else palette.DIRT, height=0.025)
    plot(model, (FOUNTAIN[0], 0.12), (0.14, 0.69), palette.GRAVEL)
    plot(model, (0.12, FOUNTAIN[1]), (0.69, 0.14), palette.GRAVEL)
    _glasshouse(model, repaired)
    _fountain(model, repaired)
    for at, size, petals in BEDS:
        flowerbed(model, at, size, petals if repaired else ())
    for at, size, colour in TREES:
        if repaired:
            park_tree(model, (*at, 0), size, colour)
        else:
            decay.dead_tree(model, at, size)
    if repaired:
        lamp(model, 0.19, 0.44)
        lamp(model, 0.44, 0.19)
        return
    decay.weeds(model, (-0.35, 0.36), (-0.15, 0.33), (0.3, 0.36), (0.37, 0.28), (0.35, -0.15))
    decay.crack(model, (0.33, 0.09), 0.1)
    decay.bag(model, (0.09, 0.39, 0.02))


def _glasshouse(model: Model, repaired: bool) -> None:
    half, eaves, ridge = GLASSHOUSE.width / 2, GLASSHOUSE.height, GLASSHOUSE.height + 0.17
    with model.placed(GLASSHOUSE.base):
        model.box((0, 0, 0), (0.35, 0.35, 0.07), palette.BRICK, palette.TIMBER)
        arch = [(-half, 0.07), (-half, eaves), (0, ridge), (half, eaves), (half, 0.07)]
        ribs = np.array([[(x, y, z) for x, z in arch] for y in np.linspace(-half, half, 4)])
        for i in range(4):
            for j in range(4):
                model.beam(ribs[i, j], ribs[i, j + 1], 0.008, WHITE)
                if i < 3:
                    model.beam(ribs[i, j], ribs[i + 1, j], 0.007, WHITE)
                    _pane(model, [*ribs[i, j : j + 2], *ribs[i + 1, j : j + 2][::-1]], repaired)
        model.beam((-half, half, eaves), (half, half, eaves), 0.007, WHITE)
        for x in (-0.057, 0.057):
            model.beam((x, half, 0.07), (x, half, ridge - 0.057), 0.007, WHITE)
        if repaired:
            _pane(model, list(ribs[-1]), repaired)


def _pane(model: Model, outline: list[Array], repaired: bool) -> None:
    if repaired or model.random.random() < 0.35:
        model.polygon(outline, "#8FDCE0", "#8C9460" if repaired else UNLIT)


def _fountain(model: Model, repaired: bool) -> None:
    with model.placed((*FOUNTAIN, 0)):
        model.cylinder((0, 0, 0), 0.145, 0.065, palette.CONCRETE, WHITE)
        model.cylinder((0, 0, 0), 0.12, 0.067, palette.WATER if repaired else "#6F6A48")
        with model.placed((0, 0, 0.05), lean=0 if repaired else 0.55, turn=-0.8):
            model.lathe((0, 0, 0), [(0.03, 0), (0.016, 0.07), (0.07, 0.115)], WHITE)
            model.cylinder((0, 0, 0.115), 0.07, 0.008, WHITE, palette.WATER if repaired else palette.STONE)
        if repaired:
            with model.painted(shining):
                jet = [(0.012, 0), (0.012, 0.05), (0.032, 0.075), (0.02, 0.1), (0, 0.105)]
                model.lathe((0, 0, 0.17), jet, "#A8E4F5")
