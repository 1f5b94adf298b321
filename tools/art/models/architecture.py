"""Walls, windows and roofs. Only the +x and +y faces can be seen, so only they get detail."""

import math
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple, Self

from art import palette
from art.mesh import rectangle
from art.model import Model
from art.palette import Colour, shade
from art.space import Point

Axis = Literal["x", "y"]


class Block(NamedTuple):
    """An upright box: its centre on the plan, its size, and the level that it stands on."""

    x: float
    y: float
    width: float
    depth: float
    height: float
    z: float = 0

    @property
    def base(self) -> Point:
        return self.x, self.y, self.z

    @property
    def size(self) -> Point:
        return self.width, self.depth, self.height

    @property
    def top(self) -> Point:
        return self.x, self.y, self.z + self.height

    def storey(self, start: float, height: float) -> Self:
        return self._replace(z=self.z + start, height=height)

    def above(self, width: float, depth: float, height: float) -> Self:
        return self._replace(width=width, depth=depth, height=height, z=self.z + self.height)


class Glazing(NamedTuple):
    """A style of window: the size of its bay, and the part of the bay that is glass."""

    bay: float = 0.085
    floor: float = 0.1
    width: float = 0.46
    height: float = 0.52
    glass: Colour = palette.GLASS
    lit: float = 0.78  # the chance that a window shines at night
    boarded: float = 0  # the chance that it is boarded up


COTTAGE = Glazing()
FACTORY = Glazing(bay=0.075, floor=0.19, width=0.52, height=0.68, lit=0.9)
RIBBON = Glazing(bay=0.08, floor=0.13, width=0.76, height=0.5, lit=0.9)


def windows(model: Model, block: Block, style: Glazing = COTTAGE) -> None:
    floors = max(1, round(block.height / style.floor))
    for mirror, length, depth in ((False, block.width, block.depth), (True, block.depth, block.width)):
        bays = max(1, round(length / style.bay))
        with model.placed(block.base, mirror=mirror):
            for floor in range(floors):
                for bay in range(bays):
                    centre = length * ((bay + 0.5) / bays - 0.5), block.height * (floor + 0.5) / floors
                    size = length / bays * style.width, block.height / floors * style.height
                    _pane(model, (centre[0], depth / 2 + 0.002, centre[1]), size, style)


