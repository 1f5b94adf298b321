"""Stores of power: battery farms and pumped storage."""

import numpy as np

from art import palette
from art.icons.general import BOLT
from art.mesh import circle
from art.model import Model
from art.models.architecture import Block, band, belfry, on_wall, shed
from art.models.district.signs import strips
from art.models.hydro import rippled
from art.models.parts import PAD_TOP, lamp, pad, terminal, transformer
from art.models.trees import pine_tree
from art.palette import BLUE, CLADDING, CONCRETE, CREAM, IRON, SLATE, WATER, WHITE, Colour, rgb, shade
from art.space import Array, Point, Spot

# For each tier, the y of each row of containers and how high it is stacked, in two columns.
STACKS = {
    1: ((-0.26, (1, 1)), (0.06, (1, 1))),
    2: ((-0.34, (2, 2)), (-0.1, (1, 1)), (0.14, (1, 1))),
    3: ((-0.34, (4, 3)), (-0.1, (3, 2)), (0.14, (2, 1))),
}
CONTAINER = 0.38, 0.18, 0.15
CHARGE_GLOW = "#5CFFB0"
HILL = -0.115, -0.135


def battery(model: Model, tier: int, variant: int) -> None:
    livery = ("#2FBF71", "#22B8A8")[variant]
    pad(model, "#A3A6B0")
    with model.placed(mirror=variant == 1):
        for y, heights in STACKS[tier]:
            for x, height in zip((-0.23, 0.2), heights, strict=True):
                for level in range(height):
                    base = x, y, PAD_TOP + level * CONTAINER[2]
                    _container(model, base, livery)
                    if level == height - 1:
                        _roof_bolt(model, (x, y, base[2] + CONTAINER[2] + 0.002))
        for x in (-0.35, -0.2, -0.05, 0.1)[: tier + 1]:
            _inverter(model, (x, 0.36), livery)
        transformer(model, 0.3, 0.36)
        terminal(model, (0.44, -0.44, 0), 0.24 + 0.14 * tier)
        lamp(model, 0.43, 0.28)


def _container(model: Model, base: Point, livery: Colour) -> None:
    """A white container, with a coloured lid and a row of charge lights."""
    case = Block(*base[:2], *CONTAINER, base[2])
    model.box(case.base, case.size, WHITE, livery)
    band(model, case, 0, 0.016, IRON)
    band(model, case, case.height - 0.022, 0.023, livery)
    with on_wall(model, case):
        for x in np.linspace(-0.14, 0.14, 5):
            model.box((x, 0, 0.04), (0.044, 0.008, 0.066), shade(livery, 1.1), glow=CHARGE_GLOW)
        model.light((0, 0.07, 0.08), 0.17, "#2F9F70")
    with on_wall(model, case, "x"):
        for x in (-0.042, 0.042):
            model.beam((x, 0, 0.072), (x, 0.008, 0.072), 0.032, palette.STEEL, sides=12)
            model.beam((x, 0, 0.072), (x, 0.01, 0.072), 0.022, IRON, sides=12)


def _roof_bolt(model: Model, centre: Point) -> None:
    flat = strips(lambda pen: pen.shape(*BOLT)) @ [(0, -0.22, 0), (0.3, 0, 0)]
    model.triangles(flat + centre, WHITE, glow="#3C9F78")


def _inverter(model: Model, at: Spot, livery: Colour) -> None:
    cabinet = Block(*at, 0.11, 0.09, 0.11)
    model.box(cabinet.base, cabinet.size, "#66738A", CLADDING)
    with on_wall(model, cabinet):
        model.box((0, 0, 0.07), (0.07, 0.006, 0.022), livery, glow=CHARGE_GLOW)


