"""Crags, peaks and desert rock. Each fills its tiles, so that neighbours join into a range."""

import math
from functools import partial

import numpy as np

from art import palette
from art.mesh import circle
from art.model import Model
from art.models.trees import pine_tree
from art.palette import Colour, rgb, shade
from art.space import Array, Spot

# A mass of rock: its x, y, radius and height.
Mass = tuple[float, float, float, float]
# The (width, height) of each level of a mass, as parts of the whole.
Steps = tuple[tuple[float, float], ...]

SUNNY_ROCK = "#C9BCAE"
SHADY_ROCK = "#9C98A6"
MOSS = "#7FAE4E"  # darker than the ground, or a cliff's top would vanish into it
STRATA = ("#CF7B4B", "#DA9159", "#C86C44", "#E2A56C", "#D3824F", "#C26642", "#DD9860")
STRATUM = 0.095
DESERT_FLOOR = "#E3AC70"

CLIFF: Steps = ((1, 0), (0.92, 0.5), (0.86, 0.93), (0.78, 1))
TOR: Steps = ((1, 0), (0.84, 0.45), (0.45, 0.86), (0, 1))
MOUNTAIN: Steps = ((1, 0), (0.73, 0.24), (0.49, 0.52), (0.23, 0.8), (0, 1))
TABLE: Steps = ((1, 0), (0.8, 0.26), (0.77, 0.6), (0.7, 0.63), (0.68, 0.96), (0.64, 1))

CRAGS: tuple[tuple[Steps, tuple[Mass, ...]], ...] = (
    (CLIFF, ((-0.08, -0.08, 0.46, 0.44), (0.28, 0.1, 0.25, 0.3), (-0.04, 0.3, 0.25, 0.22))),
    (TOR, ((-0.08, -0.08, 0.48, 0.6), (0.26, 0, 0.32, 0.36), (-0.06, 0.26, 0.32, 0.3))),
    (CLIFF, ((0.08, -0.14, 0.41, 0.4), (-0.22, 0.16, 0.33, 0.3), (0.22, 0.26, 0.25, 0.17))),
    (CLIFF, ((0, 0, 0.52, 0.3), (-0.16, -0.14, 0.31, 0.5))),
    (TOR, ((-0.18, 0.1, 0.38, 0.52), (0.16, -0.18, 0.37, 0.44), (0.2, 0.24, 0.29, 0.3))),
)
# In parts of the base's width and of the mountain's height.
PEAKS: tuple[tuple[Mass, ...], ...] = (
    ((-0.05, -0.05, 0.45, 1), (0.24, -0.22, 0.27, 0.68), (-0.23, 0.25, 0.27, 0.56), (0.25, 0.18, 0.25, 0.33)),
    ((0.04, -0.09, 0.44, 1), (-0.23, 0.19, 0.29, 0.74), (0.3, -0.26, 0.21, 0.5), (0.16, 0.26, 0.25, 0.38)),
    ((-0.1, 0.02, 0.43, 1), (0.21, -0.21, 0.3, 0.8), (-0.25, 0.3, 0.21, 0.46), (0.26, 0.17, 0.25, 0.4)),
)
MESAS: tuple[tuple[Mass, ...], ...] = (
    ((0, 0, 0.53, 0.42),),
    ((-0.08, -0.08, 0.45, 0.68), (0.2, 0.16, 0.33, 0.3)),
    ((-0.16, 0.14, 0.37, 0.48), (0.16, -0.16, 0.37, 0.77), (0.26, 0.26, 0.24, 0.17)),
    ((0, 0.02, 0.52, 0.35), (-0.12, -0.1, 0.31, 0.62)),
)
BUTTES: tuple[tuple[Mass, ...], ...] = (
    ((-0.1, -0.1, 0.9, 1.1), (0.56, 0.44, 0.44, 0.43), (-0.56, 0.62, 0.38, 0.66)),
    ((-0.28, 0.24, 0.74, 0.8), (0.38, -0.38, 0.62, 1.12), (0.54, 0.5, 0.45, 0.34)),
)


def boulder(model: Model, at: Spot, radius: float, colour: Colour = palette.STONE) -> None:
    model.lump((*at, radius * 0.35), radius, shade(colour, model.random.uniform(0.92, 1.06)), 0.8, sides=6)


def turf(_position: Array, normal: Array, colour: Array) -> Array:
    """Paint that grows grass wherever rock is level."""
    return np.where(normal[:, 2:] > 0.85, rgb(MOSS), colour)


def crag(model: Model, variant: int) -> None:
    steps, masses = CRAGS[variant]
    with model.painted(_grassy_granite if steps is CLIFF else _granite):
        for mass in masses:
            sides, roughness = (6 + round(mass[2] * 14), 0.06) if steps is CLIFF else (7, 0.14)
            _mass(model, mass, steps, sides, squareness=0.6, roughness=roughness)
    if steps is CLIFF:
        x, y, radius, height = max(masses, key=lambda mass: mass[3])
        for dx, dy in model.scatter(3 if variant == 2 else 1, radius * 0.36, 0.18):
            if variant == 3:
                model.lump((x + dx, y + dy, height + 0.02), 0.055, "#6FAE48")
            else:
                pine_tree(model, (x + dx, y + dy, height - 0.01), model.random.uniform(0.48, 0.66))
    for spot in _along_front_edges(model, tiles=1, count=4):
        boulder(model, spot, model.random.uniform(0.05, 0.1), "#B9B0AA")


