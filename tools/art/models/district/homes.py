"""Groups of low houses and shops, each both run-down and done up."""

from typing import NamedTuple

from art import palette
from art.model import Model
from art.models.architecture import Axis, Block, awning, house, on_wall
from art.models.district import decay
from art.models.district.furniture import door, glazing
from art.models.district.planting import CHERRY, COOL, WARM, flowerbed, park_tree
from art.models.district.weather import grime
from art.models.parts import PAD_TOP, lamp, pad, plot
from art.palette import AMBER, BRICK, CREAM, CRIMSON, MINT, SALMON, SAND, SLATE, TERRACOTTA, Colour, mix
from art.space import Spot

UNPAINTED = "#C4C4C6"
OLD_TILES = "#85828A"


class Home(NamedTuple):
    block: Block
    wall: Colour
    roof: Colour
    ridge: Axis
    blind: Colour | None = None  # a shop's


class Street(NamedTuple):
    homes: tuple[Home, ...]
    yard: Spot
    tree: Colour
    bed: Spot


STREETS = (
    Street(
        (
            Home(Block(-0.25, -0.25, 0.36, 0.36, 0.46), CREAM, TERRACOTTA, "y"),
            Home(Block(0.22, -0.26, 0.42, 0.3, 0.3), SAND, SLATE, "x", palette.RED),
            Home(Block(-0.26, 0.21, 0.32, 0.32, 0.22), SALMON, CRIMSON, "x"),
        ),
        (0.28, 0.24), palette.LEAF_GREENS[0], (0.04, 0.36),
    ),
    Street(
        (
            Home(Block(-0.3, -0.18, 0.28, 0.46, 0.36), MINT, SLATE, "y", palette.ORANGE),
            Home(Block(0, -0.18, 0.28, 0.46, 0.46), SALMON, TERRACOTTA, "y"),
            Home(Block(0.3, -0.18, 0.28, 0.46, 0.32), "#FBE08A", AMBER, "y", palette.TEAL),
        ),
        (0.3, 0.31), CHERRY, (-0.26, 0.36),
    ),
    Street(
        (
            Home(Block(-0.17, -0.28, 0.52, 0.3, 0.36), BRICK, SLATE, "x"),
            Home(Block(0.29, -0.04, 0.28, 0.4, 0.24), CREAM, AMBER, "y", palette.BLUE),
            Home(Block(-0.29, 0.22, 0.28, 0.32, 0.2), "#BFDDF2", TERRACOTTA, "y"),
        ),
        (0.05, 0.29), palette.LEAF_GOLD, (0.33, 0.37),
    ),
    Street(
        (
            Home(Block(-0.27, -0.2, 0.32, 0.46, 0.34), SAND, CRIMSON, "y", palette.GREEN),
            Home(Block(0.21, -0.29, 0.38, 0.28, 0.36), "#F8CFD8", palette.COPPER, "x"),
            Home(Block(0.26, 0.22, 0.32, 0.28, 0.2), CREAM, TERRACOTTA, "x", palette.PINK),
        ),
        (-0.29, 0.3), palette.LEAF_GREENS[1], (-0.03, 0.37),
    ),
)  # fmt: skip


def tidy(model: Model, variant: int) -> None:
    street = STREETS[variant]
    pad(model)
    for block, wall, roof, ridge, blind in street.homes:
        house(model, block, wall, roof, ridge, glazing(True, floor=0.13))
        if blind:
            with model.placed((0, 0, 0.04)):
                awning(model, block, blind)
        else:
            with on_wall(model, block):
                door(model, 0, (0.06, 0.12), roof, kept=True)
    plot(model, street.yard, (0.3, 0.3), palette.LAWN)
    park_tree(model, (*street.yard, 0), 0.95, street.tree)
    flowerbed(model, street.bed, (0.18, 0.13), (WARM, COOL)[variant % 2])
    lamp(model, 0.44, 0.44)


def shabby(model: Model, variant: int) -> None:
    street = STREETS[variant]
    with model.painted(grime):
        pad(model, "#C4BAA8")
        for i, (block, wall, roof, ridge, _) in enumerate(street.homes):
            style = glazing(False, floor=0.13)
            house(model, block, mix(wall, UNPAINTED, 0.55), mix(roof, OLD_TILES, 0.45), ridge, style)
            (decay.roof_patch if (i + variant) % 2 else decay.roof_hole)(model, block, ridge, 0.04)
            with on_wall(model, block):
                door(model, 0, (0.06, 0.12), roof, kept=False)
        plot(model, street.yard, (0.3, 0.3), palette.DIRT)
        decay.dead_tree(model, street.yard, 0.9)
        decay.crack(model, (0.06, 0.12))
        decay.bag(model, (*street.bed, PAD_TOP))
        decay.weeds(model, (0.42, 0.42), (-0.42, 0.43))
