"""The mine, the gas well and the sawmill."""

import numpy as np

from art import palette
from art.mesh import circle
from art.model import Model
from art.models.architecture import Block, gable, shed
from art.models.parts import PAD_TOP, beacon, lamp, pad, patch, plot, tank, terminal
from art.models.trees import pine_tree
from art.models.valley.fittings import lattice, wheel
from art.models.valley.goods import BARK, COAL, SAWN, barrels, heap, log, log_pile, planks
from art.palette import BLUE, IRON, ORANGE, RED, STEEL, TIMBER, WHITE, YELLOW


def mine(model: Model) -> None:
    pad(model, "#9C9088")
    plot(model, (-0.22, 0), (0.34, 0.34), palette.CONCRETE, 0.05)
    plot(model, (-0.22, 0), (0.22, 0.22), palette.SOOT, 0.053)
    lattice(model, (-0.22, 0, 0.05), (0.27, 0.15), 0.56, 3, RED)
    model.box((-0.22, 0, 0.61), (0.23, 0.21, 0.022), IRON)
    for y in (-0.05, 0.05):
        wheel(model, (-0.22, y, 0.73), 0.105, YELLOW)
        model.beam((-0.15, y, 0.6), (0.12, 2 * y - 0.04, 0), 0.014, RED)
        model.beam((-0.15, y, 0.81), (0.22, y - 0.22, 0.3), 0.004, IRON)
    shed(model, Block(0.24, -0.26, 0.38, 0.32, 0.25), palette.BRICK, "#5E6B80", "x")
    heap(model, (0.24, 0.22, 0.01), 0.22, COAL)
    heap(model, (0.36, 0.03, 0.01), 0.1, "#46434F")
    for y in (0.31, 0.37):
        model.beam((-0.45, y, 0.026), (0.08, y, 0.026), 0.005, palette.CLADDING)
    for x in (-0.33, -0.16):
        model.box((x, 0.34, 0.036), (0.1, 0.07, 0.06), ORANGE, taper=1.3)
        heap(model, (x, 0.34, 0.096), 0.045, COAL)
    terminal(model, (0.3, -0.26, 0.35))
    lamp(model, -0.02, 0.44)
    lamp(model, -0.43, 0.22)


def well(model: Model) -> None:
    pad(model, "#DCC79C")
    plot(model, (-0.26, -0.26), (0.34, 0.34), STEEL, 0.07)
    lattice(model, (-0.26, -0.26, 0.07), (0.27, 0.06), 0.7, 5, WHITE)
    model.box((-0.26, -0.26, 0.77), (0.1, 0.1, 0.035), ORANGE)
    beacon(model, (-0.26, -0.26, 0.82))
    model.attach_wire((-0.26, -0.26, 0.77))
    tank(model, (0.27, -0.25), 0.17, 0.27, ORANGE)
    with model.placed((-0.06, 0.25, PAD_TOP)):
        _nodding_donkey(model)
    model.pipe([(0.27, 0.25, 0.06), (0.39, 0.25, 0.06), (0.39, -0.14, 0.06)], 0.017, YELLOW)
    barrels(model, BLUE, (0.02, -0.1), (0.1, -0.04))
    lamp(model, 0.42, 0.42)
    lamp(model, -0.43, 0.04)


def _nodding_donkey(model: Model) -> None:
    model.box((0, 0, 0), (0.62, 0.2, 0.025), IRON)
    for x in (-0.08, 0.08):
        for y in (-0.07, 0.07):
            model.beam((x, y, 0), (0, y / 4, 0.29), 0.012, BLUE)
    with model.placed((0, 0, 0.3), lean=-0.2):
        model.beam((-0.24, 0, 0), (0.26, 0, 0), 0.022, BLUE)
        head = (0.23, 0.08), (0.29, 0.07), (0.325, 0), (0.32, -0.07), (0.29, -0.13), (0.23, -0.03)
        model.loft([[(x, y, z) for x, z in head] for y in (-0.03, 0.03)], ORANGE)
    model.beam((0.325, 0, 0), (0.325, 0, 0.3), 0.005, IRON)
    model.cylinder((0.325, 0, 0), 0.026, 0.08, YELLOW)
    model.beam((-0.21, -0.06, 0.1), (-0.21, 0.06, 0.1), 0.07, ORANGE, sides=16)
    model.beam((-0.18, 0.07, 0.1), (-0.23, 0.03, 0.26), 0.008, WHITE)


def sawmill(model: Model) -> None:
    patch(model, "#E2C590")
    mill, wood = Block(-0.06, -0.25, 0.7, 0.34, 0.26), "#E2A566"
    shed(model, mill, wood, "#55A468", "x")
    porch = Block(-0.22, -0.08, 0.32, 0.24, 0.23)
    model.box(porch.base, porch.size, wood)
    gable(model, porch, wood, "#55A468", "y", pitch=0.36)
    model.box((-0.22, 0.04, 0), (0.2, 0.008, 0.19), "#4A3226", glow=palette.LAMPLIGHT)
    model.box((-0.22, 0.22, 0), (0.13, 0.38, 0.06), TIMBER)
    log(model, (-0.22, 0.29, 0.095), 0.26, 0.036)
    teeth = circle(24) * np.tile((0.095, 0.075), 12)[:, None]
    model.polygon([(x - 0.22, 0.066, z + 0.27) for x, z in teeth], palette.CLADDING)
    model.ball((-0.22, 0.068, 0.27), 0.018, RED)
    log_pile(model, (0.27, 0.17, 0.012), 0.38, 4, 0.04)
    with model.placed(mirror=True):
        planks(model, (0.26, -0.02), 0.32, 3)
    heap(model, (-0.38, 0.3, 0.01), 0.08, SAWN)
    pine_tree(model, (0.38, -0.34, 0), 0.75)
    model.cylinder((0.14, -0.33, 0.26), 0.028, 0.27, IRON, palette.SOOT)
    model.mark("steam", (0.14, -0.33, 0.53), 0.028)
    terminal(model, (-0.32, -0.25, 0.37))
    lamp(model, 0.08, 0.43)


def stumps(model: Model, variant: int) -> None:
    first, second, *others = model.scatter(10, 0.36, 0.26)
    with model.placed((*first, 0), mirror=variant == 1):
        log_pile(model, (0, 0, 0), 0.22, 2, 0.03)
    pine_tree(model, (*second, 0), 0.42, palette.PINE_GREENS[2])
    for x, y in others:
        radius, height = model.random.uniform(0.034, 0.048), model.random.uniform(0.04, 0.07)
        with model.placed((x, y, 0)):
            model.rough_lathe((0, 0, 0), [(1.6 * radius, 0), (0.9 * radius, 0.03)], BARK, 6, 0.006)
            model.cylinder((0, 0, 0), radius, height, BARK, SAWN)
            model.cylinder((0, 0, 0), radius * 0.4, height + 0.001, palette.PLANK)
