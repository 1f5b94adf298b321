"""The builders' yard, the warehouse, the harbour and the farm."""

import numpy as np

from art import palette
from art.model import Model
from art.models.architecture import Block, band, flat_roofed, gable, on_wall, shed, windows
from art.models.district.furniture import door, glazing
from art.models.parts import PAD_TOP, beacon, fence, lamp, pad, patch, plot, terminal
from art.models.valley.fittings import lattice, shutter
from art.models.valley.goods import barrels, container, crate, crates, heap, planks
from art.palette import BLUE, BRICK, CLADDING, CRIMSON, IRON, ORANGE, RED, STEEL, TEAL, TIMBER, WHITE, YELLOW


def builders_yard(model: Model) -> None:
    pad(model, "#D9BE90")
    tower_crane(model, -0.26, -0.1)
    hut = Block(0.22, -0.3, 0.42, 0.26, 0.19)
    flat_roofed(model, hut, ORANGE, glazing(True), CLADDING)
    planks(model, (-0.22, 0.33), 0.36, 4)
    planks(model, (-0.24, 0.16), 0.32, 2)
    heap(model, (0.33, 0.04, 0.01), 0.13, "#F3D789")
    for x, y, z in ((0.14, 0.33, 0), (0.26, 0.33, 0), (0.38, 0.33, 0), (0.2, 0.33, 0.095)):
        crate(model, (x, y, PAD_TOP + z), 0.095, BRICK)
    fence(model, (-0.45, 0.45), (-0.02, 0.45), RED)
    fence(model, (0.45, -0.14), (0.45, 0.24), RED)
    lamp(model, 0.03, 0.43)


def tower_crane(model: Model, x: float, y: float) -> None:
    with model.placed((x, y, 0)):
        model.box((0, 0, 0), (0.18, 0.18, 0.06), palette.CONCRETE)
        lattice(model, (0, 0, 0.06), (0.085, 0.085), 0.58, 6, YELLOW)
        model.box((0.03, 0.04, 0.55), (0.11, 0.1, 0.085), ORANGE)
        model.box((0.034, 0.044, 0.58), (0.108, 0.098, 0.04), palette.GLASS, glow=palette.LAMPLIGHT)
        model.beam((-0.2, 0, 0.66), (0.62, 0, 0.66), 0.019, YELLOW)
        model.box((-0.16, 0, 0.59), (0.09, 0.07, 0.08), STEEL)
        model.beam((0, 0, 0.64), (0, 0, 0.81), 0.012, YELLOW)
        for end in (-0.18, 0.5):
            model.beam((0, 0, 0.8), (end, 0, 0.67), 0.004, IRON)
        model.beam((0.46, 0, 0.66), (0.46, 0, 0.46), 0.004, IRON)
        model.beam((0.46, -0.12, 0.45), (0.46, 0.12, 0.45), 0.018, RED)
        beacon(model, (0, 0, 0.82))
        model.attach_wire((0, 0, 0.8))


def warehouse(model: Model) -> None:
    pad(model, "#B4B4B8")
    hall = Block(-0.02, -0.16, 0.84, 0.54, 0.27)
    model.box(hall.base, hall.size, CLADDING)
    band(model, hall, 0.225, 0.04, BLUE)
    _barrel_roof(model, hall)
    with on_wall(model, hall):
        for x in (-0.27, 0, 0.27):
            shutter(model, x, (0.17, 0.185), ORANGE)
    with on_wall(model, hall, "x"):
        windows(model, Block(0, -0.25, 0.5, 0.5, 0.13, 0.08), glazing(True))
    container(model, (0.28, 0.36, PAD_TOP), TEAL)
    crates(model, (-0.33, 0.34), 0.08)
    terminal(model, (-0.34, -0.16, 0.4))


