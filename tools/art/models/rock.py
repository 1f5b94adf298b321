"""Crags, peaks and desert rock. Each fills its tiles, so that neighbours join into a range."""

import math
from functools import partial

import numpy as np

from art import palette
from art.mesh import circle
from art.model import Model
from art.models.trees import pine_tree
from art.palette import STONE, Colour, rgb, shade
from art.space import Array, Spot

GRANITE = "#ADA5A8"
STRATA = ("#C9764A", "#DE9A5E", "#C4643F", "#EBB679", "#D17F4C", "#B95C3E", "#E3A468")
STRATUM = 0.085

# For each variant: the x, y, radius and height of each summit, as parts of the base's width and
# of the mountain's height.
SUMMITS = (
    ((-0.05, -0.05, 0.42, 1), (0.25, -0.2, 0.26, 0.62), (-0.22, 0.26, 0.26, 0.55), (0.26, 0.24, 0.24, 0.34)),
    ((0.04, -0.1, 0.41, 1), (-0.24, 0.16, 0.28, 0.74), (0.3, -0.28, 0.2, 0.4), (0.22, 0.26, 0.26, 0.38)),
    ((-0.12, 0.02, 0.4, 1), (0.2, -0.2, 0.3, 0.8), (-0.28, 0.3, 0.2, 0.38), (0.25, 0.22, 0.25, 0.42)),
)
# For each variant: the x, y, radius and height of each table of rock.
MESAS = (
    ((0, 0, 0.5, 0.42),),
    ((-0.1, -0.1, 0.41, 0.68), (0.22, 0.2, 0.3, 0.26)),
    ((-0.2, 0.16, 0.32, 0.51), (0.2, -0.18, 0.32, 0.77), (0.27, 0.27, 0.22, 0.17)),
    ((0, 0.02, 0.49, 0.34), (-0.1, -0.12, 0.27, 0.6)),
)
BUTTES = (
    ((-0.1, -0.1, 0.88, 1.1), (0.6, 0.5, 0.38, 0.43), (-0.6, 0.64, 0.34, 0.6)),
    ((-0.28, 0.2, 0.72, 0.85), (0.4, -0.4, 0.58, 1.11), (0.55, 0.52, 0.42, 0.34)),
)


def boulder(model: Model, at: Spot, radius: float, colour: Colour = STONE) -> None:
    model.lump((*at, radius * 0.35), radius, shade(colour, model.random.uniform(0.92, 1.06)), 0.8, sides=6)


def column(model: Model, at: Spot, radius: float, height: float, colour: Colour) -> None:
    """One flat-topped piece of a cliff."""
    profile = [(radius * 1.08, 0), (radius, height * 0.55), (radius * 0.8, height), (0, height + 0.01)]
    model.rough_lathe((*at, 0), profile, shade(colour, model.random.uniform(0.9, 1.06)), 6, radius * 0.1)


def turf(_position: Array, normal: Array, colour: Array) -> Array:
    """Paint that grows grass wherever rock is level."""
    return np.where(normal[:, 2:] > 0.88, rgb(palette.GRASS), colour)


def crag(model: Model, variant: int) -> None:
    grassy = variant in (0, 2, 3)
    spots = [(x, y) for x in (-0.31, 0, 0.31) for y in (-0.31, 0, 0.31)]
    for x, y in np.array(spots) + model.noise((9, 2), 0.05):
        # Lower toward the viewer, so that every top shows.
        height = (0.44, 0.42, 0.34, 0.4, 0.36)[variant] - 0.16 * (x + y) + model.random.uniform(-0.09, 0.09)
        radius = model.random.uniform(0.19, 0.24)
        if grassy:
            with model.painted(turf):
                column(model, (x, y), radius, height, STONE)
            if variant == 2 and x + y < -0.2:
                pine_tree(model, (x, y, height), model.random.uniform(0.45, 0.6))
        else:
            profile = [
                (radius * 1.15, 0),
                (radius, height * 0.5),
                (radius * 0.55, height),
                (0, height * 1.12),
            ]
            model.rough_lathe((x, y, 0), profile, shade(STONE, model.random.uniform(0.86, 1.02)), 6, 0.035)
    for along in (-0.15, 0.2):
        boulder(model, (along, 0.46), model.random.uniform(0.05, 0.09))
        boulder(model, (0.46, along), model.random.uniform(0.05, 0.09))


