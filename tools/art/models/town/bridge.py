"""A tile of road bridge along x, without its deck: the game draws the road at ground level."""

from itertools import pairwise

import numpy as np

from art import palette
from art.mesh import circle
from art.model import Model
from art.models.parts import lamp
from art.palette import WHITE, shade

STONE = "#E2D3B8"
EDGE = 0.47  # where a road's kerb ends
DROP = 0.2  # from the deck to the foot of a pier


def bridge(model: Model) -> None:
    for y in (-EDGE + 0.012, EDGE - 0.012):
        model.box((0, y, 0), (1, 0.036, 0.014), STONE)
        model.box((0, y, 0.046), (1, 0.026, 0.012), palette.RED)
        for x in np.linspace(-0.4375, 0.4375, 8):
            model.box((x, y, 0), (0.014, 0.014, 0.046), WHITE)
        model.box((0, y, 0), (0.07, 0.05, 0.075), STONE, WHITE)
    # Only the far side has a lamp, so that nothing tall stands in front of the traffic.
    with model.placed((0, -EDGE + 0.012, 0.06), scale=1.35):
        lamp(model, 0, 0)
    model.light((0, -0.1, 0.2), 0.5)
    _arch(model)


def _arch(model: Model) -> None:
    """The near side: an arch between two piers. The road would hide anything behind it."""
    y = EDGE + 0.006
    for (x0, z0), (x1, z1) in pairwise(circle(32)[:17] * (0.45, 0.155) - (0, DROP)):
        model.polygon([(x0, y, 0), (x1, y, 0), (x1, y, z1), (x0, y, z0)], STONE)
        model.polygon([(x0, y, z0), (x1, y, z1), (x1, y, -DROP), (x0, y, -DROP)], "#1F6390")
    # Neighbours' piers coincide, so the tiles may be drawn in any order.
    for x in (-0.5, 0.5):
        model.box((x, y + 0.02, -DROP), (0.11, 0.04, DROP), shade(STONE, 0.94), WHITE)
        model.box((x, y + 0.03, -DROP - 0.01), (0.15, 0.06, 0.04), palette.STONE)