def _barrel_roof(model: Model, hall: Block) -> None:
    arch = [(hall.depth * 0.53 * np.cos(a), 0.15 * np.sin(a)) for a in np.linspace(0, np.pi, 13)]
    sheets = np.linspace(-0.515, 0.515, 10) * hall.width
    with model.placed(hall.top):
        for i in range(9):
            rings = [[(x, y, z) for y, z in arch] for x in sheets[i : i + 2]]
            model.loft(rings, "#D3E8F2" if i % 3 == 1 else "#6FA3CC", CLADDING)


def harbour(model: Model) -> None:
    pad(model, TIMBER)
    for y in np.linspace(-0.44, 0.44, 12):
        plot(model, (0, y), (0.94, 0.07), palette.shade("#D2A56E", model.random.uniform(0.92, 1.06)))
    store = Block(-0.22, -0.14, 0.42, 0.58, 0.27)
    shed(model, store, "#3F7FB8", WHITE, "y")
    with on_wall(model, store):
        shutter(model, 0, (0.18, 0.2), RED)
    with model.placed((0.15, -0.2, 0)):
        lattice(model, (0, 0, 0), (0.24, 0.14), 0.3, 2, RED)
        model.box((0, 0, 0.3), (0.17, 0.21, 0.13), WHITE, RED)
        model.box((0, 0.006, 0.35), (0.176, 0.204, 0.045), palette.GLASS, glow=palette.LAMPLIGHT)
        model.beam((0.04, 0, 0.42), (0.28, -0.22, 0.8), 0.017, RED)
        model.beam((-0.08, 0.06, 0.43), (0.28, -0.22, 0.8), 0.004, IRON)
        model.beam((0.28, -0.22, 0.8), (0.28, -0.22, 0.48), 0.004, IRON)
        crate(model, (0.28, -0.22, 0.39), 0.09)
    container(model, (0.22, 0.08, PAD_TOP), ORANGE)
    container(model, (0.22, 0.22, PAD_TOP), TEAL)
    crates(model, (-0.32, 0.33), 0.08)
    barrels(model, BLUE, (-0.08, 0.33))
    for along in (-0.44, -0.15, 0.15, 0.44):
        for spot in ((along, 0.45), (0.45, along)):
            model.cylinder((*spot, 0), 0.022, 0.075, TIMBER, WHITE)
    terminal(model, (-0.22, -0.34, 0.4))
    lamp(model, 0.04, 0.42)


def farm(model: Model) -> None:
    patch(model, palette.DIRT)
    barn = Block(-0.22, -0.23, 0.38, 0.38, 0.25)
    model.box(barn.base, barn.size, CRIMSON)
    gable(model, barn, CRIMSON, "#EDE6D6", "y", pitch=0.5)
    with on_wall(model, barn):
        door(model, 0, (0.18, 0.18), "#8E3530", kept=True)
        for side in (-1, 1):
            model.beam((-0.085 * side, 0.012, 0.015), (0.085 * side, 0.012, 0.175), 0.006, WHITE)
        model.box((0, 0, 0.26), (0.06, 0.008, 0.065), WHITE, glow=palette.WINDOW_LIGHTS[0])
    model.cylinder((0.11, -0.33, 0), 0.095, 0.44, palette.CONCRETE)
    model.ball((0.11, -0.33, 0.44), 0.098, TEAL)
    for y in (-0.34, -0.21):
        model.beam((0.29, y, 0.06), (0.39, y, 0.06), 0.052, "#F3CB58", sides=12)
    for x, y, rows, crop in ((0.24, 0.18, 6, "#F3CB58"), (-0.22, 0.265, 4, "#7DB844")):
        plot(model, (x, y), (0.4, rows * 0.085), "#96693F", 0.018)
        for row in range(rows):
            for along in np.linspace(-0.16, 0.16, 7):
                plant = x + along, y + (row - (rows - 1) / 2) * 0.085, 0.035
                model.lump(plant, 0.036, palette.shade(crop, model.random.uniform(0.93, 1.06)), sides=6)
    terminal(model, (0.11, -0.33, 0.52), 0.08)
    lamp(model, 0, 0.02)
