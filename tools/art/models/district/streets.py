"""The traffic signals and the street lights."""

import math

import numpy as np

from art import palette
from art.mesh import CORNERS, circle
from art.model import Model
from art.models.district import decay
from art.models.district.furniture import bench, person, traffic_cone
from art.models.district.planting import COOL, WARM, flowerbed, hedge
from art.models.district.signs import SUNWARD
from art.models.district.weather import rust, shining, unweathered
from art.models.parts import PAD_TOP, car, pad, plot
from art.palette import ASPHALT, IRON, UNLIT, WHITE, Colour, mix
from art.space import Point, Spot

MARKINGS = PAD_TOP + 0.007
WORN_ASPHALT = "#8A8A90"
LENSES = ("#3BE873", "#FFC02E", "#FF4638")
LANTERN_IRON = "#2F5F78"


def signals(model: Model, repaired: bool) -> None:
    _crossroads(model, repaired)
    if repaired:
        _signal(model, (-0.3, -0.3, 0), 1.12, lit=True)
        _signal(model, (-0.33, 0.33, 0), 0.72, lit=True)
        _big_car(model, (0.34, 0.07), palette.RED, 0)
        _big_car(model, (0.07, -0.3), palette.BLUE, math.pi / 2)
        flowerbed(model, (0.34, 0.34), (0.2, 0.2), WARM)
        person(model, (-0.05, 0.32), palette.PINK)
        return
    with model.painted(rust):
        _signal(model, (-0.33, -0.27, 0), 1.05, lit=False, lean=0.33)
        _signal(model, (-0.37, 0.36, 0.03), 0.68, lit=False, lean=1.15)
    with model.painted(unweathered):
        _big_car(model, (0.26, 0.03), "#B8695A", 0.45)
        _big_car(model, (0.07, -0.1), "#7494B0", 1.2)
    model.mark("smoke", (0.14, -0.02, 0.1), 0.03)
    decay.puddle(model, (0.06, 0.14), 0.085, "#3A3A42")
    decay.crack(model, (0.32, 0.32), z=0.04)
    decay.crack(model, (-0.22, 0))
    for x, y in ((0.13, 0.39), (0.39, 0.2)):
        traffic_cone(model, x, y)


def _crossroads(model: Model, repaired: bool) -> None:
    pad(model, ASPHALT if repaired else WORN_ASPHALT)
    for i, j in CORNERS:
        plot(model, (0.335 * i, 0.335 * j), (0.28, 0.28), palette.PAVING, height=0.036)
        if repaired:
            plot(model, (0.345 * i, 0.345 * j), (0.22, 0.22), palette.LAWN, height=0.04)
    for quarter in range(4):
        with model.placed(turn=quarter * math.pi / 2):
            for across in np.linspace(-0.14, 0.14, 4):
                if repaired or model.random.random() < 0.65:
                    plot(model, (0.3, across), (0.17, 0.048), WHITE, MARKINGS)


def _signal(model: Model, at: Point, scale: float, lit: bool, lean: float = 0) -> None:
    with model.placed(at, scale=scale, turn=SUNWARD, lean=lean):
        model.cylinder((0, 0, 0), 0.045, 0.08, IRON)
        model.cylinder((0, 0, 0), 0.023, 0.36, palette.STEEL)
        model.box((0, 0, 0.32), (0.2, 0.07, 0.48), palette.YELLOW)
        with model.painted(shining if lit else unweathered):
            model.box((0, 0.012, 0.34), (0.16, 0.07, 0.44), "#2A2D38")
            for z, lens in zip((0.42, 0.56, 0.7), LENSES, strict=True):
                colour, glow = (lens, lens) if lit else (mix(lens, "#4A4A50", 0.68), UNLIT)
                model.polygon([(x, 0.05, z + up) for x, up in circle(20) * 0.058], colour, glow)
        if lit:
            model.light((0, 0.2, 0.3), 0.5 * scale)


def _big_car(model: Model, at: Spot, colour: Colour, turn: float) -> None:
    with model.placed((*at, -PAD_TOP), scale=1.9):
        car(model, (0, 0), colour, turn)


def lights(model: Model, repaired: bool) -> None:
    pad(model)
    plot(model, (0, -0.32), (0.93, 0.29), palette.LAWN if repaired else palette.DIRT)
    plot(model, (0, 0.28), (0.93, 0.36), ASPHALT if repaired else WORN_ASPHALT)
    for x in (-0.35, -0.12, 0.12, 0.35):
        plot(model, (x, 0.3), (0.12, 0.024), WHITE, MARKINGS)
    if repaired:
        for x in (-0.34, 0, 0.34):
            _lamp_post(model, (x, 0.02, 0), lit=True)
        hedge(model, (-0.4, -0.4), (0.2, -0.4))
        flowerbed(model, (-0.08, -0.26), (0.6, 0.12), COOL)
        bench(model, (-0.17, -0.05))
        person(model, (0.18, 0.02), palette.RED)
        _big_car(model, (0.16, 0.37), palette.YELLOW, 0)
        return
    with model.painted(rust):
        _lamp_post(model, (-0.32, 0.02, 0), lit=False, lean=-0.06)
        _lamp_post(model, (0, 0.02, 0), lit=False, lean=0.36)
        model.cylinder((0.34, 0.02, 0), 0.042, 0.12, LANTERN_IRON, palette.SOOT)
        _lamp_post(model, (0.36, 0.16, 0.04), lit=False, lean=1.4, turn=2.85)
    decay.broken_fence(model, (-0.4, -0.43), (0.2, -0.43))
    bench(model, (-0.16, -0.1), lean=0.25)
    decay.crack(model, (0.28, 0.33))
    decay.crack(model, (0.2, -0.14))
    decay.weeds(model, (0.1, -0.38), (0.41, -0.12))
    traffic_cone(model, 0.05, 0.41)


def _lamp_post(model: Model, at: Point, lit: bool, lean: float = 0, turn: float = -0.8) -> None:
    glass, glow = ("#FFE873", "#FFE9A0") if lit else ("#AEB8BC", UNLIT)
    with model.placed(at, lean=lean, turn=turn):
        post = [(0.05, 0), (0.042, 0.1), (0.02, 0.14), (0.016, 0.47), (0.042, 0.5)]
        model.lathe((0, 0, 0), post, LANTERN_IRON)
        with model.placed((0, 0, 0.5), turn=0.8):
            with model.painted(shining if lit else unweathered):
                model.box((0, 0, 0), (0.07, 0.07, 0.14), glass, taper=1.7, glow=glow)
            if not lit:
                _smash(model)
            for i, j in CORNERS:
                model.beam((0.035 * i, 0.035 * j, 0), (0.06 * i, 0.06 * j, 0.14), 0.004, LANTERN_IRON)
            model.box((0, 0, 0.14), (0.135, 0.135, 0.055), LANTERN_IRON, taper=0.2)
            model.ball((0, 0, 0.205), 0.016, palette.YELLOW)
        if lit:
            model.light((0, 0.08, 0.3), 0.55)


def _smash(model: Model) -> None:
    """A star-shaped hole in each of a lantern's panes."""
    star = circle(8, 0.3) * np.tile((0.042, 0.016), 4)[:, None] * (0.85, 1.2) + (0, 0.08)
    for quarter in range(4):
        with model.placed(turn=quarter * math.pi / 2):
            model.polygon([(x, 0.037 + 0.175 * z, z) for x, z in star], palette.SOOT)
