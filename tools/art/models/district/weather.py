"""Paints that age a surface, and ones that keep it bright."""

import numpy as np

from art.palette import RUST, rgb
from art.space import Array

LUMINANCE = np.array((0.3, 0.59, 0.11))
DUST = np.array((1.0, 1.0, 0.98))
# Waves that cross at odd angles never quite repeat within a tile.
WAVES = np.array([(13, 5, 7), (-6, 17, 9), (23, -19, 11), (31, 37, -17), (-59, 43, 29), (71, 67, 53)])


def grime(position: Array, normal: Array, colour: Array) -> Array:
    """Drains the colour, stains the rest, and streaks the walls where rain has run."""
    faded = 0.46 * colour + 0.54 * (colour @ LUMINANCE)[:, None] * DUST
    upright = np.abs(normal[:, 2:]) < 0.3
    stains = np.where(upright, _blotches(position * (2.2, 2.2, 0.5)), _blotches(position))
    return (0.07 + 0.78 * faded) * (1 - 0.13 * _over(stains, 0.25))


def rust(position: Array, normal: Array, colour: Array) -> Array:
    eaten = 0.85 * _over(_blotches(position * (1.8, 1.8, 1.1)), 0.15)
    return grime(position, normal, colour) * (1 - eaten) + eaten * rgb(RUST)


def unweathered(_position: Array, _normal: Array, colour: Array) -> Array:
    """Paint for the few things in a ruin that must stay vivid, such as warning cones."""
    return colour


def shining(_position: Array, _normal: Array, colour: Array) -> Array:
    """Paint for lamps and flames, which look bright even in shade."""
    return colour * 1.3


def _blotches(position: Array) -> Array:
    """A smooth, uneven field between about -1 and 1."""
    weights = 1 / np.arange(2, 2 + len(WAVES))
    return (np.sin(position @ WAVES.T + np.arange(len(WAVES)) * 2.4) @ weights)[:, None]


def _over(field: Array, level: float) -> Array:
    return ((field - level) * 9).clip(0, 1)
