"""Props for yards: crates, barrels, timber and heaps."""

from art import palette
from art.model import Model
from art.models.parts import PAD_TOP
from art.palette import PLANK, Colour, shade
from art.space import Point, Spot

BARK = "#AC7245"
SAWN = "#F7DBA4"
COAL = "#3D3B47"


def crate(model: Model, at: Point, size: float, colour: Colour = PLANK) -> None:
    with model.placed(at, scale=size):
        model.box((0, 0, 0), (0.94, 0.94, 1), colour)
        for z in (0, 0.8):
            model.box((0, 0, z), (1, 1, 0.16), shade(colour, 0.78))


def crates(model: Model, at: Spot, size: float = 0.085) -> None:
    """Three crates on the ground and one on top."""
    for x, y, z in ((-0.55, -0.55, 0), (0.55, -0.55, 0), (-0.55, 0.55, 0), (-0.5, -0.5, 1)):
        colour = shade(PLANK, model.random.uniform(0.88, 1.05))
        crate(model, (at[0] + x * size, at[1] + y * size, PAD_TOP + z * size), size, colour)


def barrels(model: Model, colour: Colour, *spots: Spot) -> None:
    for spot in spots:
        model.cylinder((*spot, PAD_TOP), 0.034, 0.085, colour, shade(colour, 1.15))
        model.cylinder((*spot, PAD_TOP + 0.036), 0.036, 0.014, palette.WHITE)


def container(model: Model, at: Point, colour: Colour) -> None:
    """A ribbed steel box that lies along x."""
    with model.placed(at):
        model.box((0, 0, 0), (0.27, 0.115, 0.11), colour, shade(colour, 1.08))
        for rib in range(-3, 4):
            model.box((rib * 0.037, 0, 0.008), (0.012, 0.123, 0.094), shade(colour, 0.84))


def log(model: Model, centre: Point, length: float, radius: float) -> None:
    """A log along y, which turns its sawn end to the sun."""
    with model.placed(centre):
        bark = shade(BARK, model.random.uniform(0.88, 1.15))
        model.beam((0, -length / 2, 0), (0, length / 2, 0), radius, bark, sides=9)
        model.beam((0, 0, 0), (0, length / 2 + 0.003, 0), radius * 0.8, SAWN, sides=9)


def log_pile(model: Model, at: Point, length: float, rows: int, radius: float = 0.034) -> None:
    with model.placed(at):
        for row in range(rows):
            for i in range(rows - row):
                across = radius * 2.1 * (i - (rows - row - 1) / 2)
                log(model, (across, 0, radius * (1 + 1.8 * row)), length, radius)


def planks(model: Model, at: Spot, length: float, layers: int) -> None:
    """A stack that lies along x."""
    with model.placed((*at, PAD_TOP)):
        for layer in range(layers):
            for y in (-0.04, 0, 0.04):
                base = model.random.uniform(-0.008, 0.008), y, 0.024 * layer
                model.box(base, (length, 0.035, 0.018), shade(SAWN, model.random.uniform(0.86, 1)))


def heap(model: Model, at: Point, radius: float, colour: Colour) -> None:
    model.rough_lathe(
        at, [(radius, 0), (0.6 * radius, 0.55 * radius), (0, radius)], colour, 10, 0.08 * radius
    )
