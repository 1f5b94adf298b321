"""Foundries, laboratories and fields."""

import numpy as np

from art import palette
from art.icons.general import flask
from art.model import Model
from art.models.architecture import FACTORY, RIBBON, Block, band, gable, on_wall, walls
from art.models.district.furniture import door
from art.models.parts import PAD_TOP, lamp, pad, patch, plot, tank
from art.models.renewables import solar_panel
from art.models.town.facades import OFFICE_LIGHTS, air_handlers, entrance
from art.models.trees import leafy_tree
from art.models.valley.fittings import lattice, roof_sign, shutter
from art.models.valley.goods import COAL, heap
from art.models.valley.industry import MUSTARD
from art.palette import CRIMSON, IRON, ORANGE, RUST, SOOT, STEEL, WHITE, Colour, shade
from art.space import Spot

CINDERS, DARK_STEEL, DARK_BRICK = "#77747C", "#5A6070", "#8A4B3C"
MOLTEN = "#FF8A2A"
LIME = "#A4D233"
CELLS = ("#21407E", "#3F74C0")
FURNACE_LIT = FACTORY._replace(bay=0.1, height=0.45, glass="#E8A04A", lit=1)


def blast_furnace(model: Model) -> None:
    pad(model, CINDERS)
    with model.placed((-0.22, -0.2, 0)):
        model.lathe((0, 0, 0), [(0.15, 0), (0.18, 0.25), (0.17, 0.35), (0.1, 0.72), (0, 0.76)], DARK_STEEL)
        for z, radius in ((0.3, 0.19), (0.52, 0.155), (0.7, 0.125)):
            model.cylinder((0, 0, z), radius, 0.022, MUSTARD)
        lattice(model, (0, 0, 0.72), (0.15, 0.12), 0.16, 1, IRON)
        model.lathe((0, 0, 0.722), [(0.085, 0), (0.06, 0.06), (0, 0.09)], "#FFA830", glow=MOLTEN)
        model.light((0.2, 0.2, 0.6), 0.45, MOLTEN)
        model.attach_wire((0, 0, 0.88))
    model.pipe([(-0.22, -0.2, 0.74), (-0.22, -0.2, 0.92), (0.1, -0.3, 0.7), (0.1, -0.3, 0.5)], 0.028, RUST)
    for x, y in ((0.1, -0.3), (0.12, -0.08)):
        model.cylinder((x, y, 0), 0.095, 0.5, "#9A5E42")
        model.ball((x, y, 0.5), 0.095, "#9A5E42")
        for z in (0.2, 0.42):
            model.cylinder((x, y, z), 0.099, 0.016, IRON)
    stack(model, (0.35, -0.33), 0.06, 1.15)
    shed = Block(-0.13, 0.2, 0.6, 0.3, 0.24)
    _shed(model, shed, DARK_BRICK)
    with on_wall(model, shed):
        _furnace_mouth(model, 0.08)
    heap(model, (0.33, 0.08, PAD_TOP), 0.125, "#A8583A")
    heap(model, (0.33, 0.33, PAD_TOP), 0.12, COAL)
    lamp(model, 0.44, 0.2)