def pumped_storage(model: Model, tier: int, variant: int) -> None:
    height, rim = 0.07 + 0.16 * tier, 0.195 + 0.03 * tier
    pad(model, palette.GRAVEL)
    _upper_reservoir(model, height, rim)
    _lower_pool(model, 0.14 + 0.015 * tier)
    hall = Block(-0.16, 0.365, 0.24 + 0.08 * tier, 0.17, 0.11 + 0.02 * tier)
    shed(model, hall, CREAM, SLATE, "x")
    crest = HILL[1] + rim
    for x in HILL[0] + 0.075 * (np.arange(tier + 1) - tier / 2):
        path = [(x, crest - 0.04, height - 0.03), (x, crest + 0.03, height - 0.04), (x, 0.3, 0.06)]
        model.pipe(path, 0.026, WHITE)
        for along in (0.2, 0.5):
            collar = (np.add(path[1], np.subtract(path[2], path[1]) * t) for t in (along, along + 0.07))
            model.beam(*collar, 0.03, BLUE, sides=12)
    tower = Block(HILL[0] - rim * 0.66, HILL[1] - rim * 0.66, 0.085, 0.085, 0.17, height - 0.02)
    model.attach_wire(belfry(model, tower, CREAM, SLATE, rise=0.06))
    for x, y, size in ((0.36, -0.35, 0.75), (0.38, -0.16, 0.55), (0.24, -0.4, 0.55)):
        pine_tree(model, (x, y, 0), size, model.random.choice(palette.PINE_GREENS))
    transformer(model, 0.36, 0.01)
    lamp(model, HILL[0] + rim * 0.7, HILL[1] + rim * 0.7, height - 0.04)
    lamp(model, 0.09, 0.2)


def _upper_reservoir(model: Model, height: float, rim: float) -> None:
    """A round basin on a hill of rock."""
    slope = [(0.335, 0), (0.6 * 0.335 + 0.4 * rim + 0.01, height * 0.4), (rim + 0.025, height - 0.06)]
    with model.painted(_grassy_foot):
        model.rough_lathe((*HILL, 0), [*slope, (rim - 0.03, height - 0.05)], palette.STONE, 13, 0.012)
    with model.placed((*HILL, height)):
        model.lathe((0, 0, 0), [(rim + 0.008, -0.08), (rim, 0)], CONCRETE)
        model.lathe((0, 0, 0), [(rim, 0), (rim - 0.026, 0)], WHITE)
        model.lathe((0, 0, 0), [(rim - 0.026, 0), (rim - 0.034, -0.03)], CONCRETE)
        for x, y in circle(16) * (rim + 0.004):
            model.beam((x * 1.03, y * 1.03, -0.08), (x, y, -0.008), 0.007, WHITE)
        with model.painted(rippled):
            model.lathe((0, 0, -0.02), [(rim - 0.02, 0), (0, 0)], "#35A9D2")
        model.light((0, 0, 0.12), 0.32, "#4F8AA9")


def _lower_pool(model: Model, radius: float) -> None:
    centre = 0.275, 0.275
    model.cylinder((*centre, 0), radius + 0.018, PAD_TOP + 0.012, CONCRETE, WHITE)
    model.box((0.08, 0.35, 0), (0.2, 0.11, PAD_TOP + 0.012), CONCRETE, WHITE)
    with model.painted(rippled):
        model.cylinder((*centre, 0), radius, PAD_TOP + 0.014, WATER)
        model.box((0.08, 0.35, 0), (0.2, 0.078, PAD_TOP + 0.014), WATER)
    for x, y in model.scatter(9, 0.04, 0.025):
        model.ball((0.13 + x, 0.34 + y * 0.7, PAD_TOP + 0.012), model.random.uniform(0.01, 0.02), "#EEFAFF")


def _grassy_foot(position: Array, _normal: Array, colour: Array) -> Array:
    """Paint that layers the rock, and grows grass up it to a ragged line."""
    x, y, z = position.T[..., None]
    ragged = 0.035 * np.sin(19 * x - 13 * y) + 0.02 * np.sin(41 * y)
    strata = np.where(np.sin(70 * z + 25 * ragged) > 0.3, 0.9, 1.04)
    return np.where(z < 0.13 + ragged, rgb("#86BB52"), colour * strata)
