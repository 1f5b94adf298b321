"""Road vehicles, lying along x, at the size that they have on a town's roads.

Each is alike at both ends, so that one sprite serves both directions.
"""

import numpy as np

from art import palette
from art.icons.town import cross
from art.mesh import rectangle
from art.model import Model
from art.models.district.signs import arrows_round, decal
from art.models.valley.goods import COAL, heap, log_pile
from art.models.valley.vehicles import ENGINE_RED
from art.palette import BLUE, GREEN, ORANGE, RED, SOOT, TEAL, WHITE, YELLOW, Colour
from art.pen import Drawing

CAR_COLOURS = (RED, WHITE, YELLOW, "#3F8FE0", "#3DB565", "#B07FE8")
POLICE_BLUE = "#2B4FA8"
WINDSCREEN = "#35567A"
FLASHER = "#4AB0FF"
LENGTH, WIDTH = 0.234, 0.112  # of a large vehicle's body; its wheels and lamps stand a little proud
SILL = 0.062


def car(model: Model, variant: int) -> None:
    _saloon(model, CAR_COLOURS[variant], CAR_COLOURS[variant])


def patrol(model: Model) -> None:
    _saloon(model, POLICE_BLUE, WHITE)
    model.box((0, 0, 0.02), (0.066, 0.103, 0.033), WHITE)
    for y, colour in ((-0.017, RED), (0.017, FLASHER)):
        model.box((0, y, 0.094), (0.026, 0.034, 0.018), colour, glow=colour)


def bus(model: Model) -> None:
    _chassis(model, TEAL)
    _windows(model, SILL + 0.008, TEAL)
    _windows(model, 0.128, TEAL, height=0.036)
    model.box((0, 0, SILL), (LENGTH, WIDTH, 0.008), TEAL)
    model.box((0, 0, 0.108), (LENGTH, WIDTH, 0.02), WHITE)
    model.box((0, 0, 0.164), (LENGTH, WIDTH, 0.014), TEAL, taper=0.93)
    model.box((0, 0, 0.178), (0.15, 0.06, 0.005), WHITE)


def school_bus(model: Model) -> None:
    paint = "#FFC21F"
    _chassis(model, paint)
    model.box((0, 0, 0.05), (LENGTH + 0.002, WIDTH + 0.002, 0.006), SOOT)
    model.box((0, 0, SILL), (LENGTH, WIDTH, 0.012), paint)
    _windows(model, 0.074, paint)
    model.box((0, 0, 0.112), (LENGTH, WIDTH, 0.022), paint, taper=0.9)
    for x in (-0.05, 0.05):
        model.box((x, 0, 0.134), (0.04, 0.04, 0.004), WHITE)


def ambulance(model: Model) -> None:
    _box_van(model, WHITE, WHITE)
    model.box((0, 0, 0.048), (LENGTH + 0.002, WIDTH + 0.003, 0.012), RED)
    _badge(model, cross, RED)
    for size in ((0.08, 0.026, 0.003), (0.026, 0.08, 0.003)):
        model.box((0, 0, 0.14), size, RED)
    _flashers(model, FLASHER)


def dustcart(model: Model) -> None:
    _box_van(model, WHITE, GREEN)
    model.box((0, 0, 0.14), (0.14, WIDTH, 0.018), GREEN, taper=0.75)
    _badge(model, arrows_round, WHITE)
    _flashers(model, ORANGE)


def van(model: Model, variant: int) -> None:
    colour, livery = ((WHITE, BLUE), (TEAL, WHITE))[variant]
    _box_van(model, colour, colour)
    model.box((0, 0, 0.08), (0.11, WIDTH + 0.003, 0.036), livery)


def fire_engine(model: Model) -> None:
    _box_van(model, ENGINE_RED, ENGINE_RED, height=0.122)
    model.box((0, 0, 0.05), (LENGTH + 0.002, WIDTH + 0.003, 0.01), WHITE)
    for x in (-0.034, 0.034):
        model.box((x, 0, 0.07), (0.052, WIDTH + 0.003, 0.04), palette.CLADDING)
    for y in (-0.022, 0.022):
        model.beam((-0.08, y, 0.134), (0.08, y, 0.134), 0.005, WHITE)
    for x in np.linspace(-0.064, 0.064, 5):
        model.beam((x, -0.022, 0.134), (x, 0.022, 0.134), 0.004, WHITE)
    _flashers(model, FLASHER)


