"""Stores and office towers: violet, blue and teal, on pale paving."""

from itertools import pairwise

import numpy as np

from art import palette
from art.icons.general import cart, star
from art.mesh import circle, rectangle
from art.model import Model
from art.models.architecture import Block, Glazing, band, on_wall, roof_deck, walls, windows
from art.models.district.furniture import person
from art.models.district.planting import park_tree
from art.models.district.signs import decal
from art.models.parts import lamp, pad
from art.models.town.facades import (
    CASEMENTS,
    air_handlers,
    curtain_wall,
    entrance,
    flagpole,
    glass_block,
    mast,
)
from art.models.valley.fittings import roof_sign, shop_front
from art.models.valley.goods import crate
from art.models.valley.shops import TILES
from art.palette import BLUE, GREEN, ORANGE, PINK, RED, TEAL, VIOLET, WHITE, YELLOW, Colour, shade
from art.pen import Drawing, Pen, arc

PLAZA = "#DDE4EA"
FRAME = "#E6F0F5"
DECK = "#8FB0C9"
NAVY = "#34559C"
DISPLAY = Glazing(bay=0.15, floor=0.15, width=0.7, height=0.62, glass="#5FA9D0", lit=0.9)


def department_store(model: Model) -> None:
    pad(model, TILES)
    block = Block(-0.05, -0.05, 0.78, 0.78, 0.72)
    model.box(block.base, block.size, "#F3EEFA", "#A793E3")
    windows(model, block.storey(0.25, 0.42), DISPLAY)
    band(model, block, 0.225, 0.025, VIOLET)
    band(model, block, 0.67, 0.045, VIOLET)
    roof_deck(model, block, VIOLET)
    for facing in ("x", "y"):
        with on_wall(model, block, facing):
            shop_front(model, 0.72, PINK)
            for x in (-0.234, 0.234):
                model.box((x, 0.012, 0.33), (0.075, 0.012, 0.32), PINK, glow=shade(PINK, 0.9))
                decal(model, star, (x, 0.02, 0.58), 0.065, WHITE, WHITE)
    roof_sign(model, (0.08, 0.1, block.height), _bag, PINK, 0.16)
    flagpole(model, (-0.4, 0.3, block.height), 0.2, YELLOW)
    model.attach_wire(block.top)
    lamp(model, 0.44, 0.44)


def market_hall(model: Model) -> None:
    pad(model, TILES)
    hall = Block(-0.04, -0.08, 0.76, 0.72, 0.38)
    model.box(hall.base, hall.size, WHITE, TEAL)
    windows(model, hall.storey(0.235, 0.12), DISPLAY._replace(bay=0.11))
    band(model, hall, 0.355, 0.024, TEAL)
    with model.placed(hall.top):
        _glass_vault(model, 0.3, 0.7)
    for facing, length in (("y", 0.72), ("x", 0.66)):
        with on_wall(model, hall, facing):
            shop_front(model, length, BLUE)
    roof_sign(model, (-0.04, 0.02, hall.height + 0.28), cart, RED, 0.125)
    for x, fruit in ((-0.36, ORANGE), (-0.27, GREEN), (-0.18, RED), (0.14, YELLOW), (0.23, RED)):
        crate(model, (x, 0.42, 0), 0.07)
        model.lump((x, 0.42, 0.07), 0.034, fruit, stretch=0.7)
    person(model, (-0.02, 0.42), VIOLET)
    model.attach_wire((-0.04, -0.3, hall.height + 0.3))
    lamp(model, 0.43, 0.43)


def _glass_vault(model: Model, radius: float, length: float) -> None:
    """A barrel roof along y, with a fanlight at its end."""
    curve = circle(20)[:11] * radius
    for i, ((x0, z0), (x1, z1)) in enumerate(pairwise(curve)):
        pane = [(x0, -length / 2, z0), (x0, length / 2, z0), (x1, length / 2, z1), (x1, -length / 2, z1)]
        glazed = i in (1, 2, 7, 8)
        model.polygon(pane, "#9ADCEB" if glazed else TEAL, "#D9A85C" if glazed else palette.UNLIT)
        model.polygon([(0, length / 2, 0), *pane[1:3]], "#5FA9D0", palette.WINDOW_LIGHTS[0])
        if i % 2 == 0:
            model.beam((0, length / 2, 0), pane[1], 0.006, WHITE)
        for y in np.linspace(-length / 2, length / 2, 6):
            model.beam((x0, y, z0), (x1, y, z1), 0.009, WHITE)


def hotel(model: Model) -> None:
    pad(model, TILES)
    block = Block(-0.04, -0.14, 0.76, 0.54, 0.9)
    walls(model, block, "#EAF2FA", CASEMENTS._replace(bay=0.11, floor=0.14, width=0.58, lit=0.75))
    for z in (0.165, 0.875):
        band(model, block, z, 0.022, NAVY)
    model.loft(
        [rectangle(block.top, 0.8, 0.58), rectangle((-0.04, -0.14, 1.02), 0.66, 0.44)], NAVY, "#6F8FD0"
    )
    with on_wall(model, block):
        entrance(model, -0.06, 0.24, PINK, reach=0.18)
        model.box((-0.06, 0.16, 0), (0.14, 0.33, 0.028), RED)
        model.box((0.3, 0.02, 0.25), (0.135, 0.04, 0.6), PINK, glow=shade(PINK, 0.7))
        for i, strokes in enumerate(_HOTEL):
            decal(model, _letter(strokes), (0.3, 0.043, 0.78 - 0.115 * i), 0.115, WHITE, WHITE)
    roof_sign(model, (-0.04, -0.08, 1.02), _bed, VIOLET, 0.125)
    for x in (-0.37, 0.35):
        park_tree(model, (x, 0.35, 0), 0.62)
    person(model, (0.1, 0.38), RED)
    model.attach_wire((-0.28, -0.25, 1.02))
    lamp(model, 0.2, 0.43)


