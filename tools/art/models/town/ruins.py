"""Burnt-out buildings: roofless walls, blackened toward the top. They have no lights."""

import numpy as np

from art import palette
from art.model import Model
from art.models.architecture import Block
from art.models.district.decay import dead_tree
from art.models.parts import PAD_TOP, pad, plot
from art.models.valley.goods import heap
from art.palette import Colour, rgb, shade
from art.space import Array

CHARCOAL, ASH = "#35313A", "#6A656B"
COURSE = 0.045  # the height of a row of masonry


def ruin(model: Model, variant: int) -> None:
    shell, wall = (
        (Block(-0.06, -0.08, 0.66, 0.56, 0.42), "#E3CDB0"),
        (Block(-0.03, -0.05, 0.76, 0.7, 0.66), palette.BRICK),
    )[variant]
    pad(model, "#9A9184")
    plot(model, shell[:2], (shell.width + 0.06, shell.depth + 0.06), "#524E55")
    with model.placed(shell.base):
        with model.painted(_scorched):
            for mirror, length, span in ((False, shell.width, shell.depth), (True, shell.depth, shell.width)):
                with model.placed(mirror=mirror):
                    _wall(model, length, -span / 2, (shell.height, shell.height * 0.7), wall)
                    _wall(model, length, span / 2, (shell.height * 0.7, 0.08), wall)
            model.box((-0.1, -shell.depth / 2, 0), (0.1, 0.08, shell.height + 0.14), palette.BRICK, CHARCOAL)
        for x in np.linspace(-0.35, 0.35, 4) * shell.width:
            foot = x + model.random.uniform(-0.1, 0.1), model.random.uniform(0, 0.2), 0.04
            model.beam((x, -shell.depth / 2, shell.height * 0.72), foot, 0.012, CHARCOAL)
        for x, y in model.scatter(5, 0.17, 0.14):
            heap(model, (x, y, PAD_TOP), model.random.uniform(0.07, 0.11), ASH)
    for x, y in model.scatter(34, 0.41, 0.1):
        with model.placed((x, y, PAD_TOP), turn=model.random.uniform(0, 3)):
            model.box((0, 0, 0), (0.06, 0.035, 0.026), model.random.choice((shade(wall, 0.8), CHARCOAL, ASH)))
    if variant == 0:
        dead_tree(model, (0.34, 0.33), 0.8)
    model.attach_wire((shell.x - 0.1, shell.y - shell.depth / 2, shell.height + 0.14))


def _wall(model: Model, length: float, y: float, heights: tuple[float, float], colour: Colour) -> None:
    """A wall along x with empty windows, broken down from the first height to the second."""
    count = round(length / 0.055)
    for column, height in enumerate(np.linspace(*heights, count)):
        x = length * ((column + 0.5) / count - 0.5)
        for row in range(round(height / COURSE + model.random.uniform(-1, 1))):
            if column % 3 != 1 or row % 4 < 2:
                model.box((x, y, row * COURSE), (length / count, 0.036, COURSE), colour, CHARCOAL)


def _scorched(positions: Array, _normals: Array, colours: Array) -> Array:
    x, y, z = positions.T
    soot = (0.15 + 1.5 * z + 0.25 * np.sin(23 * x + 19 * y)).clip(0, 0.88)[:, None]
    return colours * (1 - soot) + np.array(rgb(CHARCOAL)) * soot