def peak(model: Model, tier: int, variant: int) -> None:
    """A mountain whose base is `tier` tiles across."""
    height = (0.9, 1.5, 2.3)[tier - 1]
    snow_line = (math.inf, 1.06, 1.32)[tier - 1]
    foothills = [(x * 0.32, y * 0.32, 0.18, 0.17) for x, y in ((-1, -1), (-1, 1), (1, -1))]
    masses = [(x * tier, y * tier, r * tier, h * height) for x, y, r, h in (*PEAKS[variant], *foothills)]
    with model.painted(partial(_alpine, snow_line=snow_line, tree_line=0.08 * (tier - 1))):
        for mass in masses:
            _mass(model, mass, MOUNTAIN, sides=6 + 2 * tier, squareness=0.15, roughness=0.075)
    for x, y in _along_front_edges(model, tier, count=(3, 12, 24)[tier - 1]):
        ground = model.height_at(x, y)
        if tier > 1 and ground < 0.25:
            colour = model.random.choice(palette.PINE_GREENS)
            pine_tree(model, (x, y, ground - 0.02), model.random.uniform(0.55, 0.9), colour)
        elif ground < 0.05:
            boulder(model, (x, y), model.random.uniform(0.05, 0.09), "#B9B0AA")


def mesa(model: Model, variant: int) -> None:
    _desert_rock(model, MESAS[variant], tiles=1)


def butte(model: Model, variant: int) -> None:
    _desert_rock(model, BUTTES[variant], tiles=2)


def _desert_rock(model: Model, masses: tuple[Mass, ...], tiles: int) -> None:
    with model.painted(_layered):
        for mass in masses:
            _mass(model, mass, TABLE, sides=2 * round(4 + mass[2] * 7), squareness=0.5, roughness=0.025)
    for x, y, radius, height in masses:
        for dx, dy in model.scatter(int(radius * 4), radius * 0.4, 0.2):
            colour = model.random.choice(("#93A457", "#7F9A52", STRATA[0]))
            model.lump((x + dx, y + dy, height + 0.01), model.random.uniform(0.025, 0.055), colour, 0.8)
    for spot in _along_front_edges(model, tiles, count=3 * tiles):
        boulder(model, spot, model.random.uniform(0.04, 0.08), STRATA[0])


def _mass(model: Model, mass: Mass, steps: Steps, sides: int, squareness: float, roughness: float) -> None:
    """Rock whose sides fold in and out, making spurs and gullies. A squarer one fills more of a tile."""
    x, y, radius, height = mass
    outline = circle(sides, model.random.uniform(0, math.tau))
    outline /= np.abs(outline).max(axis=1, keepdims=True) ** squareness
    outline *= radius * (0.97 + 0.07 * (-1) ** np.arange(sides)[:, None] + model.noise((sides, 1), 0.08))
    rings = []
    for width, level in steps:
        # The foot stays on the ground and the top stays level.
        play = (radius * math.sqrt(width), radius * math.sqrt(width), height * (0 < level < 0.9))
        ring = np.column_stack([outline * width + (x, y), np.full(sides, level * height)])
        rings.append(ring + model.noise((sides, 3), roughness) * play)
    model.loft(rings, palette.STONE)


def _along_front_edges(model: Model, tiles: int, count: int) -> list[Spot]:
    spots = []
    for i in range(count):
        along = model.random.uniform(-0.36, 0.44) * tiles
        out = tiles * (0.5 - model.random.uniform(0.02, 0.08)) - 0.02
        spots.append((along, out) if i % 2 else (out, along))
    return spots


def _granite(_position: Array, normal: Array, _colour: Array) -> Array:
    """Paint that is warm to the left and cool to the right, to set the facets apart."""
    leftward = (0.45 + 0.6 * (normal[:, 1:2] - normal[:, :1])).clip(0, 1)
    return leftward * rgb(SUNNY_ROCK) + (1 - leftward) * rgb(SHADY_ROCK)


def _grassy_granite(position: Array, normal: Array, colour: Array) -> Array:
    return turf(position, normal, (_granite(position, normal, colour) + colour) / 2)


def _alpine(position: Array, normal: Array, colour: Array, snow_line: float, tree_line: float) -> Array:
    x, y, z = position.T[..., None]
    ragged = _zigzag(1.5 * (x - y) + y) + 0.5 * _zigzag(2.9 * x - 3.7 * y + 0.3)
    colour = _granite(position, normal, colour) * 0.95
    colour = np.where(z < tree_line * (1 + 0.3 * ragged), rgb("#8CB85A"), colour)
    return np.where(z > snow_line + 0.07 * ragged, (1.02, 1.04, 1.08), colour)


def _zigzag(phase: Array) -> Array:
    return np.abs(phase % 1 - 0.5) * 4 - 1


def _layered(position: Array, normal: Array, _colour: Array) -> Array:
    """Strata by height alone, so that they carry on from one tile to the next."""
    stratum = (position[:, 2] / STRATUM + 0.3 * np.sin(position[:, 2] * 23)).astype(int) % len(STRATA)
    return np.where(normal[:, 2:] > 0.95, rgb(DESERT_FLOOR), np.array([rgb(c) for c in STRATA])[stratum])
