"""Traffic, lying along x. Each has a windscreen at both ends, so that one sprite serves both ways."""

import numpy as np

from art import palette
from art.model import Model
from art.models.valley.goods import COAL, heap, log_pile
from art.palette import GLASS, SOOT, WHITE, Colour

ENGINE_RED = "#EE3E32"
WIDTH = 0.078


def coal_lorry(model: Model) -> None:
    _flatbed(model, palette.ORANGE)
    model.box((0, 0, 0.045), (0.135, WIDTH + 0.006, 0.03), palette.STEEL, COAL)
    for x in (-0.03, 0.03):
        heap(model, (x, 0, 0.075), 0.04, COAL)


def timber_lorry(model: Model) -> None:
    _flatbed(model, palette.BLUE)
    with model.placed(mirror=True):
        log_pile(model, (0, 0, 0.045), 0.135, 2, 0.02)


def van(model: Model, variant: int) -> None:
    colour, livery = ((WHITE, palette.BLUE), (palette.TEAL, WHITE))[variant]
    _chassis(model, 0.175, colour)
    _cab(model, 0, 0.16, colour)
    model.box((0, 0, 0.04), (0.1, WIDTH + 0.002, 0.058), colour)
    model.box((0, 0, 0.052), (0.08, WIDTH + 0.005, 0.026), livery)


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


def _flatbed(model: Model, colour: Colour) -> None:
    _chassis(model, 0.22, colour)
    for x in (-0.091, 0.091):
        _cab(model, x, 0.038, colour)


def _chassis(model: Model, length: float, colour: Colour) -> None:
    model.box((0, 0, 0.014), (length, WIDTH, 0.034), colour)
    for x in (-0.3 * length, 0.3 * length):
        model.beam((x, -0.042, 0.018), (x, 0.042, 0.018), 0.018, SOOT, sides=10)


def _cab(model: Model, x: float, length: float, colour: Colour) -> None:
    model.box((x, 0, 0.048), (length, WIDTH - 0.004, 0.028), GLASS, taper=0.94)
    model.box((x, 0, 0.076), (length * 0.96, WIDTH - 0.004, 0.009), colour)
