"""The pylon, and a neutral power works for kinds of plant that have no model of their own."""

from itertools import pairwise

from art import palette
from art.mesh import rectangle
from art.model import Model
from art.models.architecture import FACTORY, Block, band, flat_roofed, sawtooth, walls
from art.models.parts import lamp, pad, plot, tank, terminal, transformer
from art.palette import CLADDING, STEEL, VIOLET, YELLOW

BOLT = ((0.15, 1), (-0.5, -0.12), (0.08, -0.12)), ((-0.15, -1), (0.5, 0.12), (-0.08, 0.12))


def generic_plant(model: Model, tier: int, variant: int) -> None:
    pad(model)
    with model.placed(mirror=variant == 1):
        core = Block(-0.22, -0.24, 0.42, 0.38, 0.2 + 0.2 * tier)
        flat_roofed(model, core, CLADDING, FACTORY._replace(bay=0.14, floor=0.26, width=0.4, height=0.6))
        band(model, core, core.height - 0.04, 0.03, VIOLET)
        _sign(model, core)
        _sawtooth_hall(model, Block(-0.18, 0.22, 0.52, 0.36, 0.13 + 0.04 * tier))
        for i, y in enumerate((-0.31, -0.04)[:tier]):
            tank(model, (0.27, y), 0.12, 0.1 + 0.17 * tier - 0.16 * i, VIOLET)
        plot(model, (0.29, 0.29), (0.28, 0.3), "#B9B4AC")
        for y in (0.21, 0.36):
            transformer(model, 0.29, y)
        terminal(model, (-0.34, -0.34, core.height), 0.2)
        lamp(model, 0.12, 0.44)
        lamp(model, 0.44, 0.1)


def _sign(model: Model, roof: Block) -> None:
    """A lightning bolt on a board, lit at night."""
    with model.placed((roof.x + 0.04, roof.y + roof.depth / 2 - 0.03, roof.height + 0.12)):
        model.box((0, 0, -0.1), (0.18, 0.02, 0.2), VIOLET)
        for half in BOLT:
            model.polygon([(x * 0.11, 0.012, z * 0.085) for x, z in half], "#FFDD55", glow=YELLOW)


def _sawtooth_hall(model: Model, hall: Block) -> None:
    walls(model, hall, "#DAD5E6", FACTORY)
    sawtooth(model, hall, "#DAD5E6", STEEL)


def pylon(model: Model) -> None:
    steel = "#EDEFF2"
    widths = ((0, 0.13), (0.15, 0.085), (0.29, 0.05), (0.5, 0.014))
    levels = [rectangle((0, 0, z), width, width) for z, width in widths]
    for lower, upper in pairwise(levels):
        for i in range(4):
            model.beam(lower[i], upper[i], 0.008, steel)
            model.beam(lower[i], upper[i - 1], 0.005, steel)
    for foot in levels[0]:
        model.box(foot, (0.035, 0.035, 0.018), palette.CONCRETE)
    for z, arm in ((0.45, 0.06), (0.36, 0.085)):
        model.beam((-arm, arm, z), (arm, -arm, z), 0.01, palette.RED)
    model.attach_wire((0, 0, 0.46))
