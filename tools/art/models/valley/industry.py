"""Factories with saw-tooth roofs on dark yards, and the small works that stands in for any other."""

import numpy as np

from art import palette
from art.icons.general import gear
from art.model import Model
from art.models.architecture import FACTORY, RIBBON, Block, band, flat_roofed, gable, on_wall, sawtooth, walls
from art.models.parts import PAD_TOP, chimney, lamp, pad, tank, terminal
from art.models.valley.fittings import roof_sign, shutter
from art.models.valley.goods import barrels, container, crates
from art.palette import BLUE, IRON, ORANGE, RED, SLATE, STEEL, TEAL, YELLOW, Colour

TARMAC = "#A3A3AB"
MUSTARD = "#F0BC48"
SKYLIGHT = 0.115  # its height


def mill(model: Model) -> None:
    pad(model, TARMAC)
    _hall(model, Block(-0.02, 0, 0.82, 0.48, 0.27), "#D0704C", "#E3B64A", TEAL, teeth=4)
    chimney(model, (-0.3, -0.35), 0.06, 0.86, IRON)
    tank(model, (0.3, -0.35), 0.1, 0.42, MUSTARD)
    crates(model, (0.33, 0.37), 0.075)
    barrels(model, BLUE, (-0.4, 0.36), (-0.32, 0.39))
    terminal(model, (0, -0.36, 0), 0.52)
    lamp(model, 0.12, 0.44)


def assembly_works(model: Model) -> None:
    pad(model, TARMAC)
    _hall(model, Block(-0.14, -0.08, 0.6, 0.7, 0.26), MUSTARD, "#6D7890", RED, teeth=3)
    chimney(model, (0.32, -0.33), 0.058, 0.8, ORANGE)
    office = Block(0.31, 0.06, 0.26, 0.34, 0.17)
    flat_roofed(model, office, palette.CLADDING, RIBBON, trim=ORANGE)
    container(model, (0.28, 0.37, PAD_TOP), RED)
    terminal(model, (-0.26, -0.38, 0.36))
    lamp(model, -0.42, 0.42)


def foundry(model: Model) -> None:
    pad(model, TARMAC)
    furnace = Block(-0.24, -0.28, 0.38, 0.3, 0.5)
    flat_roofed(model, furnace, "#7F8FA8", FACTORY, IRON, MUSTARD)
    _hall(model, Block(-0.11, 0.1, 0.66, 0.44, 0.23), "#93A6BD", "#E8A63E", ORANGE, teeth=3)
    for x, height in ((0.1, 0.82), (0.33, 0.7)):
        chimney(model, (x, -0.34), 0.052, height, MUSTARD)
    tank(model, (0.35, -0.02), 0.095, 0.24, ORANGE)
    model.pipe(
        [(0.35, -0.02, 0.26), (0.35, -0.02, 0.34), (0.35, -0.2, 0.34), (-0.05, -0.2, 0.4)], 0.018, YELLOW
    )
    barrels(model, RED, (0.33, 0.22), (0.4, 0.27), (0.33, 0.32))
    terminal(model, (-0.36, -0.36, furnace.height))
    lamp(model, 0.42, 0.43)


def workshop(model: Model) -> None:
    pad(model, "#C2BDB4")
    hall, wall = Block(-0.16, -0.12, 0.5, 0.58, 0.27), "#EBD9B4"
    model.box(hall.base, hall.size, wall)
    gable(model, hall, wall, "#5B8F86", "y", pitch=0.34)
    band(model, hall, 0, 0.07, palette.BRICK)
    with on_wall(model, hall):
        shutter(model, 0, (0.26, 0.21), ORANGE)
    annexe = Block(0.25, -0.16, 0.32, 0.44, 0.2)
    flat_roofed(model, annexe, palette.BRICK, FACTORY)
    roof_sign(model, (0.27, -0.06, annexe.height), gear, SLATE)
    model.cylinder((-0.05, -0.3, 0.3), 0.028, 0.26, STEEL, palette.SOOT)
    model.mark("smoke", (-0.05, -0.3, 0.56), 0.028)
    crates(model, (0.31, 0.29))
    barrels(model, TEAL, (-0.39, 0.3), (-0.37, 0.39))
    terminal(model, (-0.16, -0.34, 0.44))
    lamp(model, 0.1, 0.43)


def _hall(model: Model, block: Block, wall: Colour, roof: Colour, doors: Colour, teeth: int) -> None:
    walls(model, block, wall, FACTORY._replace(bay=0.1, height=0.5))
    band(model, block, 0, 0.055, palette.shade(wall, 0.75))
    sawtooth(model, block, wall, roof, teeth, rise=SKYLIGHT, glow=palette.shade(palette.LAMPLIGHT, 0.8))
    with model.placed(block.top):  # glazing bars across the skylights
        for x in np.linspace(-0.5, 0.5, teeth + 1)[1:] * block.width:
            model.beam((x, -block.depth / 2, SKYLIGHT), (x, block.depth / 2, SKYLIGHT), 0.006, palette.WHITE)
            for y in np.linspace(-0.5, 0.5, 7) * block.depth:
                model.beam((x, y, 0), (x, y, SKYLIGHT), 0.005, palette.WHITE)
    with on_wall(model, block):
        shutter(model, 0, (0.19, 0.19), doors)
