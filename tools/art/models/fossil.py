"""Coal and gas plants. A tier adds a chimney; variant 1 is mirrored, in other colours."""

from art import palette
from art.mesh import circle
from art.model import Model
from art.models.architecture import FACTORY, RIBBON, Block, band, flat_roofed, shed
from art.models.parts import chimney, lamp, pad, tank, terminal, transformer
from art.palette import STEEL, YELLOW, Colour
from art.space import Spot

# For each tier, the x and the height of each chimney in the back row.
COAL_STACKS = {
    1: ((0.02, 0.8),),
    2: ((-0.2, 1.08), (0.1, 0.98)),
    3: ((-0.3, 1.36), (0.02, 1.3), (0.34, 1.24)),
}
GAS_STACKS = {
    1: ((-0.08, 0.6),),
    2: ((-0.22, 0.82), (-0.01, 0.82)),
    3: ((-0.33, 1.08), (-0.12, 1.08), (0.09, 1.08)),
}


def coal_plant(model: Model, tier: int, variant: int) -> None:
    brick, roof = (("#BE6243", "#5E6B80"), ("#B0684F", "#4F7A78"))[variant]
    pad(model, "#BDB5A8")
    with model.placed(mirror=variant == 1):
        for x, height in COAL_STACKS[tier]:
            chimney(model, (x, -0.35), 0.052 + 0.006 * tier, height, palette.RED)
        if tier == 1:
            boiler = Block(-0.19, -0.02, 0.46, 0.36, 0.26)
            shed(model, boiler, brick, roof, "x")
            terminal(model, (-0.25, -0.02, 0.37))
            shed(model, Block(-0.28, 0.31, 0.26, 0.2, 0.14), "#D17B55", roof, "x")
            tank(model, (0.32, -0.27), 0.09, 0.18, STEEL)
        else:
            boiler = (
                Block(-0.19, -0.06, 0.5, 0.32, 0.46) if tier == 2 else Block(-0.13, -0.06, 0.62, 0.34, 0.62)
            )
            flat_roofed(model, boiler, brick, FACTORY, "#6C6F7C", "#EAD9C0")
            terminal(model, (-0.34, 0, boiler.height))
            shed(model, Block(-0.2, 0.28, 0.48, 0.28, 0.1 * tier), "#D17B55", roof, "x")
            _silo(model, (0.34, -0.24 if tier == 2 else -0.08), 0.1, 0.1 + 0.1 * tier)
        _coal_yard(model, boiler)
        lamp(model, 0.08, 0.44)
        lamp(model, 0.44, 0.06)


def _silo(model: Model, at: Spot, radius: float, height: float) -> None:
    model.cylinder((*at, 0), radius, height, "#D5DADF")
    model.lathe((*at, height), [(radius + 0.008, 0), (0, 0.07)], STEEL)


def _coal_yard(model: Model, boiler: Block) -> None:
    """Heaps of coal, and a conveyor up to the boiler house."""
    model.rough_lathe((0.27, 0.26, 0.01), [(0.185, 0), (0.11, 0.1), (0, 0.19)], "#3D3B47", 10, 0.016)
    model.rough_lathe((0.35, 0.09, 0.01), [(0.1, 0), (0.06, 0.06), (0, 0.11)], "#46434F", 8, 0.01)
    wall = boiler.x + boiler.width / 2
    model.beam((0.27, 0.22, 0.17), (wall - 0.01, -0.1, boiler.height * 0.85), 0.02, "#F2B63C")


def gas_plant(model: Model, tier: int, variant: int) -> None:
    livery, stripe = ((palette.BLUE, palette.ORANGE), ("#4A6FC0", YELLOW))[variant]
    pad(model, "#CFCAC0")
    with model.placed(mirror=variant == 1):
        for x, height in GAS_STACKS[tier]:
            chimney(model, (x, -0.38), 0.032 + 0.005 * tier, height, livery)
        hall = Block(-0.24 + 0.04 * tier, -0.13, 0.32 + 0.08 * tier, 0.3, 0.13 + 0.11 * tier)
        flat_roofed(model, hall, palette.CLADDING, RIBBON, palette.shade(livery, 1.15))
        band(model, hall, hall.height - 0.035, 0.026, livery)
        terminal(model, (-0.33, -0.08, hall.height))
        _gas_sphere(model, (-0.28, 0.28), 0.125 + 0.008 * tier, stripe)
        if tier == 1:
            tank(model, (0.28, -0.18), 0.14, 0.2, stripe)
            transformer(model, 0.02, 0.2)
        else:
            _gas_sphere(model, (0.03, 0.29), 0.135, stripe)
            tank(model, (0.33, -0.27), 0.125, 0.19 * tier - 0.07, stripe)
            tank(model, (0.33, 0.03), 0.125, 0.1 * tier, stripe)
        source, sink = (-0.2, -0.1) if tier == 1 else (0.1, 0.1)
        for offset in (0, 0.05):
            bend = 0.31 + offset
            model.pipe([(source, bend, 0.06), (bend, bend, 0.06), (bend, sink, 0.06)], 0.014, YELLOW)
        lamp(model, 0.2, 0.44)
        lamp(model, 0.44, 0.2)


def _gas_sphere(model: Model, at: Spot, radius: float, stripe: Colour) -> None:
    equator = radius + 0.055
    model.ball((*at, equator), radius, palette.WHITE)
    model.cylinder((*at, equator - 0.012), radius + 0.004, 0.024, stripe)
    for x, y in circle(6) * (radius - 0.008) + at:
        model.beam((x, y, 0), (x, y, equator), 0.007, STEEL)
