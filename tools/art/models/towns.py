"""Cities of tier 2: paved blocks of three to five storeys."""

import math

from art import palette
from art.model import Model
from art.models.architecture import Block, Glazing, awning, belfry, flat_roofed, house, spire, walls, windows
from art.models.parts import car, fountain, lamp, pad, plot, terminal
from art.models.trees import leafy_tree
from art.palette import AMBER, BRICK, COPPER, CREAM, CRIMSON, MINT, SALMON, SAND, SLATE, TERRACOTTA, WHITE


def old_town(model: Model) -> None:
    pad(model)
    flat_roofed(model, Block(-0.25, -0.25, 0.36, 0.36, 0.66), BRICK)
    terminal(model, (-0.2, -0.3, 0.66))
    house(model, Block(0.21, -0.29, 0.42, 0.27, 0.44), CREAM, TERRACOTTA, "x")
    house(model, Block(-0.29, 0.21, 0.27, 0.42, 0.37), SAND, CRIMSON, "y")
    house(model, Block(0.31, 0.04, 0.22, 0.26, 0.3), MINT, AMBER, "x")
    shop = Block(0, 0.29, 0.22, 0.24, 0.25)
    house(model, shop, SALMON, TERRACOTTA, "y")
    awning(model, shop, palette.RED)
    plot(model, (0.32, 0.34), (0.22, 0.2), palette.LAWN)
    leafy_tree(model, (0.33, 0.33, 0), 0.72)
    lamp(model, 0.17, 0.44)
    lamp(model, 0.44, 0.2)


def market_square(model: Model) -> None:
    pad(model)
    house(model, Block(-0.14, -0.3, 0.58, 0.27, 0.42), SAND, SLATE, "x")
    clock_tower = Block(-0.1, -0.19, 0.17, 0.17, 0.74)
    model.attach_wire(belfry(model, clock_tower, CREAM, COPPER, rise=0.2))
    windows(model, clock_tower.storey(0.04, 0.44), Glazing(bay=1, floor=0.14, width=0.3))
    for mirror in (False, True):
        with model.placed((-0.1, -0.19, 0.555), mirror=mirror):
            model.beam((0, 0, 0), (0, 0.09, 0), 0.05, palette.IRON, sides=16)
            model.beam((0, 0, 0), (0, 0.093, 0), 0.042, WHITE, sides=16)
            for x, z in ((0, 0.034), (0.022, -0.01)):
                model.beam((0, 0.093, 0), (x, 0.093, z), 0.004, palette.IRON)
    cafe = Block(0.32, -0.24, 0.24, 0.38, 0.35)
    house(model, cafe, SALMON, CRIMSON, "y")
    awning(model, cafe, palette.TEAL)
    house(model, Block(-0.32, 0.03, 0.25, 0.24, 0.42), CREAM, TERRACOTTA, "x")
    house(model, Block(-0.31, 0.31, 0.27, 0.24, 0.29), BRICK, AMBER, "x")
    fountain(model, 0.1, 0.12)
    for x, y, colour in ((0.02, 0.36, palette.RED), (0.2, 0.37, palette.YELLOW)):
        stall = Block(x, y, 0.09, 0.09, 0.1)
        model.box(stall.base, stall.size, WHITE)
        spire(model, stall, 0.05, colour)
    leafy_tree(model, (0.37, 0.16, 0), 0.72, palette.LEAF_GOLD)
    lamp(model, 0.38, 0.38)
    lamp(model, -0.08, 0.2)


def terraces(model: Model) -> None:
    pad(model)
    plot(model, (0, 0.04), (0.93, 0.16), palette.ASPHALT)
    for x in (-0.1, 0.06, 0.22, 0.38):
        plot(model, (x, 0.04), (0.07, 0.012), WHITE, height=0.029)
    house(model, Block(-0.31, -0.28, 0.27, 0.33, 0.62), MINT, SLATE, "y")
    house(model, Block(-0.02, -0.28, 0.27, 0.33, 0.5), SAND, TERRACOTTA, "y")
    grocer = Block(0.28, -0.28, 0.27, 0.33, 0.42)
    house(model, grocer, BRICK, SLATE, "y")
    awning(model, grocer, palette.YELLOW)
    terminal(model, (-0.31, -0.25, 0.74))
    flat_roofed(model, Block(-0.3, 0.3, 0.28, 0.26, 0.36), SALMON)
    bakery = Block(0, 0.29, 0.24, 0.22, 0.18)
    house(model, bakery, CREAM, CRIMSON, "x")
    awning(model, bakery, palette.BLUE)
    car(model, (0.33, 0.07), palette.RED)
    plot(model, (0.31, 0.31), (0.24, 0.24), palette.LAWN)
    leafy_tree(model, (0.3, 0.36, 0), 0.62, palette.BLOSSOM)
    lamp(model, 0.44, 0.16)
    lamp(model, 0.17, 0.44)


def cathedral_town(model: Model) -> None:
    pad(model)
    crossing = Block(-0.23, -0.23, 0.38, 0.38, 0.42)
    walls(model, crossing, CREAM, Glazing(bay=0.095, floor=0.2, width=0.36, height=0.6), SAND)
    model.cylinder(crossing.top, 0.155, 0.12, CREAM)
    model.cylinder((-0.23, -0.23, 0.53), 0.168, 0.02, WHITE)
    model.ball((-0.23, -0.23, 0.56), 0.155, COPPER)
    model.attach_wire(belfry(model, Block(-0.23, -0.23, 0.05, 0.05, 0.12, 0.68), CREAM, COPPER, rise=0.08))
    flat_roofed(model, Block(0.27, -0.29, 0.32, 0.3, 0.54), SAND, roof="#B5806A")
    house(model, Block(-0.23, 0.1, 0.26, 0.28, 0.3), CREAM, COPPER, "y")
    house(model, Block(-0.27, 0.36, 0.34, 0.17, 0.2), SALMON, TERRACOTTA, "x")
    shop = Block(0.28, 0.06, 0.24, 0.28, 0.28)
    house(model, shop, BRICK, CRIMSON, "y")
    awning(model, shop, palette.ORANGE, "x")
    plot(model, (0.03, 0), (0.13, 0.93), palette.ASPHALT)
    car(model, (0.03, 0.34), palette.YELLOW, math.pi / 2)
    leafy_tree(model, (0.33, 0.35, 0), 0.66, palette.LEAF_GREENS[1])
    lamp(model, 0.15, 0.42)
    lamp(model, 0.44, 0.26)
