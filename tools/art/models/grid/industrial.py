"""Cities whose load is industry: saw-tooth halls, stacks and workers' cottages. Variant 1 is mirrored."""

import math

from art import palette
from art.model import Model
from art.models.architecture import Block, Glazing, band, house, sawtooth, walls
from art.models.parts import PAD_TOP, beacon, lamp, pad, tank, terminal
from art.models.trees import leafy_tree
from art.models.valley.goods import container, crates
from art.palette import CREAM, CRIMSON, IRON, RUST, SAND, STEEL, TERRACOTTA, YELLOW, Colour, shade
from art.space import Spot

MILL_WINDOWS = Glazing(bay=0.075, floor=0.115, width=0.62, height=0.6, lit=0.9)
# For each variant, the walls of the mill, the walls of the halls and their roofs.
COLOURS = (("#EBC064", "#93A6BD", "#5C6F94"), ("#9DB0C8", "#EBC064", "#66708A"))
# For each tier, the x, y and height of each stack.
STACKS = {
    1: ((0.3, -0.36, 0.62),),
    2: ((0.12, -0.39, 0.92), (0.33, -0.39, 0.8)),
    3: ((-0.39, -0.02, 1.3), (-0.39, 0.14, 1.12), (0.05, -0.39, 1.42)),
}


def industrial_city(model: Model, tier: int, variant: int) -> None:
    mill, wall, roof = COLOURS[variant]
    pad(model, "#ABA8AC")
    with model.placed(mirror=variant == 1):
        for x, y, height in STACKS[tier]:
            _stack(model, (x, y), 0.034 + 0.005 * tier, height)
        if tier == 1:
            _hall(model, Block(-0.13, -0.21, 0.6, 0.44, 0.26), mill, roof, 3)
            terminal(model, (-0.3, -0.36, 0.3), 0.16)
            tank(model, (0.33, -0.13), 0.09, 0.2, palette.SLATE)
            crates(model, (0.06, 0.12), 0.06)
            house(model, Block(0.33, 0.2, 0.19, 0.26, 0.15), CREAM, CRIMSON, "y")
        elif tier == 2:
            _mill(model, Block(-0.22, -0.26, 0.44, 0.36, 0.6), mill)
            _hall(model, Block(0.21, -0.05, 0.46, 0.44, 0.26), wall, roof, 3)
            tank(model, (-0.32, 0.07), 0.11, 0.38, palette.SLATE)
            container(model, (0.29, 0.3, PAD_TOP), palette.RED)
        else:
            _mill(model, Block(-0.23, -0.27, 0.42, 0.34, 0.98), mill)
            _furnace(model, (0.3, -0.3))
            _hall(model, Block(-0.11, 0.06, 0.42, 0.3, 0.52), wall, roof, 3)
            _hall(model, Block(0.28, 0.17, 0.34, 0.52, 0.26), mill, roof, 2)
        for x, colour in ((-0.33, SAND), (-0.1, palette.SALMON)):
            house(model, Block(x, 0.35, 0.2, 0.18, 0.13 + 0.03 * tier), colour, TERRACOTTA, "x")
        if tier < 3:
            leafy_tree(model, (0.08, 0.38, 0), 0.5)
        lamp(model, *((0.2, 0.36), (0.07, 0.24), (0.06, 0.42))[tier - 1])


def _hall(model: Model, block: Block, wall: Colour, roof: Colour, teeth: int) -> None:
    walls(model, block, wall, MILL_WINDOWS)
    band(model, block, 0, 0.04, shade(wall, 0.72))
    sawtooth(model, block, wall, roof, teeth, rise=0.1, glow=shade(palette.LAMPLIGHT, 0.8))
    for tooth in range(1, teeth + 1):
        x, z = block.x + block.width * (tooth / teeth - 0.5), block.height + 0.1
        model.beam((x, block.y - block.depth / 2, z), (x, block.y + block.depth / 2, z), 0.006, palette.WHITE)


def _mill(model: Model, block: Block, wall: Colour) -> None:
    """A factory of many floors, with the city's wire on its roof."""
    _hall(model, block, wall, "#5C6F94", 3)
    terminal(model, (block.x, block.y - 0.08, block.height), 0.22)


def _stack(model: Model, at: Spot, radius: float, height: float) -> None:
    """A plain brick stack, since stripes mean a power plant."""
    model.lathe((*at, 0), [(radius * 1.45, 0), (radius, height)], "#A85F48")
    model.cylinder((*at, height - 0.09), radius * 1.18, 0.014, CREAM)
    model.cylinder((*at, height - 0.02), radius * 1.25, 0.03, "#4A4650")
    model.cylinder((*at, height), radius * 0.85, 0.012, palette.SOOT)
    model.mark("smoke", (*at, height + 0.012), radius)


def _furnace(model: Model, at: Spot) -> None:
    """A blast furnace, with a glowing belt."""
    with model.placed((*at, 0), turn=math.pi / 2):
        model.lathe((0, 0, 0), [(0.12, 0), (0.135, 0.42), (0.125, 0.52), (0.075, 0.8), (0, 0.84)], STEEL)
        model.lathe((0, 0, 0.44), [(0.137, 0), (0.133, 0.045)], palette.ORANGE, glow="#FF8A30")
        for z, radius in ((0.54, 0.145), (0.7, 0.115)):
            model.cylinder((0, 0, z), radius, 0.014, YELLOW, IRON)
        model.pipe([(0, 0, 0.8), (0, 0, 0.93), (0.17, 0, 0.8), (0.17, 0, 0)], 0.026, RUST)
        beacon(model, (0, 0, 0.965))
