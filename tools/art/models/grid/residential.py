"""Cities of homes only: terraces, then blocks of flats, among gardens. Variant 1 is mirrored."""

import numpy as np

from art import palette
from art.model import Model
from art.models.architecture import COTTAGE, Block, hip, house, on_wall, walls
from art.models.parts import fence, lamp, pad, plot, terminal
from art.models.trees import leafy_tree
from art.palette import AMBER, CREAM, CRIMSON, MINT, SALMON, SAND, TERRACOTTA, WHITE, Colour

HOME_WINDOWS = COTTAGE._replace(width=0.52, lit=0.88)
# For each variant, the walls and the roof.
COLOURS = (((CREAM, SALMON, SAND, MINT), TERRACOTTA), ((SAND, MINT, "#F5C2C8", CREAM), CRIMSON))
HEDGE = "#4F9A4C"


def residential_city(model: Model, tier: int, variant: int) -> None:
    paints, roof = COLOURS[variant]
    pad(model)
    plot(model, (0, 0), (0.9, 0.9), palette.LAWN, 0.024)
    with model.placed(mirror=variant == 1):
        plot(model, (0, 0.06), (0.94, 0.09), palette.GRAVEL)
        plot(model, (0.14, 0.28), (0.07, 0.38), palette.GRAVEL)
        if tier == 1:
            _terrace(model, Block(0, -0.3, 0.84, 0.24, 0.25), paints, roof)
            terminal(model, (-0.12, -0.3, 0.36))
            for x in np.linspace(-0.42, 0.42, 5):
                model.box((x, -0.09, 0), (0.025, 0.18, 0.06), HEDGE)
        elif tier == 2:
            _flats(model, Block(-0.22, -0.26, 0.42, 0.34, 0.66), paints[0], roof, AMBER, wired=True)
            _flats(model, Block(0.24, -0.24, 0.34, 0.32, 0.46), paints[1], roof, WHITE)
        else:
            _flats(model, Block(-0.25, -0.27, 0.36, 0.32, 1.28), paints[0], roof, AMBER, wired=True)
            _flats(model, Block(0.24, -0.24, 0.34, 0.32, 0.96), paints[1], roof, WHITE)
        if tier < 3:
            _terrace(model, Block(-0.18, 0.27, 0.51, 0.2, 0.07 + 0.09 * tier), paints[:0:-1], AMBER)
            fence(model, (-0.44, 0.45), (0.08, 0.45))
        else:
            _flats(model, Block(-0.22, 0.25, 0.42, 0.28, 0.56), paints[2], roof, palette.TEAL)
        _garden(model, variant)
        lamp(model, 0.2, 0.14)


def _terrace(model: Model, row: Block, paints: tuple[Colour, ...], roof: Colour) -> None:
    """A row along x, with a house in each colour."""
    width = row.width / len(paints)
    for i, paint in enumerate(paints):
        home = row._replace(x=row.x + width * (i + 0.5) - row.width / 2, width=width)
        home = home._replace(height=row.height + 0.02 * (i % 2))
        house(model, home, paint, palette.shade(roof, 1 - 0.08 * (i % 2)), "x", HOME_WINDOWS)
        with on_wall(model, home):
            model.box((0, 0, 0), (0.036, 0.014, 0.095), (palette.BLUE, palette.RED, palette.TEAL)[i % 3])


def _flats(
    model: Model, block: Block, wall: Colour, roof: Colour, rails: Colour, wired: bool = False
) -> None:
    """A block with a tiled roof, and a balcony on each floor of both walls."""
    walls(model, block, wall, HOME_WINDOWS)
    hip(model, block, roof, 0.11)
    floors = round((block.height - 0.045) / HOME_WINDOWS.floor)
    for facing, length in (("y", block.width), ("x", block.depth)):
        with on_wall(model, block, facing):
            for z in np.linspace(0.03, block.height - 0.015, floors + 1)[1:-1]:
                model.box((0, 0.02, z - 0.004), (length * 0.5, 0.04, 0.008), WHITE)
                model.box((0, 0.04, z), (length * 0.5, 0.006, 0.028), rails)
                if model.random.random() < 0.5:
                    pot = model.random.uniform(-0.2, 0.2) * length, 0.028, z + 0.034
                    model.lump(pot, 0.017, model.random.choice(palette.LEAF_GREENS), sides=5)
    if wired:
        terminal(model, (block.x, block.y, block.height + 0.09), 0.1)


def _garden(model: Model, variant: int) -> None:
    leafy_tree(model, (0.37, 0.2, 0), 0.74, (palette.BLOSSOM, palette.LEAF_GOLD)[variant])
    leafy_tree(model, (0.25, 0.38, 0), 0.55, palette.LEAF_GREENS[2])
    plot(model, (0.38, 0.38), (0.13, 0.13), "#A67C50")
    for x, y in model.scatter(8, 0.05, 0.035):
        petals = model.random.choice((WHITE, palette.YELLOW, palette.PINK))
        model.lump((0.38 + x, 0.38 + y, 0.038), 0.017, petals, sides=5)
