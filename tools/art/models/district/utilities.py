"""The water works and the substation."""

from itertools import pairwise

import numpy as np

from art import palette
from art.icons.general import BOLT, drop
from art.mesh import rectangle
from art.model import Model
from art.models.district import decay
from art.models.district.planting import COOL, WARM, flowerbed, park_tree
from art.models.district.signs import SUNWARD, roundel
from art.models.district.weather import grime, rust, shining, unweathered
from art.models.parts import PAD_TOP, beacon, lamp, pad, plot, transformer
from art.models.renewables import solar_panel
from art.palette import CLADDING, IRON, RED, STEEL, WHITE, YELLOW
from art.space import Point

AZURE = "#2FA0E6"
BASIN = 0.2, 0.2


def water(model: Model, repaired: bool) -> None:
    pad(model)
    plot(model, (0, 0), (0.86, 0.86), palette.LAWN if repaired else "#EBCB90")
    model.cylinder((*BASIN, 0), 0.25, 0.04, palette.CONCRETE, palette.WATER if repaired else "#C9A670")
    model.lathe((*BASIN, 0), [(0.25, 0), (0.25, 0.075)], palette.CONCRETE)
    model.lathe((*BASIN, 0.075), [(0.25, 0), (0.22, 0)], WHITE)
    model.lathe((*BASIN, 0.075), [(0.22, 0), (0.22, -0.04)], palette.CONCRETE)
    with model.painted(unweathered if repaired else rust):
        with model.placed((-0.2, -0.22, 0), turn=0 if repaired else -0.3, lean=0 if repaired else 0.17):
            _water_tower(model, repaired)
        _tap(model)
    if repaired:
        with model.painted(shining):
            model.lathe((0.1, 0.25, 0.04), [(0.05, 0), (0.026, 0.025), (0.02, 0.17)], "#7FD8F5")
            for radius in (0.075, 0.115):
                model.lathe((0.11, 0.24, 0.042), [(radius + 0.012, 0), (radius, 0)], palette.SHALLOWS)
        model.light((*BASIN, 0.16), 0.36, "#70D8FF")
        park_tree(model, (0.17, -0.33, 0), 0.9)
        flowerbed(model, (-0.38, 0.22), (0.13, 0.36), COOL)
        lamp(model, 0.42, -0.1)
        return
    for spot in ((0.27, 0.15), (0.16, 0.28)):
        decay.crack(model, spot, 0.12, z=0.042)
    for spot in ((-0.3, 0.3), (0.3, -0.17), (-0.28, 0.05)):
        decay.crack(model, spot)
    decay.dead_tree(model, (0.16, -0.34), 0.85)
    decay.barrel(model, (-0.3, 0.4, 0.065), AZURE, lean=1.55)


def _water_tower(model: Model, repaired: bool) -> None:
    feet, knees, hips = (
        rectangle((0, 0, z), side, side) for z, side in ((0, 0.32), (0.2, 0.27), (0.4, 0.22))
    )
    for i in range(4):
        model.beam(feet[i], hips[i], 0.015, WHITE)
        model.beam(knees[i], knees[i - 1], 0.009, WHITE)
        if repaired or i % 2:
            model.beam(feet[i], knees[i - 1], 0.007, WHITE)
            model.beam(knees[i - 1], hips[i], 0.007, WHITE)
    model.cylinder((0, 0, 0), 0.028, 0.4, AZURE)
    model.cylinder((0, 0, 0.39), 0.215, 0.025, WHITE)
    model.cylinder((0, 0, 0.41), 0.19, 0.28, "#7CCBF2", palette.SOOT)
    with model.placed((0, 0, 0.69 if repaired else 0.72), lean=0 if repaired else 0.22, turn=2):
        model.lathe((0, 0, 0), [(0.21, 0), (0.11, 0.07), (0, 0.11)], AZURE)
        model.ball((0, 0, 0.115), 0.022, WHITE)
    with (
        model.placed(turn=SUNWARD - 0.15),
        model.placed((0, 0.2, 0.55)),
        model.painted(unweathered if repaired else grime),
    ):
        roundel(model, drop, 0.115, "#1F7FD0", repaired)