def peak(model: Model, tier: int, variant: int) -> None:
    """A mountain whose base is `tier` tiles across."""
    height = (0.9, 1.5, 2.3)[tier - 1]
    snow_line = (math.inf, 1.08, 1.36)[tier - 1]
    with model.painted(partial(_alpine, snow_line=snow_line, tree_line=0.05 * tier)):
        for x, y, radius, rise in SUMMITS[variant]:
            _summit(model, (x * tier, y * tier), radius * tier * 1.08, rise * height, 8 + 2 * tier)
        for x, y in ((-1, -1), (-1, 1), (1, -1)):
            foothill = x * tier * 0.33, y * tier * 0.33
            _summit(model, foothill, 0.17 * tier, height * model.random.uniform(0.18, 0.26), 8)
    for _ in range(2 * tier - 1):
        for mirror in (False, True):
            with model.placed(mirror=mirror):
                x, y = model.random.uniform(-0.3, 0.42) * tier, tier / 2 - model.random.uniform(0.06, 0.12)
                if tier > 1 and model.random.random() < 0.7:
                    colour = model.random.choice(palette.PINE_GREENS)
                    pine_tree(model, (x, y, 0), model.random.uniform(0.6, 0.95), colour)
                else:
                    boulder(model, (x, y), model.random.uniform(0.05, 0.09), GRANITE)


def _summit(model: Model, at: Spot, radius: float, height: float, sides: int) -> None:
    """A cone whose sides fold in and out, making spurs and gullies."""
    around = circle(sides, model.random.uniform(0, math.tau))
    spurs = 1 + 0.1 * (-1) ** np.arange(sides) + model.noise((sides,), 0.07)
    rings = []
    for width, level in ((1, 0), (0.75, 0.24), (0.5, 0.52), (0.24, 0.8)):
        ring = np.column_stack([around * (spurs * radius * width)[:, None], np.full(sides, level * height)])
        rings.append(ring + model.noise((sides, 3), 0.06) * (radius, radius, height * (level > 0)))
    rings.append(np.tile((0, 0, height), (sides, 1)))
    model.loft(np.array(rings) + np.array((*at, 0)), shade(GRANITE, model.random.uniform(0.96, 1.04)))


def _alpine(position: Array, _normal: Array, colour: Array, snow_line: float, tree_line: float) -> Array:
    x, y, z = position.T
    ragged = _zigzag(2.6 * (x - y) + y) + 0.5 * _zigzag(4.3 * x - 6.1 * y + 0.3)
    colour = np.where((z < tree_line * (1 + 0.4 * ragged))[:, None], rgb("#8DBB56"), colour)
    return np.where((z > snow_line + 0.07 * ragged)[:, None], rgb(palette.SNOW), colour)


def _zigzag(phase: Array) -> Array:
    return np.abs(phase % 1 - 0.5) * 4 - 1


def mesa(model: Model, variant: int) -> None:
    _desert_rock(model, MESAS[variant], tiles=1)


def butte(model: Model, variant: int) -> None:
    _desert_rock(model, BUTTES[variant], tiles=2)


def _desert_rock(model: Model, tables: tuple[tuple[float, float, float, float], ...], tiles: int) -> None:
    with model.painted(_layered):
        for x, y, radius, height in tables:
            sides = 9 + round(radius * 10)
            outline = circle(sides, model.random.uniform(0, math.tau))
            # Pushed part of the way toward a square, to fill the tile's corners.
            outline /= np.abs(outline).max(axis=1, keepdims=True) ** 0.5
            outline *= radius * (1 + model.noise((sides, 1), 0.09))
            steps = ((1, 0), (0.8, 0.3), (0.77, 0.62), (0.68, 0.65), (0.67, 0.95), (0.62, 1))
            rings = [
                np.column_stack(
                    [
                        outline * width + model.noise((sides, 2), radius * 0.025),
                        np.full(sides, level * height),
                    ]
                )
                for width, level in steps
            ]
            model.loft(np.array(rings) + np.array((x, y, 0)), STRATA[0])
    for _ in range(2 * tiles):
        along, edge = model.random.uniform(-0.35, 0.4) * tiles, tiles / 2 - 0.06
        spot = model.random.choice(((along, edge), (edge, along)))
        boulder(model, spot, model.random.uniform(0.04, 0.08), STRATA[0])


def _layered(position: Array, normal: Array, _colour: Array) -> Array:
    """Strata by height alone, so that they carry on from one tile to the next."""
    stratum = (position[:, 2] / STRATUM + 0.3 * np.sin(position[:, 2] * 23)).astype(int) % len(STRATA)
    return np.where(normal[:, 2:] > 0.9, rgb("#E8B070"), np.array([rgb(c) for c in STRATA])[stratum])