def steel_mill(model: Model) -> None:
    pad(model, CINDERS)
    for x, height in ((-0.3, 1.1), (-0.02, 1), (0.26, 0.9)):
        stack(model, (x, -0.37), 0.055, height)
    hall = Block(-0.02, -0.06, 0.82, 0.46, 0.42)
    rise = _shed(model, hall, DARK_STEEL)
    louvre = Block(-0.02, -0.06, 0.66, 0.14, 0.1, hall.height + rise - 0.045)
    model.box(louvre.base, louvre.size, SOOT)
    model.box((-0.02, -0.06, louvre.z + 0.045), (0.62, 0.146, 0.035), ORANGE, glow=MOLTEN)
    gable(model, louvre, DARK_STEEL, RUST, "x", pitch=0.3)
    with on_wall(model, hall):
        _furnace_mouth(model, -0.22)
    for x in (0.02, 0.42):
        for y in (0.22, 0.43):
            model.beam((x, y, 0), (x, 0.325, 0.27), 0.011, MUSTARD)
    model.beam((0, 0.325, 0.275), (0.44, 0.325, 0.275), 0.018, MUSTARD)
    model.beam((0.2, 0.325, 0.27), (0.2, 0.325, 0.15), 0.005, SOOT)
    for x in (0.12, 0.23, 0.34):
        model.beam((x, 0.28, 0.068), (x, 0.38, 0.068), 0.046, "#B9C2CC", sides=14)
        model.beam((x, 0.28, 0.068), (x, 0.383, 0.068), 0.018, SOOT, sides=10)
    model.attach_wire((-0.02, -0.06, louvre.top[2] + 0.05))
    lamp(model, -0.43, 0.42)


def stack(model: Model, at: Spot, radius: float, height: float) -> None:
    """A sooty chimney with an orange band. It smokes."""
    for low, high, colour in ((0, 0.78, "#6B6268"), (0.78, 0.87, ORANGE), (0.87, 1, "#37343E")):
        model.lathe((*at, 0), [(radius * (1.4 - 0.4 * t), height * t) for t in (low, high)], colour)
    model.cylinder((*at, height), radius * 1.1, 0.018, "#4A4650")
    model.cylinder((*at, height), radius * 0.8, 0.02, SOOT)
    model.mark("smoke", (*at, height + 0.02), radius)


def _shed(model: Model, block: Block, wall: Colour) -> float:
    walls(model, block, wall, FURNACE_LIT)
    band(model, block, 0, 0.06, shade(wall, 0.7))
    return gable(model, block, wall, "#4B4E5C", "x", pitch=0.32)


def _furnace_mouth(model: Model, x: float) -> None:
    """An open door with molten metal running from it, for use on a wall."""
    model.box((x, 0, 0), (0.2, 0.02, 0.2), MUSTARD)
    model.box((x, 0, 0), (0.16, 0.026, 0.18), "#F0642A", glow="#FF6A20")
    model.box((x, 0, 0), (0.09, 0.03, 0.12), "#FFD040", glow="#FFD060")
    model.box((x, 0.06, 0), (0.09, 0.12, 0.034), IRON)
    model.box((x, 0.055, 0), (0.05, 0.11, 0.037), "#FFA830", glow=MOLTEN)
    model.light((x, 0.1, 0.1), 0.42, MOLTEN)


def chip_works(model: Model) -> None:
    pad(model, "#C9D0D6")
    hall = Block(-0.04, -0.15, 0.8, 0.56, 0.32)
    _clean_hall(model, hall)
    _solar_roof(model, hall, 3)
    office = Block(-0.2, 0.25, 0.48, 0.24, 0.19)
    _clean_hall(model, office)
    roof_sign(model, (-0.26, 0.28, office.height), flask, "#6FAF20", 0.095)
    with on_wall(model, office):
        entrance(model, 0.12, 0.1, LIME, reach=0.07)
    for x in (0.18, 0.35):
        tank(model, (x, 0.25), 0.065, 0.22, LIME)
    model.attach_wire(hall.top)
    lamp(model, 0.42, 0.42)


def research_park(model: Model) -> None:
    pad(model, "#C9D0D6")
    high, low = Block(-0.22, -0.04, 0.42, 0.78, 0.46), Block(0.21, -0.16, 0.44, 0.54, 0.25)
    for block, rows in ((high, 4), (low, 3)):
        _clean_hall(model, block)
        _solar_roof(model, block, rows)
    with on_wall(model, high):
        entrance(model, 0, 0.14, LIME, reach=0.08)
    with on_wall(model, low, "x"):
        shutter(model, 0.08, (0.16, 0.15), LIME)
    plot(model, (0.24, 0.3), (0.4, 0.28), palette.LAWN)
    model.cylinder((0.2, 0.29, 0), 0.12, 0.1, WHITE)
    model.cylinder((0.2, 0.29, 0.08), 0.124, 0.02, LIME)
    model.ball((0.2, 0.29, 0.12), 0.115, palette.CLADDING)
    air_handlers(model, PAD_TOP, (0.39, 0.2))
    model.attach_wire(high.top)
    lamp(model, 0.42, 0.42)


