"""The public toilets and the community activity center."""

import math

from art import palette
from art.icons.general import heart
from art.model import Model
from art.models.architecture import Block, band, gable, on_wall, walls, windows
from art.models.district import decay
from art.models.district.furniture import bunting, door, glazing, person
from art.models.district.planting import COOL, WARM, flowerbed, park_tree
from art.models.district.signs import SUNWARD, decal, man, roundel, woman
from art.models.parts import PAD_TOP, lamp, pad, plot
from art.palette import CREAM, PINK, UNLIT, WHITE, Colour, shade
from art.pen import Drawing

SKY_BLUE = "#3499D8"


def toilets(model: Model, repaired: bool) -> None:
    pad(model)
    block = Block(-0.11, -0.16, 0.62, 0.42, 0.32)
    model.box(block.base, block.size, WHITE)
    band(model, block, 0, 0.12, "#7FD3CB")
    with on_wall(model, block, "x"):
        windows(model, Block(0, -0.2, 0.4, 0.4, 0.14, 0.15), glazing(repaired, bay=0.2))
    model.box(block.top, (0.69, 0.49, 0.035), WHITE)
    model.box((block.x, block.y, 0.355), (0.66, 0.46, 0.06), palette.TEAL, taper=0.72)
    with on_wall(model, block):
        for x, colour, figure in ((-0.15, SKY_BLUE, man), (0.15, PINK, woman)):
            door(model, x, (0.15, 0.24), colour, repaired)
            with model.placed((x, -0.01, 0.355), lean=0 if repaired else 0.08 + 1.5 * x):
                _placard(model, figure, colour, repaired)
    if repaired:
        flowerbed(model, (-0.11, 0.28), (0.12, 0.3), WARM)
        plot(model, (0.35, 0.09), (0.22, 0.72), palette.LAWN)
        park_tree(model, (0.35, -0.06, 0), 0.85)
        flowerbed(model, (0.35, 0.33), (0.18, 0.2), COOL)
        person(model, (-0.28, 0.3), palette.ORANGE)
        lamp(model, -0.42, 0.42)
        lamp(model, 0.18, 0.2)
        return
    decay.puddle(model, (0.02, 0.26), 0.18)
    with model.placed((0.32, 0.26, PAD_TOP), turn=0.5, lean=0.2):
        _lavatory(model)
    decay.crack(model, (-0.3, 0.3))
    decay.bag(model, (0.3, -0.08, PAD_TOP), 0.06)
    decay.weeds(model, (-0.42, 0.12), (0.41, 0.03), (0.12, 0.43))


def _placard(model: Model, figure: Drawing, colour: Colour, lit: bool) -> None:
    model.box((0, 0, 0), (0.25, 0.03, 0.3), WHITE)
    model.box((0, 0.004, 0.015), (0.22, 0.03, 0.27), colour, glow=shade(colour, 0.5) if lit else UNLIT)
    decal(model, figure, (0, 0.021, 0.15), 0.24, glow=WHITE if lit else UNLIT)


def _lavatory(model: Model) -> None:
    model.lathe((0, 0, 0), [(0.045, 0), (0.032, 0.04), (0.062, 0.09), (0.064, 0.105)], palette.SNOW)
    model.cylinder((0, 0, 0.1), 0.066, 0.012, palette.SNOW)
    model.cylinder((0, 0, 0.1), 0.042, 0.014, palette.IRON)
    model.box((0, -0.08, 0.08), (0.12, 0.05, 0.13), palette.SNOW)


def center(model: Model, repaired: bool) -> None:
    pad(model)
    wings, hall = Block(-0.09, -0.26, 0.73, 0.34, 0.32), Block(-0.09, -0.15, 0.34, 0.2, 0.32)
    walls(model, wings, palette.SAND, glazing(repaired))
    gable(model, wings, palette.SAND, palette.TERRACOTTA, "x")
    model.box(hall.base, hall.size, CREAM)
    porch = hall._replace(y=-0.1, depth=0.32, width=0.37)
    model.box((porch.x, porch.y, 0.28), (porch.width, porch.depth, 0.04), WHITE)
    gable(model, porch, CREAM, palette.TERRACOTTA, "y")
    with on_wall(model, hall):
        for step in range(2):
            model.box((0, 0.06, 0), (0.42, 0.22 - 0.06 * step, 0.04 + 0.018 * step), palette.CONCRETE)
        door(model, 0, (0.13, 0.22), palette.TEAL, repaired)
        for x in (-0.15, 0.15):
            model.cylinder((x, 0.075, 0), 0.024, 0.3 if repaired or x < 0 else 0.14, WHITE)
    with model.placed((wings.x, -0.22, 0.46), turn=SUNWARD, lean=0 if repaired else 0.35):
        model.beam((0, -0.02, -0.04), (0, -0.02, 0.1), 0.014, palette.IRON)
        with model.placed((0, 0, 0.2)):
            roundel(model, heart, 0.15, PINK, repaired)
    if repaired:
        _fete(model)
        return
    decay.roof_patch(model, porch, "y", 0.06)
    decay.roof_hole(model, wings, "x", 0.26)
    model.beam((0.14, 0.24, 0.05), (0.34, 0.14, 0.05), 0.027, WHITE, sides=12)
    decay.broken_fence(model, (-0.41, 0.44), (-0.05, 0.44), 0.13)
    decay.crack(model, (0.28, 0.32))
    decay.dead_tree(model, (0.36, 0.06), 0.7)
    decay.weeds(model, (-0.4, 0.05), (0.08, 0.4), (0.41, 0.41))
    decay.bag(model, (-0.38, 0.22, PAD_TOP))


def _fete(model: Model) -> None:
    """Neighbours on the forecourt, under bunting."""
    plot(model, (0.31, 0.19), (0.3, 0.54), palette.LAWN)
    for eave, (x, y) in (((-0.26, 0.07, 0.32), (-0.44, 0.44)), ((0.1, 0.07, 0.32), (0.44, 0.12))):
        model.beam((x, y, 0), (x, y, 0.33), 0.007, WHITE)
        bunting(model, eave, (x, y, 0.32))
    with model.placed((0.33, 0.34, 0)):
        model.cylinder((0, 0, 0), 0.006, 0.2, WHITE)
        model.cylinder((0, 0, 0.07), 0.055, 0.012, WHITE)
        for i in range(8):
            with model.placed(turn=i * math.tau / 8):
                gore = [(0, 0, 0.24), (0.11, -0.0456, 0.185), (0.11, 0.0456, 0.185)]
                model.polygon(gore, WHITE if i % 2 else palette.YELLOW)
    for at, colour in (
        ((-0.22, 0.3), palette.RED),
        ((-0.03, 0.23), SKY_BLUE),
        ((0.02, 0.39), palette.VIOLET),
    ):
        person(model, at, colour)
    flowerbed(model, (-0.38, 0.06), (0.14, 0.24), WARM)
    model.light((-0.07, 0.16, 0.22), 0.5)
    lamp(model, -0.2, 0.44)
