"""Cities of tier 1: a few cottages round a landmark."""

from art import palette
from art.mesh import circle
from art.model import Model
from art.models.architecture import Block, belfry, gable, house
from art.models.parts import fence, fountain, lamp, patch, plot, terminal
from art.models.trees import leafy_tree, pine_tree
from art.palette import AMBER, CREAM, CRIMSON, GRAVEL, MINT, SALMON, SAND, SLATE, TERRACOTTA, WHITE

GARDEN = 0.016  # just above the patch


def church_village(model: Model) -> None:
    patch(model, GRAVEL)
    house(model, Block(-0.28, -0.26, 0.22, 0.36, 0.21), CREAM, CRIMSON, "y")
    model.attach_wire(belfry(model, Block(-0.28, -0.02, 0.14, 0.14, 0.46), CREAM, SLATE, rise=0.22))
    house(model, Block(0.19, -0.31, 0.34, 0.23, 0.25), SAND, TERRACOTTA, "x")
    house(model, Block(0.33, 0.17, 0.21, 0.28, 0.16), CREAM, CRIMSON, "y")
    house(model, Block(-0.18, 0.33, 0.3, 0.21, 0.16), SALMON, AMBER, "x")
    leafy_tree(model, (-0.38, 0.16, 0), 0.72)
    leafy_tree(model, (0.38, -0.08, 0), 0.66, palette.LEAF_GOLD)
    fountain(model, 0.02, 0.03)
    lamp(model, 0.12, 0.34)
    lamp(model, 0.1, -0.1)


def farm(model: Model) -> None:
    patch(model, GRAVEL)
    barn = Block(0.2, -0.26, 0.32, 0.36, 0.23)
    model.box(barn.base, barn.size, CRIMSON)
    gable(model, barn, CRIMSON, "#6B7385", "y")
    model.box((0.2, -0.08, 0), (0.16, 0.006, 0.17), WHITE)
    model.box((0.2, -0.08, 0), (0.125, 0.01, 0.15), "#8E3530")
    model.box((0.2, -0.08, 0.24), (0.05, 0.008, 0.055), WHITE, glow=palette.WINDOW_LIGHTS[0])
    model.cylinder((-0.1, -0.35, 0), 0.095, 0.46, palette.CONCRETE)
    model.ball((-0.1, -0.35, 0.46), 0.098, palette.STEEL)
    terminal(model, (-0.1, -0.35, 0.54), 0.08)
    house(model, Block(-0.31, -0.03, 0.25, 0.32, 0.26), CREAM, TERRACOTTA, "y")
    house(model, Block(-0.2, 0.34, 0.3, 0.2, 0.15), SAND, SLATE, "x")
    house(model, Block(0.36, 0.1, 0.17, 0.17, 0.13), CREAM, AMBER, "x")
    plot(model, (0.23, 0.34), (0.34, 0.18), "#A67C50", GARDEN)
    for y in (0.29, 0.37):
        for i in range(5):
            model.lump((0.1 + i * 0.065, y, 0.035), 0.032, "#F3CB58", sides=6)
    fence(model, (0.05, 0.44), (0.41, 0.44))
    leafy_tree(model, (-0.34, -0.34, 0), 1)
    lamp(model, 0.02, 0.17)


def mill_village(model: Model) -> None:
    patch(model, GRAVEL)
    _windmill(model, -0.22, -0.24)
    house(model, Block(0.29, -0.27, 0.24, 0.32, 0.24), SALMON, CRIMSON, "y")
    house(model, Block(-0.28, 0.31, 0.32, 0.22, 0.17), SAND, TERRACOTTA, "x")
    house(model, Block(0.27, 0.14, 0.3, 0.2, 0.15), CREAM, AMBER, "x")
    plot(model, (0.2, 0.36), (0.42, 0.15), palette.LAWN, GARDEN)
    fence(model, (0, 0.44), (0.41, 0.44))
    leafy_tree(model, (0.06, 0.35, 0), 0.62, palette.BLOSSOM)
    pine_tree(model, (0.06, -0.37, 0), 0.8)
    lamp(model, -0.04, 0.1)
    lamp(model, 0.43, 0.3)


def pond_village(model: Model) -> None:
    patch(model, GRAVEL)
    inn = Block(-0.2, -0.3, 0.46, 0.26, 0.3)
    house(model, inn, CREAM, SLATE, "x")
    house(model, Block(-0.3, -0.1, 0.2, 0.2, 0.26), CREAM, SLATE, "y")
    terminal(model, (-0.25, -0.3, 0.42))
    house(model, Block(0.31, -0.24, 0.23, 0.3, 0.19), SAND, CRIMSON, "y")
    house(model, Block(-0.27, 0.3, 0.22, 0.28, 0.17), MINT, TERRACOTTA, "y")
    model.cylinder((0.2, 0.22, 0), 0.235, GARDEN, palette.LAWN)
    model.cylinder((0.19, 0.23, 0), 0.15, GARDEN + 0.002, palette.SHALLOWS)
    model.cylinder((0.19, 0.23, 0), 0.125, GARDEN + 0.004, palette.WATER)
    model.box((0.17, 0.11, 0), (0.06, 0.14, 0.035), "#B98354")
    leafy_tree(model, (0.36, 0.05, 0), 0.75, palette.LEAF_GREENS[1])
    pine_tree(model, (-0.04, 0.38, 0), 0.68)
    lamp(model, 0.02, 0.02)
    lamp(model, 0.4, 0.36)


def _windmill(model: Model, x: float, y: float) -> None:
    with model.placed((x, y, 0)):
        model.lathe((0, 0, 0), [(0.15, 0), (0.095, 0.42)], CREAM)
        model.lathe((0, 0, 0.42), [(0.115, 0), (0.08, 0.07), (0, 0.14)], TERRACOTTA)
        model.box((0.02, 0.135, 0), (0.055, 0.03, 0.1), palette.TIMBER)
        model.box((0.115, 0.02, 0.17), (0.03, 0.04, 0.055), palette.GLASS, glow=palette.WINDOW_LIGHTS[0])
        model.attach_wire((0, 0, 0.56))
        model.beam((0, 0, 0.44), (0, 0.17, 0.44), 0.014, palette.TIMBER)
        for cos, sin in circle(4, 0.75):
            sail = [
                (cos * along - sin * aside, 0.16, 0.44 + sin * along + cos * aside)
                for along, aside in ((0.07, 0), (0.29, 0), (0.29, 0.07), (0.07, 0.06))
            ]
            model.polygon(sail, "#D9B583")
            model.beam((0, 0.16, 0.44), sail[1], 0.007, palette.TIMBER)
