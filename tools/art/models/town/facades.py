"""Facades and roof fittings for tall buildings: curtain walls, balconies, canopies and masts."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from art.mesh import rectangle
from art.model import Model
from art.models.architecture import Axis, Block, Glazing, on_wall
from art.models.parts import beacon
from art.palette import STEEL, UNLIT, WHITE, WINDOW_LIGHTS, Colour, mix, shade
from art.space import Array, Point, Spot

STOREY = 0.13
CASEMENTS = Glazing(bay=0.115, floor=STOREY, width=0.5, height=0.54, glass="#4A86B8", lit=0.62)
# Offices shine white and homes yellow, so that the centre still shows at night.
OFFICE_LIGHTS = ("#D6F1FF", "#B4E0FA", "#FFF6D8")
REFLECTED_SKY = "#C8F0FA"


def curtain_wall(
    model: Model, foot: ArrayLike, head: ArrayLike, glass: Colour, frame: Colour, roof: Colour
) -> None:
    """A glass solid between two outlines of equally many points, which run clockwise on the screen."""
    low, high = np.array(foot, dtype=float), np.array(head, dtype=float)
    model.loft([low, high], frame, roof)
    floors = max(1, round((high[:, 2].mean() - low[:, 2].mean()) / STOREY))
    busy = [model.random.choice((0.15, 0.4, 0.8)) for _ in range(floors)]
    for i in range(len(low)):
        face = np.array([(low[i - 1], low[i]), (high[i - 1], high[i])])
        along = low[i] - low[i - 1]
        outward = np.array((along[1], -along[0], 0)) / np.linalg.norm(along)
        if outward[0] + outward[1] > -0.3:
            _glaze(model, face + outward * 0.003, busy, glass)


def _glaze(model: Model, face: Array, busy: list[float], glass: Colour) -> None:
    """Fill a face with panes. `busy` is, for each floor, the chance that a pane is lit."""

    def point(u: float, v: float) -> Array:
        return np.einsum("i,j,ijk->k", (1 - v, v), (1 - u, u), face)

    bays = max(1, round(float(np.linalg.norm(face[0, 1] - face[0, 0])) / 0.105))
    for floor, chance in enumerate(busy):
        bottom, top = (floor + 0.13) / len(busy), (floor + 0.97) / len(busy)
        for bay in range(bays):
            left, right = (bay + 0.05) / bays, (bay + 0.95) / bays
            pane = [point(left, bottom), point(right, bottom), point(right, top), point(left, top)]
            x, y, z = pane[0]
            sheen = 0.11 * z + 0.2 * max(0, math.sin(4.2 * z + 5 * (x - y))) ** 3
            colour = shade(mix(glass, REFLECTED_SKY, sheen), model.random.uniform(0.97, 1.04))
            lit = model.random.random() < chance
            glow = shade(model.random.choice(OFFICE_LIGHTS), model.random.uniform(0.45, 0.72))
            model.polygon(pane, colour, glow if lit else UNLIT)


def glass_block(model: Model, block: Block, glass: Colour, frame: Colour, roof: Colour) -> None:
    foot, head = (rectangle(level, block.width, block.depth) for level in (block.base, block.top))
    curtain_wall(model, foot, head, glass, frame, roof)


def balconies(
    model: Model, block: Block, facing: Axis, offsets: tuple[float, ...], width: float, colour: Colour
) -> None:
    """A stack of balconies at each offset along a wall, from the first floor up."""
    floors = round((block.height - 0.045) / STOREY)
    with on_wall(model, block, facing):
        for z in np.linspace(0.03, block.height - 0.015, floors + 1)[1:-1]:
            for x in offsets:
                model.box((x, 0.027, z - 0.008), (width + 0.008, 0.06, 0.012), WHITE)
                model.box((x, 0.051, z), (width, 0.008, 0.042), colour)
                for side in (-1, 1):
                    model.box((x + side * (width / 2 - 0.004), 0.026, z), (0.008, 0.05, 0.042), colour)
                if model.random.random() < 0.25:
                    model.lump((x + width * model.random.uniform(-0.3, 0.3), 0.03, z + 0.05), 0.02, "#62A847")


def entrance(model: Model, x: float, width: float, colour: Colour, reach: float = 0.09) -> None:
    """Lit glass doors under a canopy, for use on a wall."""
    model.box((x, 0, 0), (width + 0.02, 0.014, 0.14), WHITE)
    for side in (-1, 1):
        leaf = width / 2 - 0.008, 0.018, 0.105
        model.box((x + side * width / 4, 0, 0.025), leaf, "#5FA9D0", glow=WINDOW_LIGHTS[2])
        model.beam(*[(x + side * (width / 2 + 0.012), reach - 0.012, z) for z in (0, 0.14)], 0.005, WHITE)
    model.box((x, reach / 2, 0.14), (width + 0.05, reach, 0.022), colour)
    model.light((x, reach, 0.11), 0.28)


def mast(model: Model, foot: Point, height: float) -> None:
    """An aerial with a warning light. Cables attach at its foot."""
    with model.placed(foot):
        model.lathe((0, 0, 0), [(0.016, 0), (0.005, height)], WHITE)
        beacon(model, (0, 0, height))
        model.attach_wire((0, 0, 0.03))


def air_handlers(model: Model, z: float, *spots: Spot) -> None:
    for x, y in spots:
        model.box((x, y, z), (0.085, 0.085, 0.045), "#DDE3E8")
        model.cylinder((x, y, z), 0.03, 0.049, STEEL, "#5C6878")


def flagpole(model: Model, foot: Point, height: float, colour: Colour) -> None:
    with model.placed(foot):
        model.beam((0, 0, 0), (0, 0, height), 0.004, WHITE)
        for (x0, y0), (x1, y1) in pairwise(((0, 0), (0.035, -0.004), (0.06, -0.025), (0.09, -0.028))):
            top, bottom = height, height - 0.06
            model.polygon([(x0, y0, top), (x1, y1, top), (x1, y1, bottom), (x0, y0, bottom)], colour)
