"""Each seat's pawn and flag. Seats differ by shape as well as by colour."""

import math

import numpy as np

from art import palette
from art.icons.board import SEAT_SHAPES
from art.mesh import rectangle
from art.model import Model
from art.models.district.signs import FACING, strips
from art.palette import SEATS, SNOW, WHITE, Colour
from art.space import TOWARD_VIEWER, Array, unit

# A studio lamp above the viewer's left shoulder: the sun's own glint would fall on the rim.
GLINT = unit(TOWARD_VIEWER + unit(np.array((-0.15, 0.8, 0.75))))
NECK = 0.47
CLOTH = 0.5, 0.38
RIPPLE = 14  # radians to the tile


def pawn(model: Model, seat: int) -> None:
    colour = SEATS[seat]
    with model.painted(_gloss):
        model.lathe((0, 0, 0), [(0.18, 0), (0.182, 0.03), (0.172, 0.05), (0.14, 0.055)], WHITE)
        foot = [(0.15, 0.05), (0.152, 0.08), (0.14, 0.11)]
        waist = [(0.048 + 0.075 * (1 - t) ** 2.2, 0.135 + 0.29 * t) for t in np.linspace(0, 1, 9)]
        model.lathe((0, 0, 0), foot + waist, colour)
        collar = [(0.04, -0.055), (0.088, -0.045), (0.098, -0.027), (0.085, -0.01), (0, 0)]
        model.lathe((0, 0, NECK), collar, WHITE)
        with model.placed((0, 0, NECK)):
            _head(model, seat, colour)


def _head(model: Model, seat: int, colour: Colour) -> None:
    if seat == 1:
        heights = np.linspace(-math.pi / 2, math.pi / 2, 25)
        model.lathe((0, 0, 0.14), [(0.155 * math.cos(a), 0.155 * math.sin(a)) for a in heights], colour)
    elif seat == 2:
        # A pyramid, since a cone's round foot would make it look like the diamond.
        with model.placed(turn=FACING + 0.22):
            levels = ((0.02, 0.31), (0.035, 0.33), (0.36, 0.008))
            model.loft([rectangle((0, 0, z), side, 0.6 * side) for z, side in levels], colour)
    elif seat == 3:
        # Nearly square to the camera: corner on, a cube's outline would be a hexagon.
        with model.placed(turn=FACING + 0.3):
            levels = ((0.015, 0.21), (0.03, 0.24), (0.245, 0.24), (0.26, 0.21))
            model.loft([rectangle((0, 0, z), side, side) for z, side in levels], colour)
    else:
        levels = ((-0.04, 0.01), (0.17, 0.225), (0.18, 0.225), (0.38, 0.005))
        model.loft([rectangle((0, 0, z), side, side) for z, side in levels], colour)


def _gloss(_position: Array, normal: Array, colour: Array) -> Array:
    towards = (normal @ GLINT).clip(0, 1)[:, None]
    shine = 0.75 * towards**70 + 0.1 * towards**6
    return colour * 1.1 * (1 - shine) + shine * 1.15


def flag(model: Model, seat: int) -> None:
    model.lathe((0, 0, 0), [(0.07, 0), (0.065, 0.025), (0.02, 0.045)], palette.CONCRETE)
    model.cylinder((0, 0, 0), 0.016, 0.87, WHITE)
    model.ball((0, 0, 0.885), 0.032, palette.YELLOW)
    width, height = CLOTH
    along = np.linspace(0.01, width, 25)
    ripple = 0.016 * np.sin(RIPPLE * along)
    top, bottom = (np.column_stack([along, ripple + side * height / 2]) for side in (1, -1))
    cloth = np.stack([top[:-1], top[1:], bottom[1:], top[:-1], bottom[1:], bottom[:-1]], axis=1)
    with model.placed((0, 0, 0.85 - height / 2), turn=FACING):
        _fly(model, cloth.reshape(-1, 2), SEATS[seat], lift=0)
        _fly(model, strips(SEAT_SHAPES[seat]) * (0.28, -0.32) + (width / 2, 0), SNOW, lift=0.002)


def _fly(model: Model, points: Array, colour: Colour, lift: float) -> None:
    """Flat triangles whose normals ripple, and are bent toward the sun to keep the seat's colour true."""
    x, z = points.T
    positions = np.column_stack([x, np.full_like(x, lift), z - 0.04 * x])
    normals = np.outer(np.cos(RIPPLE * x), (0.4, 0, 0)) + np.array((-0.5, 0.8, 0.45))
    model.triangles(positions, colour, normals=normals)
