"""Peakers: open-cycle gas turbines in containers. A tier adds a turbine; variant 1 is mirrored."""

import numpy as np

from art import palette
from art.model import Model
from art.models.architecture import RIBBON, Block, band, flat_roofed, on_wall
from art.models.parts import PAD_TOP, lamp, pad, terminal, transformer
from art.palette import CLADDING, IRON, LAMPLIGHT, STEEL, WHITE, YELLOW, Colour, shade
from art.space import Spot

# For each tier, the y of each turbine.
ROWS = {1: (-0.16,), 2: (-0.3, 0.02), 3: (-0.32, -0.01, 0.3)}
EXHAUST = "#5D6475"


def peaker(model: Model, tier: int, variant: int) -> None:
    livery = ("#F7922E", "#F2743A")[variant]
    pad(model, "#C4C0B8")
    with model.placed(mirror=variant == 1):
        for y in ROWS[tier]:
            with model.placed((0, y, PAD_TOP)):
                _turbine(model, 0.13 + 0.025 * tier, livery)
                _stack(model, (-0.33, 0), 0.3 + 0.1 * tier, livery)
        if tier < 3:
            cabin = Block(0.24, 0.33 if tier == 2 else 0.26, 0.26, 0.18, 0.15)
            flat_roofed(model, cabin, CLADDING, RIBBON, livery)
            _fuel_tank(model, (-0.24, cabin.y), livery)
        if tier == 1:
            transformer(model, 0.33, 0.06)
        terminal(model, (0.43, -0.43, 0), 0.36 + 0.06 * tier)
        lamp(model, 0.02, 0.44)
        lamp(model, 0.44, 0.15)


def _turbine(model: Model, height: float, livery: Colour) -> None:
    """A ribbed container along x, with its air filter on the roof and a duct to the stack."""
    case = Block(0.1, 0, 0.54, 0.2, height)
    model.box(case.base, case.size, livery, shade(livery, 1.08))
    band(model, case, 0, 0.022, IRON)
    with on_wall(model, case):
        for x in np.linspace(-0.25, 0.25, 11):
            model.box((x, 0, 0.022), (0.012, 0.012, height - 0.028), shade(livery, 0.84))
        for x in (-0.15, 0, 0.15):
            model.box((x, 0, height * 0.5), (0.07, 0.016, 0.045), palette.GLASS, glow=LAMPLIGHT)
    with on_wall(model, case, "x"):
        model.box((0, 0, 0.022), (0.12, 0.012, height * 0.6), WHITE)
        model.box((0, 0, height * 0.8), (0.08, 0.02, 0.018), "#FFF6DC", glow="#FFF0C0")
    intake = Block(0.24, 0, 0.17, 0.21, 0.1, height + 0.025)
    model.box((intake.x, 0, height), (0.11, 0.13, 0.025), STEEL)
    model.box(intake.base, intake.size, CLADDING)
    for z in (0.014, 0.042, 0.07):
        band(model, intake, z, 0.013, EXHAUST)
    for x in (-0.08, 0.05):
        model.cylinder((x, 0, height), 0.048, 0.02, WHITE)
        model.cylinder((x, 0, height), 0.036, 0.022, IRON)
    model.beam((-0.3, 0, 0.09), (-0.16, 0, 0.09), 0.066, "#C6CDD4", sides=12)
    model.pipe([(-0.2, 0.06, 0.1), (-0.2, 0.125, 0.1), (-0.2, 0.125, 0.02), (0.3, 0.125, 0.02)], 0.01, YELLOW)


def _stack(model: Model, at: Spot, height: float, livery: Colour) -> None:
    with model.placed((*at, 0)):
        model.box((0, 0, 0), (0.21, 0.22, 0.17), EXHAUST)
        model.box((0, 0, 0.17), (0.21, 0.22, 0.04), STEEL, taper=0.8)
        model.cylinder((0, 0, 0.2), 0.084, height - 0.2, "#B9C2CC")
        model.cylinder((0, 0, height - 0.11), 0.087, 0.05, livery)
        model.cylinder((0, 0, height - 0.035), 0.093, 0.035, IRON)
        model.cylinder((0, 0, height), 0.074, 0.002, palette.SOOT)
        model.ball((0.066, 0.066, height - 0.02), 0.012, palette.RED, glow="#FF4030")
        model.mark("smoke", (0, 0, height), 0.07)
        model.light((0.16, 0.14, 0.3), 0.26)


def _fuel_tank(model: Model, at: Spot, stripe: Colour) -> None:
    with model.placed((*at, 0)):
        for x in (-0.08, 0.08):
            model.box((x, 0, 0), (0.03, 0.11, 0.06), palette.CONCRETE)
            model.beam((x - 0.012, 0, 0.1), (x + 0.012, 0, 0.1), 0.063, stripe, sides=12)
        model.pipe([(0, 0, 0.1), (-0.11, 0, 0.1), (0.11, 0, 0.1)], 0.058, WHITE)