def coal_lorry(model: Model) -> None:
    _cabs(model, ORANGE)
    model.box((0, 0, SILL), (0.14, WIDTH + 0.004, 0.045), palette.STEEL, COAL)
    for x in (-0.022, 0.022):
        heap(model, (x, 0, 0.105), 0.048, COAL)


def timber_lorry(model: Model) -> None:
    _cabs(model, BLUE)
    with model.placed(mirror=True):
        log_pile(model, (0, 0, SILL), 0.136, 2, 0.027)


def _saloon(model: Model, paint: Colour, roof: Colour) -> None:
    _running_gear(model, 0.21, 0.1, 0.021)
    model.box((0, 0, 0.014), (0.21, 0.1, 0.03), paint)
    model.box((0, 0, 0.044), (0.21, 0.1, 0.011), paint, taper=0.93)
    glass = [rectangle((0, 0, 0.055), 0.138, 0.09), rectangle((0, 0, 0.087), 0.09, 0.078)]
    model.loft(glass, WINDSCREEN)
    model.box((0, 0, 0.087), (0.094, 0.081, 0.007), roof, taper=0.92)
    for low, high in zip(*glass, strict=True):
        model.beam(low, high, 0.003, roof)


def _running_gear(model: Model, length: float, width: float, wheel: float) -> None:
    """Wheels, bumpers and lamps."""
    for end in (-1, 1):
        x, out = end * 0.3 * length, width / 2 + 0.002
        model.beam((x, -out, wheel), (x, out, wheel), wheel, SOOT, sides=12)
        model.beam((x, -out - 0.001, wheel), (x, out + 0.001, wheel), wheel * 0.45, "#D5DAE0", sides=8)
        model.box((end * length / 2, 0, 0.012), (0.005, width, 0.01), "#C6CDD4")
        for y in (-0.32 * width, 0.32 * width):
            model.box((end * length / 2, y, 0.028), (0.005, 0.022, 0.014), "#FFF6DC", glow="#FFF0C0")


def _chassis(model: Model, paint: Colour) -> None:
    _running_gear(model, LENGTH, WIDTH, 0.023)
    model.box((0, 0, 0.016), (LENGTH, WIDTH, SILL - 0.016), paint)


def _windows(model: Model, z: float, pillars: Colour, height: float = 0.038) -> None:
    model.box((0, 0, z), (LENGTH - 0.004, WIDTH - 0.004, height), WINDSCREEN, glow="#E8C070")
    for x in np.linspace(-0.5, 0.5, 6) * (LENGTH - 0.008):
        for y in (-WIDTH / 2 + 0.004, WIDTH / 2 - 0.004):
            model.box((x, y, z), (0.008, 0.008, height), pillars)


def _cabs(model: Model, paint: Colour) -> None:
    _chassis(model, paint)
    for x in (-0.093, 0.093):
        model.box((x, 0, SILL), (0.046, WIDTH - 0.004, 0.036), WINDSCREEN, taper=0.92)
        model.box((x, 0, 0.098), (0.045, WIDTH - 0.006, 0.011), paint)


def _box_van(model: Model, cab: Colour, body: Colour, height: float = 0.14) -> None:
    _cabs(model, cab)
    model.box((0, 0, 0.046), (0.144, WIDTH + 0.001, height - 0.046), body)


def _badge(model: Model, drawing: Drawing, colour: Colour) -> None:
    for turn in (0, np.pi):
        with model.placed(turn=turn):
            decal(model, drawing, (0, WIDTH / 2 + 0.002, 0.1), 0.068, colour)


def _flashers(model: Model, colour: Colour) -> None:
    for x in (-0.095, 0.095):
        model.box((x, 0, 0.109), (0.02, 0.07, 0.014), colour, glow=colour)