def setback_tower(model: Model) -> None:
    glass = "#2F86CF"
    tier = _lobby(model, 0.74, BLUE)
    for width, height in ((0.68, 1.3), (0.54, 0.65), (0.38, 0.3)):
        tier = tier.above(width, width, height)
        glass_block(model, tier, glass, FRAME, DECK)
        band(model, tier, height - 0.02, 0.018, WHITE)
    model.box(tier.top, (0.24, 0.24, 0.08), FRAME, DECK, taper=0.7)
    mast(model, (tier.x, tier.y, tier.top[2] + 0.08), 0.26)


def round_tower(model: Model) -> None:
    lobby = _lobby(model, 0.76, TEAL)
    x, y, z = lobby.top
    for radius, height in ((0.36, 1.69), (0.26, 0.2)):
        foot, head = ([(x + i, y + j, level) for i, j in circle(20) * radius] for level in (z, z + height))
        curtain_wall(model, foot, head, "#17A2A6", "#CDEFEA", DECK)
        z += height
        model.cylinder((x, y, z), radius + 0.015, 0.022, WHITE)
        model.cylinder((x, y, z), radius - 0.02, 0.024, "#6FBDB8")
    mast(model, (x, y, z), 0.16)


def wedge_tower(model: Model) -> None:
    lobby = _lobby(model, 0.76, NAVY)
    shaft = lobby.above(0.66, 0.62, 1.82)
    glass_block(model, shaft, "#2559B0", "#8FB6E4", DECK)
    with model.placed(shaft.top):
        back, front, rise = -0.31, 0.31, 0.42
        model.polygon([(0.33, back, 0), (0.33, front, 0), (0.33, back, rise)], "#4C86CE")
        slope = np.linspace((front, 0), (back, rise), 6)
        for (y0, z0), (y1, z1) in pairwise(slope):
            pane = [(-0.33, y0, z0), (0.33, y0, z0), (0.33, y1, z1), (-0.33, y1, z1)]
            model.polygon(pane, shade("#62AEE8", 1 + 0.3 * z0), "#1A3F70")
            model.beam(pane[0], pane[1], 0.005, FRAME)
        for x in (-0.33, 0.33):
            model.beam((x, front, -shaft.height), (x, front, 0), 0.012, WHITE)
            model.beam((x, front, 0), (x, back, rise), 0.012, WHITE)
        model.beam((-0.33, back, rise), (0.33, back, rise), 0.012, WHITE)
        model.beam((0.33, back, -shaft.height), (0.33, back, rise), 0.012, WHITE)
        mast(model, (-0.25, back, rise), 0.1)


def twin_slabs(model: Model) -> None:
    lobby = _lobby(model, 0.78, TEAL)
    high = Block(-0.22, -0.05, 0.38, 0.72, 1.56, lobby.height)
    low = Block(0.15, -0.09, 0.36, 0.6, 1.04, lobby.height)
    for block, glass in ((high, "#35AFD6"), (low, "#1E8C9E")):
        glass_block(model, block, glass, FRAME, DECK)
        roof_deck(model, block, WHITE)
        with on_wall(model, block):
            for x in (-block.width / 2, block.width / 2):
                model.box((x, 0, 0), (0.024, 0.024, block.height), WHITE)
    air_handlers(model, high.top[2], (-0.26, 0.2))
    mast(model, (-0.28, -0.3, high.top[2]), 0.16)


def _lobby(model: Model, width: float, canopy: Colour) -> Block:
    pad(model, PLAZA)
    lobby = Block(-0.05, -0.05, width, width, 0.2)
    walls(model, lobby, WHITE, DISPLAY._replace(height=0.8, width=0.78, lit=1), DECK)
    with on_wall(model, lobby):
        entrance(model, 0, 0.18, canopy)
    for at in ((0.4, 0.4, 0), (-0.36, 0.41, 0), (0.41, -0.34, 0)):
        park_tree(model, at, 0.48)
    lamp(model, 0.44, 0.1)
    return lobby


_Strokes = list[list[tuple[float, float]]]
_HOTEL: list[_Strokes] = [
    [[(8, 6), (8, 26)], [(24, 6), (24, 26)], [(8, 16), (24, 16)]],
    [arc((16, 16), 10, 0, 360)],
    [[(7, 6), (25, 6)], [(16, 6), (16, 26)]],
    [[(23, 6), (9, 6), (9, 26), (23, 26)], [(9, 16), (20, 16)]],
    [[(10, 6), (10, 26), (24, 26)]],
]


def _letter(strokes: _Strokes) -> Drawing:
    def draw(pen: Pen) -> Pen:
        for stroke in strokes:
            pen.line(*stroke, width=5)
        return pen

    return draw


def _bag(pen: Pen) -> Pen:
    return pen.shape((7.5, 12), (24.5, 12), (26.5, 28), (5.5, 28)).line(
        *arc((16, 9), 5.5, 160, 380), width=2.8
    )


def _bed(pen: Pen) -> Pen:
    pen.box(2, 7, 3.5, 19).box(2, 18.5, 28, 4).box(26.5, 18.5, 3.5, 7.5)
    return pen.disc(10.3, 13.8, 3.2).box(15, 11, 15, 6.2, 2.4)
