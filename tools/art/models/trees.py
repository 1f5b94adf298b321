"""Trees, singly and by the tile."""

from collections.abc import Sequence

from art import palette
from art.model import Model
from art.palette import Colour, shade
from art.space import Point


def leafy_tree(model: Model, at: Point, size: float, colour: Colour = palette.LEAF_GREENS[0]) -> None:
    with model.placed(at, scale=size, turn=model.random.uniform(-1.2, 1.2)):
        model.cylinder((0, 0, 0), 0.017, 0.13, palette.TIMBER)
        model.lump((0, 0, 0.215), 0.115, colour, stretch=1.1)
        model.lump((0.05, 0.06, 0.155), 0.07, shade(colour, 1.07), sides=6)


def pine_tree(model: Model, at: Point, size: float, colour: Colour = palette.PINE_GREENS[0]) -> None:
    with model.placed(at, scale=size):
        model.cylinder((0, 0, 0), 0.016, 0.08, shade(palette.TIMBER, 0.9))
        for level in range(3):
            cone = [(0, 0), (0.125 - 0.03 * level, 0), (0, 0.2)]
            model.rough_lathe((0, 0, 0.06 + 0.1 * level), cone, shade(colour, 1 + 0.08 * level), 7, 0.004)


def lone_tree(model: Model, variant: int) -> None:
    plant, size, colour = (
        (leafy_tree, 0.9, palette.LEAF_GREENS[0]),
        (leafy_tree, 0.8, palette.LEAF_GREENS[1]),
        (pine_tree, 0.85, palette.PINE_GREENS[2]),
        (leafy_tree, 0.85, palette.LEAF_GOLD),
    )[variant]
    plant(model, (0, 0, 0), size, colour)


def pines(model: Model) -> None:
    _wood(model, model.random.choices(palette.PINE_GREENS, k=8))


def grove(model: Model) -> None:
    odd_one = model.random.choice((palette.PINE_GREENS[0], palette.LEAF_GREENS[0]))
    _wood(model, [*model.random.choices(palette.LEAF_GREENS, k=7), odd_one])


def autumn(model: Model) -> None:
    turning = (palette.LEAF_GOLD, palette.LEAF_ORANGE)
    _wood(model, [*palette.LEAF_GREENS, *turning, *model.random.choices(turning, k=2), "#B9C242"])


def _wood(model: Model, colours: Sequence[Colour]) -> None:
    """A tree of each colour. Crowns cross the tile's edge, which hides the grid in a forest."""
    for (x, y), colour in zip(model.scatter(len(colours), 0.44, 0.31), colours, strict=True):
        plant = pine_tree if colour in palette.PINE_GREENS else leafy_tree
        plant(model, (x, y, 0), model.random.uniform(0.9, 1.45), colour)
