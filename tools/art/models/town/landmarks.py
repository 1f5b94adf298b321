"""Landmarks: the town hall, the stadium and the TV tower."""

from itertools import pairwise

import numpy as np

from art import palette
from art.mesh import CORNERS, circle
from art.model import Model
from art.models.architecture import Block, band, belfry, gable, hip, on_wall, walls
from art.models.district.furniture import door, glazing, person
from art.models.district.planting import CHERRY, WARM, flowerbed, park_tree
from art.models.district.signs import FACING, roundel
from art.models.parts import beacon, fountain, lamp, pad, plot
from art.models.town.facades import flagpole
from art.palette import BLUE, CREAM, IRON, RED, SLATE, TEAL, WHITE, YELLOW, shade
from art.pen import Pen
from art.space import Array, Point

GOLD = "#F6C445"
FLOODLIGHT = "#EAF6FF"


def town_hall(model: Model) -> None:
    pad(model, "#EAE2CE")
    sashes = glazing(True, bay=0.1, floor=0.17)._replace(width=0.44, height=0.62)
    hall, tower = Block(0, -0.2, 0.84, 0.44, 0.42), Block(0, -0.16, 0.24, 0.24, 1.06)
    walls(model, hall, CREAM, sashes)
    band(model, hall, 0, 0.06, palette.STONE)
    hip(model, hall, SLATE, 0.16)
    for x in (-0.32, 0.32):
        pavilion = Block(x, -0.02, 0.21, 0.2, 0.46)
        walls(model, pavilion, "#F3DDB5", sashes)
        hip(model, pavilion, SLATE, 0.14)
        flagpole(model, (x, -0.02, 0.59), 0.17, RED if x < 0 else BLUE)
    model.box(tower.base, tower.size, "#F3DDB5")
    for z in (0.76, 1.04):
        band(model, tower._replace(width=0.26, depth=0.26), z, 0.024, WHITE)
    for facing in ("x", "y"):
        with on_wall(model, tower, facing), model.placed((0, 0.004, 0.91)):
            roundel(model, _clock_hands, 0.1, "#FFF3C8", lit=True, ink=IRON)
    tip = belfry(model, tower.above(0.17, 0.17, 0.17), WHITE, GOLD, rise=0.28)
    model.ball(tip, 0.018, GOLD, glow=GOLD)
    model.attach_wire(tip)
    portico = Block(0, 0.04, 0.34, 0.2, 0.035, 0.33)
    model.box(portico.base, portico.size, WHITE)
    gable(model, portico, WHITE, SLATE, "y", pitch=0.3)
    for step in range(3):
        model.box((0, 0.08, 0), (0.38, 0.16 + 0.05 * step, 0.064 - 0.014 * step), WHITE)
    for x in np.linspace(-0.14, 0.14, 4):
        model.cylinder((x, 0.115, 0), 0.017, 0.33, WHITE)
    with on_wall(model, hall):
        door(model, 0, (0.09, 0.22), RED, kept=True)
    with model.placed((0, 0.35, 0), scale=1.4):
        fountain(model, 0, 0)
    for x in (-0.31, 0.31):
        flowerbed(model, (x, 0.32), (0.22, 0.16), WARM)
        lamp(model, x / 2, 0.43)
    model.light((0.2, 0.1, 0.7), 0.5)
    model.light((0, 0.25, 0.2), 0.4)


def _clock_hands(pen: Pen) -> Pen:
    return pen.line((16, 4), (16, 16), (24, 20))


