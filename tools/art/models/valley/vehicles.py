"""The engine that stands in front of the fire station. Traffic is in `town/vehicles.py`."""

import numpy as np

from art.model import Model
from art.palette import GLASS, SOOT, WHITE, Colour

ENGINE_RED = "#EE3E32"
WIDTH = 0.078


def fire_engine(model: Model) -> None:
    _chassis(model, 0.22, ENGINE_RED)
    _cab(model, 0, 0.215, ENGINE_RED)
    model.box((0, 0, 0.045), (0.13, WIDTH + 0.002, 0.042), ENGINE_RED)
    model.box((0, 0, 0.036), (0.223, WIDTH + 0.004, 0.009), WHITE)
    for side in (-1, 1):
        model.beam((-0.07, side * 0.017, 0.097), (0.07, side * 0.017, 0.097), 0.004, WHITE)
        model.box((side * 0.088, 0, 0.085), (0.016, 0.05, 0.014), "#4AB0FF")
    for x in np.linspace(-0.06, 0.06, 5):
        model.beam((x, -0.017, 0.097), (x, 0.017, 0.097), 0.003, WHITE)


def _chassis(model: Model, length: float, colour: Colour) -> None:
    model.box((0, 0, 0.014), (length, WIDTH, 0.034), colour)
    for x in (-0.3 * length, 0.3 * length):
        model.beam((x, -0.042, 0.018), (x, 0.042, 0.018), 0.018, SOOT, sides=10)


def _cab(model: Model, x: float, length: float, colour: Colour) -> None:
    model.box((x, 0, 0.048), (length, WIDTH - 0.004, 0.028), GLASS, taper=0.94)
    model.box((x, 0, 0.076), (length * 0.96, WIDTH - 0.004, 0.009), colour)
