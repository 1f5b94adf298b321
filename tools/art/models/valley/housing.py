"""Homes: a few large houses on a lawn. Their roofs are all warm, so that a suburb shows from afar."""

from art import palette
from art.model import Model
from art.models.architecture import Axis, Block, band, gable, hip, on_wall, walls
from art.models.district.furniture import door, glazing
from art.models.district.planting import CHERRY, WARM, flowerbed, hedge, park_tree
from art.models.parts import PAD_TOP, car, fence, lamp, pad, plot, terminal
from art.models.trees import pine_tree
from art.models.valley.fittings import parasol
from art.palette import AMBER, BLUE, CREAM, CRIMSON, GRAVEL, RED, TEAL, TERRACOTTA, WHITE, YELLOW, Colour

GREEN = "#A6D662"
PATH = PAD_TOP + 0.008  # just above the lawn
SASHES = glazing(True, bay=0.115, floor=0.14)._replace(width=0.46, lit=0.8)

NAVY, CORAL, CLAY = "#4A74B4", "#EE7A4A", "#BC5A40"


def villa(model: Model) -> None:
    _garden(model)
    _house(model, Block(-0.13, -0.17, 0.52, 0.4, 0.32), WHITE, CRIMSON, NAVY)
    garage = Block(0.26, -0.13, 0.26, 0.3, 0.17)
    model.box(garage.base, garage.size, WHITE)
    hip(model, garage, CRIMSON, 0.09)
    with on_wall(model, garage):
        door(model, 0, (0.16, 0.13), palette.PLANK, kept=True)
    plot(model, (0.26, 0.23), (0.2, 0.42), GRAVEL, PATH)
    plot(model, (-0.13, 0.23), (0.08, 0.42), GRAVEL, PATH)
    car(model, (0.26, 0.25), RED, turn=1.57)
    park_tree(model, (-0.32, 0.26, 0), 0.9, CHERRY)
    flowerbed(model, (0.03, 0.3), (0.13, 0.2), WARM)
    fence(model, (-0.44, 0.44), (-0.19, 0.44))
    hedge(model, (0.42, 0.08), (0.42, 0.4))
    terminal(model, (-0.16, -0.17, 0.48), 0.1)
    lamp(model, 0.13, 0.43)


def cottages(model: Model) -> None:
    _garden(model)
    _house(model, Block(0.2, -0.22, 0.38, 0.32, 0.29), "#FFE08A", CORAL, TEAL, "x")
    _house(model, Block(-0.23, 0.1, 0.32, 0.38, 0.19), CREAM, TERRACOTTA, RED, "y")
    plot(model, (0.2, 0.19), (0.08, 0.5), GRAVEL, PATH)
    plot(model, (-0.23, 0.36), (0.08, 0.16), GRAVEL, PATH)
    park_tree(model, (-0.27, -0.29, 0), 1.25)
    flowerbed(model, (0.35, 0.2), (0.13, 0.26), WARM)
    hedge(model, (0.04, 0.12), (0.04, 0.4))
    fence(model, (0.26, 0.44), (0.44, 0.44))
    fence(model, (0.44, 0), (0.44, 0.44))
    terminal(model, (0.1, -0.22, 0.45), 0.1)
    lamp(model, 0.13, 0.43)


def terrace(model: Model) -> None:
    _garden(model)
    for x, height, wall, paint in (
        (-0.28, 0.34, "#FFB3B8", NAVY),
        (0, 0.41, "#FFE08A", RED),
        (0.28, 0.31, CREAM, YELLOW),
    ):
        _house(model, Block(x, -0.14, 0.275, 0.46, height), wall, CLAY, paint, "y")
        plot(model, (x, 0.26), (0.075, 0.36), GRAVEL, PATH)
    for x in (-0.14, 0.14):
        hedge(model, (x, 0.16), (x, 0.39))
    fence(model, (0.44, 0.1), (0.44, 0.44))
    park_tree(model, (-0.39, 0.34, 0), 0.58, palette.LEAF_GOLD)
    terminal(model, (0, -0.28, 0.55), 0.1)
    lamp(model, 0.37, 0.43)


def bungalow(model: Model) -> None:
    _garden(model)
    _house(model, Block(0, -0.24, 0.76, 0.32, 0.18), CREAM, AMBER, BLUE, entrance=0.1)
    _house(model, Block(-0.235, 0.02, 0.29, 0.44, 0.18), CREAM, AMBER, BLUE)
    plot(model, (0.19, 0.16), (0.46, 0.46), palette.CONCRETE, PATH)
    plot(model, (0.19, 0.24), (0.34, 0.22), palette.SHALLOWS, PATH + 0.002)
    plot(model, (0.19, 0.24), (0.3, 0.18), palette.WATER, PATH + 0.004)
    plot(model, (-0.235, 0.34), (0.08, 0.2), GRAVEL, PATH)
    parasol(model, (0.34, 0.04), YELLOW)
    pine_tree(model, (-0.38, 0.36, 0), 0.7)
    fence(model, (-0.12, 0.44), (0.44, 0.44))
    fence(model, (0.44, -0.06), (0.44, 0.44))
    terminal(model, (-0.2, -0.24, 0.32), 0.1)
    lamp(model, -0.06, 0.38)


def townhouse(model: Model) -> None:
    _garden(model)
    _house(model, Block(-0.2, -0.15, 0.38, 0.46, 0.45), "#FFE2C0", TERRACOTTA, NAVY, "y")
    wing = Block(0.17, -0.19, 0.38, 0.34, 0.29)
    _house(model, wing, CREAM, TERRACOTTA, RED, "x")
    plot(model, (-0.2, 0.26), (0.09, 0.36), GRAVEL, PATH)
    plot(model, (0.01, 0.16), (0.4, 0.08), GRAVEL, PATH)
    plot(model, (0.17, 0.06), (0.08, 0.16), GRAVEL, PATH)
    park_tree(model, (0.33, 0.27, 0), 0.85, palette.LEAF_ORANGE)
    flowerbed(model, (-0.36, 0.28), (0.13, 0.24), WARM)
    hedge(model, (-0.08, 0.41), (0.2, 0.41))
    terminal(model, (-0.2, -0.28, 0.63), 0.1)
    lamp(model, -0.12, 0.3)


def _garden(model: Model) -> None:
    pad(model, "#EAE2CE")
    plot(model, (0, 0), (0.89, 0.89), GREEN)


def _house(
    model: Model,
    block: Block,
    wall: Colour,
    roof: Colour,
    paint: Colour,
    ridge: Axis | None = None,
    entrance: float = 0,
) -> None:
    """A house, with a hipped roof unless it is given a ridge. `paint` is for the front door."""
    walls(model, block, wall, SASHES)
    band(model, block, 0, 0.042, "#B5A692")
    if ridge:
        rise = gable(model, block, wall, roof, ridge, pitch=0.5)
    else:
        rise = 0.46 * min(block.width, block.depth)
        hip(model, block, roof, rise)
    x, y, z = block.top
    model.box((x + block.width * 0.2, y - 0.05, z), (0.05, 0.05, rise + 0.045), palette.BRICK, "#5A4A48")
    with on_wall(model, block):
        door(model, entrance, (0.06, 0.125), paint, kept=True)
        model.box((entrance, 0.025, 0.142), (0.12, 0.06, 0.014), roof)
        if ridge == "y":
            model.box(
                (0, 0, block.height + 0.015), (0.045, 0.008, 0.055), SASHES.glass, glow=palette.LAMPLIGHT
            )
