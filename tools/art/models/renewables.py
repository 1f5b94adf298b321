"""Solar and wind farms."""

import math

from art import palette
from art.model import Model
from art.models.architecture import RIBBON, Block, Glazing, flat_roofed, shed, windows
from art.models.parts import fence, pad, patch, plot, terminal, transformer
from art.palette import CLADDING, CONCRETE, GRAVEL, STEEL, WHITE, Colour, mix
from art.space import Spot

CELL_COLOURS = (("#27509C", "#5C9CE0"), ("#2A4488", "#4FA8D8"))
RECEIVER = Glazing(bay=0.052, floor=1, width=0.86, height=0.86, glass="#FFDE6B", lit=1)

# For each tier and variant: the x, y, hub height and rotor radius of each turbine. They stand
# far enough apart across the screen that no rotor sweeps over another mast.
TURBINES = {
    (1, 0): ((-0.16, -0.02, 0.72, 0.37),),
    (1, 1): ((-0.04, -0.2, 0.72, 0.37),),
    (2, 0): ((0.16, -0.26, 1.02, 0.44), (-0.24, 0.22, 0.62, 0.3)),
    (2, 1): ((-0.24, 0.12, 1.02, 0.44), (0.28, -0.26, 0.62, 0.3)),
    (3, 0): ((-0.2, -0.24, 1.14, 0.44), (0.35, -0.37, 0.8, 0.34), (-0.34, 0.32, 0.86, 0.34)),
    (3, 1): ((-0.1, -0.14, 1.18, 0.44), (0.35, -0.37, 0.88, 0.34), (-0.34, 0.32, 0.76, 0.34)),
}
SHRUBS = {
    1: ((-0.33, 0.3), (-0.24, 0.35), (0.33, -0.32), (-0.34, -0.2)),
    2: ((-0.32, -0.3), (-0.22, -0.35)),
    3: (),
}


def solar_farm(model: Model, tier: int, variant: int) -> None:
    pad(model, ("#DED1A6", "#C9D39A")[variant])
    cells = CELL_COLOURS[variant]
    side = (1, -1)[variant]
    if tier == 1:
        for x, y in ((-0.2, -0.22), (-0.2, 0.22), (0.23, 0.22)):
            solar_panel(model, (x * side, y * side), 0.38, 0.26, cells)
        _inverter(model, 0.24 * side, -0.24 * side)
    elif tier == 2:
        for y in (-0.34, -0.11, 0.12, 0.35):
            for x in (-0.23, 0.23):
                if (x, y) != (0.23 * side, -0.34):
                    solar_panel(model, (x, y), 0.43, 0.18, cells)
        _inverter(model, 0.26 * side, -0.35)
    else:
        for y in (-0.35, -0.12, 0.12, 0.35):
            for x in (-0.31, 0, 0.31):
                if x or abs(y) > 0.2:
                    solar_panel(model, (x, y), 0.28, 0.18, cells)
        _solar_tower(model, (palette.ORANGE, palette.RED)[variant])


def solar_panel(model: Model, at: Spot, width: float, depth: float, cells: tuple[Colour, Colour]) -> None:
    """A table of cells, tilted toward the sun."""

    def face(left: float, back: float, right: float, front: float, lift: float) -> list[tuple[float, ...]]:
        corners = ((left, back), (right, back), (right, front), (left, front))
        return [
            ((u - 0.5) * width, (v - 0.5) * depth, 0.06 + (1 - v) * depth * 0.45 + lift) for u, v in corners
        ]

    columns = round(width / 0.1)
    with model.placed((*at, 0)):
        model.loft([face(0, 0, 1, 1, -0.01), face(0, 0, 1, 1, 0)], "#E6EDF3")
        for x, y, z in face(0.08, 0.15, 0.92, 0.85, -0.01):
            model.beam((x, y, 0), (x, y, z), 0.006, STEEL)
        for column in range(columns):
            for row in range(2):
                # A slow wave across the whole farm reads as the sky's reflection.
                sheen = 0.35 + 0.35 * math.sin(at[0] * 7 + at[1] * 5 + column * 0.8 + row * 0.7)
                left, right = (column + 0.06) / columns, (column + 0.94) / columns
                model.polygon(face(left, row / 2 + 0.03, right, row / 2 + 0.47, 0.002), mix(*cells, sheen))


def _inverter(model: Model, x: float, y: float) -> None:
    flat_roofed(model, Block(x, y, 0.24, 0.17, 0.17), CLADDING, RIBBON, palette.ORANGE)
    terminal(model, (x + 0.06, y - 0.03, 0.17), 0.16)


def _solar_tower(model: Model, stripe: Colour) -> None:
    flat_roofed(model, Block(0, 0, 0.24, 0.34, 0.17), CLADDING, RIBBON)
    model.box((0, 0, 0.17), (0.13, 0.13, 0.5), CONCRETE, taper=0.62)
    model.box((0, 0, 0.62), (0.08, 0.08, 0.06), stripe, taper=2.1)
    model.box((0, 0, 0.68), (0.155, 0.155, 0.17), palette.IRON)
    windows(model, Block(0, 0, 0.155, 0.155, 0.17, 0.68), RECEIVER)
    model.box((0, 0, 0.85), (0.175, 0.175, 0.025), stripe, WHITE)
    terminal(model, (0, 0, 0.875), 0.09)


def wind_farm(model: Model, tier: int, variant: int) -> None:
    livery = ("#6DBB6A", palette.BLUE)[variant]
    patch(model, "#B5D468")
    hut = Block(0.2, 0.22, 0.14 + 0.05 * tier, 0.18, 0.11 + 0.02 * tier)
    plot(model, (0.19, 0.21), (0.44, 0.4), GRAVEL, 0.016)
    for x, y, height, radius in TURBINES[tier, variant]:
        model.beam((x, y, -0.014), (hut.x, hut.y, -0.014), 0.029, GRAVEL)
        _turbine(model, (x, y), height, radius, livery)
    for x, y in SHRUBS[tier]:
        model.lump((x, y, 0.035), model.random.uniform(0.045, 0.07), model.random.choice(palette.LEAF_GREENS))
    shed(model, hut, CLADDING, livery, "x")
    transformer(model, 0.33, 0.03)
    terminal(model, (0.33, 0.03, 0.1), 0.24)
    fence(model, (-0.1, 0.44), (0.38, 0.44))
    fence(model, (0.44, 0.38), (0.44, -0.1))
    model.light((0.2, 0.42, 0.1), 0.24)


def _turbine(model: Model, at: Spot, height: float, radius: float, livery: Colour) -> None:
    """A mast, nacelle and hub. The game draws the blades."""
    girth = 0.024 + 0.05 * radius
    with model.placed((*at, 0)):
        model.cylinder((0, 0, 0), 0.1, 0.03, CONCRETE)
        model.lathe((0, 0, 0), [(girth, 0), (girth * 0.52, height)], WHITE)
        model.lathe((0, 0, 0), [(girth + 0.002, 0), (girth * 0.9 + 0.002, height * 0.2)], livery)
        model.pipe([(0, 0.05, height), (0, -0.07, height)], girth * 0.78, WHITE)
        model.ball((0, 0.07, height), girth * 0.75, WHITE)
        model.mark("rotors", (0, 0.085, height), radius)