def _clean_hall(model: Model, block: Block) -> None:
    model.box(block.base, block.size, "#FFFFFF", "#E9EEF2")
    for z in np.arange(0.085, block.height - 0.08, 0.135):
        strip = block.width + 0.004, block.depth + 0.004, 0.052
        model.box((block.x, block.y, z), strip, "#58B4C4", glow=shade(OFFICE_LIGHTS[1], 0.8))
    for facing, length in (("y", block.width), ("x", block.depth)):
        with on_wall(model, block, facing):
            for x in np.linspace(-0.5, 0.5, 1 + round(length / RIBBON.bay / 1.5)) * (length - 0.016):
                model.box((x, 0, 0), (0.016, 0.012, block.height - 0.04), WHITE)
    band(model, block, block.height - 0.036, 0.028, LIME)


def _solar_roof(model: Model, block: Block, rows: int) -> None:
    pitch = (block.depth - 0.04) / rows
    with model.placed((block.x, block.y, block.height - 0.035)):
        for row in range(rows):
            solar_panel(model, (0, (row - (rows - 1) / 2) * pitch), block.width - 0.07, pitch * 0.72, CELLS)


def field(model: Model, variant: int) -> None:
    """Wheat, cabbages or an orchard, round a small barn."""
    patch(model, ("#CFA044", "#96693F", "#8DBB4E")[variant])
    with model.placed(mirror=variant == 1):
        barn = Block(-0.29, -0.3, 0.24, 0.24, 0.15)
        wall, roof = ((CRIMSON, "#EDE6D6"), ("#E8D2A4", CRIMSON), ("#A9713F", STEEL))[variant]
        plot(model, (-0.25, -0.25), (0.36, 0.36), palette.DIRT, 0.016)
        model.box(barn.base, barn.size, wall)
        model.attach_wire((barn.x, barn.y, barn.height + gable(model, barn, wall, roof, "y", pitch=0.48)))
        with on_wall(model, barn):
            door(model, 0, (0.1, 0.11), shade(wall, 0.65), kept=True)
            model.box((0, 0, 0.15), (0.04, 0.01, 0.04), WHITE, glow=palette.WINDOW_LIGHTS[0])
        lamp(model, -0.11, -0.11)
        (_wheat, _cabbages, _orchard)[variant](model)


def _spots(rows: int, columns: int) -> list[Spot]:
    """Places in a grid over the field, clear of the barn's yard."""
    grid = ((x, y) for y in np.linspace(-0.39, 0.39, rows) for x in np.linspace(-0.39, 0.39, columns))
    return [(x, y) for x, y in grid if max(x, y) > -0.04]


def _wheat(model: Model) -> None:
    for x, y in _spots(8, 17):
        model.lump((x, y, 0.035), 0.04, shade("#F6D25E", model.random.uniform(0.94, 1.05)), 1.2, sides=6)


def _cabbages(model: Model) -> None:
    for x, y in _spots(8, 11):
        leaf = "#A5D45A" if y > 0.2 else "#5FAE48"
        model.lump((x, y, 0.03), 0.04, shade(leaf, model.random.uniform(0.93, 1.07)), 0.85, sides=6)


def _orchard(model: Model) -> None:
    for x, y in _spots(5, 5):
        at = x * 0.96, y * 0.96, 0
        leafy_tree(model, at, 0.52, model.random.choice(("#4F9F45", "#62A847")))
        for fruit in ((0.05, 0.01, 0.135), (0.01, 0.05, 0.145), (0.04, 0.066, 0.09)):
            model.ball(tuple(np.add(at, fruit)), 0.012, palette.RED)