def _tap(model: Model) -> None:
    model.pipe([(-0.17, 0.25, 0), (-0.17, 0.25, 0.27), (0.1, 0.25, 0.27), (0.1, 0.25, 0.22)], 0.034, CLADDING)
    model.cylinder((0.1, 0.25, 0.195), 0.042, 0.03, CLADDING)
    model.ball((-0.04, 0.25, 0.27), 0.052, CLADDING)
    model.cylinder((-0.04, 0.25, 0.3), 0.013, 0.06, STEEL)
    for size in ((0.15, 0.032, 0.025), (0.032, 0.15, 0.025)):
        model.box((-0.04, 0.25, 0.355), size, RED)


def power(model: Model, repaired: bool) -> None:
    pad(model, palette.CONCRETE)
    with model.painted(unweathered if repaired else rust):
        with model.placed((-0.27, -0.22, 0), turn=0 if repaired else -0.3, lean=0 if repaired else 0.3):
            _pylon(model, repaired)
            arms = model.locate([(-0.12, 0.12, 0.57), (0.12, -0.12, 0.57)])
        with model.placed((0.22, -0.04, 0), scale=2.3):
            transformer(model, 0, 0)
    cabinet = -0.2, 0.24, 0
    with model.placed(cabinet):
        model.box((0, 0, 0), (0.36, 0.2, 0.28), YELLOW)
        model.box((0, 0, 0.28), (0.39, 0.23, 0.025), palette.SLATE)
        for z in (0.08, 0.13, 0.18):
            model.box((0.18, 0, z), (0.008, 0.13, 0.02), IRON)
        with model.placed((0, 0.115, 0.17 if repaired else 0.14), lean=0 if repaired else -0.35):
            roundel(model, lambda pen: pen.shape(*BOLT), 0.135, "#2B3A55", repaired, ink="#FFDD44")
    if repaired:
        _cable(model, arms[0], (-0.2, 0.2, 0.3))
        _cable(model, arms[1], (0.22, -0.04, 0.32))
        plot(model, (0.25, 0.29), (0.42, 0.34), palette.LAWN)
        solar_panel(model, (0.27, 0.28), 0.33, 0.2, ("#2F62B8", "#3F7AD0"))
        flowerbed(model, (0.08, -0.38), (0.26, 0.12), WARM)
        lamp(model, 0.44, 0.1)
        lamp(model, -0.43, 0.43)
        return
    _cable(model, arms[0], (-0.05, 0.05, PAD_TOP))
    _cable(model, arms[1], (0.25, -0.26, PAD_TOP))
    decay.puddle(model, (0.25, 0.12), 0.19, "#45434A")
    model.mark("smoke", (0.22, -0.04, 0.26), 0.04)
    decay.barrel(model, (0.12, 0.36, 0.068), RED, lean=1.55, turn=0.3)
    decay.weeds(model, (0.41, 0.4), (0.05, 0.42), (0.42, -0.2))


def _pylon(model: Model, repaired: bool) -> None:
    widths = ((0, 0.27), (0.22, 0.18), (0.42, 0.11), (0.62, 0.07), (0.86, 0.02))
    for lower, upper in pairwise(rectangle((0, 0, z), width, width) for z, width in widths):
        for i in range(4):
            model.beam(lower[i], upper[i], 0.012, CLADDING)
            model.beam(lower[i], upper[i - 1], 0.007, CLADDING)
            model.beam(upper[i], upper[i - 1], 0.007, CLADDING)
    for z, arm in ((0.64, 0.13), (0.77, 0.095)):
        model.beam((-arm, arm, z), (arm, -arm, z), 0.016, RED)
        for side in (-0.9, 0.9):
            model.cylinder((side * arm, -side * arm, z - 0.07), 0.015, 0.06, palette.TEAL)
    if repaired:
        beacon(model, (0, 0, 0.875))


def _cable(model: Model, start: Point, end: Point) -> None:
    path = np.linspace(start, end, 9)
    path[:, 2] -= 0.07 * np.sin(np.linspace(0, np.pi, 9))
    for near, far in pairwise(path):
        model.beam(near, far, 0.006, IRON)