def _pane(model: Model, centre: Point, size: tuple[float, float], style: Glazing) -> None:
    (x, y, z), (width, height) = centre, size
    glow = model.random.choice(palette.WINDOW_LIGHTS) if model.random.random() < style.lit else palette.UNLIT
    corners = [(x + i * width / 2, y, z + j * height / 2) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    model.polygon(corners, shade(style.glass, model.random.uniform(0.88, 1.2)), glow)
    if style.boarded and model.random.random() < style.boarded:
        boards(model, centre, size)


def boards(model: Model, centre: Point, size: tuple[float, float]) -> None:
    """Two planks nailed crosswise over an opening that faces +y."""
    width, height = size
    for layer, side in enumerate((-1, 1)):
        with model.placed(centre, lean=side * math.atan2(height, width) * model.random.uniform(0.7, 1)):
            plank = 1.05 * math.hypot(width, height), 0.012 + 0.004 * layer, 0.3 * min(size)
            model.box((0, 0, -plank[2] / 2), plank, shade(palette.PLANK, 1 - 0.12 * layer))


def on_wall(model: Model, block: Block, facing: Axis = "y") -> AbstractContextManager[None]:
    """Work at the foot of a wall's middle, with x running to the right along it and y out of it."""
    if facing == "y":
        return model.placed((block.x, block.y + block.depth / 2, block.z))
    return model.placed((block.x + block.width / 2, block.y, block.z), turn=-math.pi / 2)


def walls(model: Model, block: Block, colour: Colour, style: Glazing, top: Colour | None = None) -> None:
    model.box(block.base, block.size, colour, top)
    windows(model, block.storey(0.03, block.height - 0.045), style)


def band(model: Model, block: Block, start: float, height: float, colour: Colour) -> None:
    """A stripe or plinth that stands just proud of the walls."""
    size = block.width + 0.008, block.depth + 0.008, height
    model.box((block.x, block.y, block.z + start), size, colour)


def gable(model: Model, block: Block, wall: Colour, roof: Colour, ridge: Axis, pitch: float = 0.46) -> float:
    """Put a pitched roof with eaves on a block, and return how far it rises."""
    length, span = (block.width, block.depth) if ridge == "x" else (block.depth, block.width)
    rise, eaves = span * pitch, 0.018
    end, edge, drop = length / 2 + eaves, span / 2 + eaves, -eaves * 2 * pitch
    with model.placed(block.top, mirror=ridge == "y"):
        for side in (-1, 1):
            x = side * length / 2
            model.polygon([(x, -span / 2, 0), (x, span / 2, 0), (x, 0, rise)], wall)
            slope = [(-end, 0, rise), (end, 0, rise), (end, side * edge, drop), (-end, side * edge, drop)]
            model.loft([slope, [(x, y, z + 0.016) for x, y, z in slope]], shade(roof, 0.8), roof)
        model.beam((-end, 0, rise + 0.014), (end, 0, rise + 0.014), 0.006, shade(roof, 1.18))
    return rise


def hip(model: Model, block: Block, roof: Colour, rise: float) -> None:
    """Put a roof on a block that slopes on all four sides."""
    width, depth = block.width + 0.05, block.depth + 0.05
    inset = min(width, depth) - 0.014
    with model.placed(block.top):
        model.box((0, 0, -0.012), (width, depth, 0.014), palette.WHITE)
        ridge = rectangle((0, 0, rise), width - inset, depth - inset)
        model.loft([rectangle((0, 0, 0.002), width, depth), ridge], roof, shade(roof, 1.18))


def sawtooth(
    model: Model,
    block: Block,
    wall: Colour,
    roof: Colour,
    teeth: int = 3,
    rise: float = 0.08,
    glow: Colour = palette.UNLIT,
) -> None:
    """Put a factory roof on a block, with its skylights toward +x."""
    tooth, back, front = block.width / teeth, -block.depth / 2, block.depth / 2
    with model.placed(block.top):
        for i in range(teeth):
            left = (i - teeth / 2) * tooth
            right = left + tooth
            crest = (right, front, rise), (right, back, rise)
            model.polygon([(left, front, 0), (right, front, 0), crest[0]], wall)
            model.polygon([(left, back, 0), (left, front, 0), *crest], roof)
            model.polygon([(right, back, 0), (right, front, 0), *crest], "#7FB5D6", glow)


def house(
    model: Model, block: Block, wall: Colour, roof: Colour, ridge: Axis, style: Glazing = COTTAGE
) -> None:
    walls(model, block, wall, style)
    band(model, block, 0, 0.032, "#B5A692")
    rise = gable(model, block, wall, roof, ridge)
    x, y, z = block.top
    chimney = x + block.width * 0.2, y - block.depth * 0.12, z
    model.box(chimney, (0.034, 0.034, rise + 0.05), "#E8D9C2", "#5A4A48")


def shed(model: Model, block: Block, wall: Colour, roof: Colour, ridge: Axis) -> None:
    walls(model, block, wall, FACTORY)
    gable(model, block, wall, roof, ridge, pitch=0.3)


def flat_roofed(
    model: Model,
    block: Block,
    wall: Colour,
    style: Glazing = COTTAGE,
    roof: Colour = "#9AA1AB",
    trim: Colour = palette.WHITE,
) -> None:
    walls(model, block, wall, style, roof)
    roof_deck(model, block, trim)


def roof_deck(model: Model, block: Block, trim: Colour) -> None:
    """The parapet and the clutter of a flat roof."""
    with model.placed(block.top):
        for side in (-1, 1):
            model.box((side * block.width / 2, 0, -0.008), (0.018, block.depth + 0.018, 0.028), trim)
            model.box((0, side * block.depth / 2, -0.008), (block.width + 0.018, 0.018, 0.028), trim)
        plant_room = -block.width * 0.14, -block.depth * 0.1, 0
        model.box(plant_room, (block.width * 0.3, block.depth * 0.26, 0.045), palette.CONCRETE)
        model.cylinder((block.width * 0.2, block.depth * 0.18, 0), 0.022, 0.028, "#C6CDD4")


def spire(model: Model, block: Block, rise: float, roof: Colour) -> Point:
    """Put a pyramid roof on a block, and return its tip."""
    model.box(block.top, (block.width + 0.03, block.depth + 0.03, rise), roof, taper=0.03)
    return block.x, block.y, block.z + block.height + rise


def belfry(model: Model, block: Block, wall: Colour, roof: Colour, rise: float) -> Point:
    model.box(block.base, block.size, wall)
    band(model, block, block.height - 0.115, 0.012, shade(wall, 0.85))
    windows(model, block.storey(block.height - 0.105, 0.1), Glazing(bay=1, width=0.38, height=0.62, lit=1))
    return spire(model, block, rise, roof)


def awning(model: Model, block: Block, colour: Colour, facing: Axis = "y") -> None:
    """A striped shop blind along one wall."""
    length, depth = (block.width, block.depth) if facing == "y" else (block.depth, block.width)
    stripes = round(length / 0.034)
    wall, edge = depth / 2, depth / 2 + 0.055
    with model.placed(block.base, mirror=facing == "x"):
        for i in range(stripes):
            left, right = (length * ((i + side) / stripes - 0.5) for side in (0, 1))
            cloth = [(left, wall, 0.135), (right, wall, 0.135), (right, edge, 0.1), (left, edge, 0.1)]
            model.polygon(cloth, palette.WHITE if i % 2 else colour)