def stadium(model: Model) -> None:
    pad(model)
    for i, x in enumerate(np.linspace(-0.245, 0.245, 8)):
        plot(model, (x, 0), (0.07, 0.48), ("#5DBB4A", "#72CB58")[i % 2], 0.07)
    _pitch_markings(model, 0.07)
    tiers = [_oval(0.28 + 0.036 * i, 0.22 + 0.044 * i) for i in range(6)]
    for seat, (a, b) in enumerate(pairwise([*range(len(tiers[0])), 0])):
        # The near stand is low, so that the pitch shows over it.
        height = 0.27 - 0.11 * (tiers[0][a] + tiers[0][b]).sum() / 0.8
        levels = np.linspace(0.07, height, 6)
        colour = (RED, BLUE)[(seat + 2) // 4 % 2]
        for (inner, outer), high in zip(pairwise(tiers), levels[1:], strict=True):
            tread = [inner[a], inner[b], outer[b], outer[a]]
            fill = WHITE if outer is tiers[-1] else colour
            model.loft([[(*p, z) for p in tread] for z in (0, high)], shade(fill, 0.93), fill)
            if outer is not tiers[-1] and model.random.random() < 0.7:
                shirt = model.random.choice((YELLOW, WHITE, TEAL, "#F5C9A0"))
                model.ball((*np.mean(tread, axis=0), high + 0.008), 0.011, shirt)
        left, right = np.linspace(tiers[-1][a], tiers[-1][b], 6)[[1, 4]] * 1.006
        gate = [(*left, 0.025), (*right, 0.025), (*right, height * 0.58), (*left, height * 0.58)]
        model.polygon(gate, "#3F6285", palette.WINDOW_LIGHTS[0])
        left, right = tiers[-1][a] * 1.006, tiers[-1][b] * 1.006
        model.polygon(
            [(*left, height * 0.72), (*right, height * 0.72), (*right, height), (*left, height)], RED
        )
    # The near corner has no mast, which would hide the pitch.
    for x, y, turn in ((-0.41, -0.41, FACING), (-0.41, 0.41, -1.2), (0.41, -0.41, -0.37)):
        _floodlight(model, (x, y, 0.62), turn)
    model.light((0, 0, 0.4), 0.75, FLOODLIGHT)
    model.attach_wire((-0.41, -0.41, 0.62))


def _oval(half_length: float, half_width: float) -> Array:
    """A rounded rectangle, as a superellipse."""
    points = circle(36)
    return points / (np.abs(points) ** 3).sum(axis=1, keepdims=True) ** (1 / 3) * (half_length, half_width)


def _pitch_markings(model: Model, z: float) -> None:
    outline = [(0.21 * i, 0.15 * j, z) for i, j in (*CORNERS, CORNERS[0])]
    centre = [(x, y, z) for x, y in circle(12)[[*range(12), 0]] * 0.05]
    for path in (outline, centre, [(0, -0.15, z), (0, 0.15, z)]):
        for start, end in pairwise(path):
            model.beam(start, end, 0.004, WHITE)
    for x in (-0.21, 0.21):
        for start, end in pairwise(
            [(x, -0.05, z), (x, -0.05, z + 0.045), (x, 0.05, z + 0.045), (x, 0.05, z)]
        ):
            model.beam(start, end, 0.004, WHITE)


def _floodlight(model: Model, head: Point, turn: float) -> None:
    model.beam((*head[:2], 0), head, 0.008, palette.STEEL)
    with model.placed(head, turn=turn):
        model.box((0, 0, 0), (0.13, 0.014, 0.075), IRON)
        for across in (-0.04, 0, 0.04):
            for z in (0.008, 0.041):
                model.box((across, 0, z), (0.03, 0.022, 0.026), WHITE, glow=FLOODLIGHT)


def tv_tower(model: Model) -> None:
    pad(model, "#DDE4EA")
    model.cylinder((0, 0, 0), 0.43, 0.028, palette.LAWN)
    _deck(model, 0.03, 0.28, 0.12)
    shaft = [(0.19, 0.15), (0.125, 0.4), (0.09, 0.9), (0.068, 1.7), (0.058, 2.9)]
    model.lathe((0, 0, 0), shaft, "#F4F1EA")
    model.lathe((0, 0, 2.2), [(0.06, 0), (0.17, 0.08), (0.29, 0.2)], "#DCE3EA")
    _deck(model, 2.4, 0.29, 0.1)
    _deck(model, 2.525, 0.24, 0.08)
    model.lathe((0, 0, 2.63), [(0.23, 0), (0.14, 0.07), (0.06, 0.11)], RED)
    _deck(model, 2.88, 0.1, 0.05)
    for i, (low, high) in enumerate(pairwise(np.linspace(0, 1, 7))):
        profile = [(0.036 - 0.027 * t, 0.8 * t) for t in (low, high)]
        model.lathe((0, 0, 2.95), profile, (WHITE, RED)[i % 2])
    beacon(model, (0, 0, 3.76))
    for z, radius in ((0.9, 0.093), (1.3, 0.082), (1.7, 0.071)):
        model.lathe((0, 0, z), [(radius, 0), (radius, 0.025)], RED, glow="#FF6AA8")
    for z in (0.4, 1, 1.6, 2.1):
        model.light((0.22, 0.22, z), 0.62, "#9FB8FF")
    for x, y in ((-0.37, 0.37), (0.37, -0.37)):
        park_tree(model, (x, y, 0), 0.7, CHERRY)
    person(model, (0.3, 0.38), RED)
    model.attach_wire((0, 0, 0.6))
    lamp(model, 0.43, 0.33)


def _deck(model: Model, z: float, radius: float, height: float) -> None:
    """A round storey of lit glass under a white rim."""
    model.lathe((0, 0, z), [(radius, 0), (radius, height)], "#3F9FD0", glow="#FFD890")
    for x, y in circle(round(radius * 80)) * radius:
        model.beam((x, y, z), (x, y, z + height), 0.004, WHITE)
    model.cylinder((0, 0, z + height), radius + 0.018, 0.025, WHITE)
