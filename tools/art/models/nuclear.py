"""Nuclear plants. A tier adds a cooling tower; variant 1 is mirrored, in a deeper green."""

import math

import numpy as np

from art import palette
from art.mesh import circle
from art.model import Model
from art.models.architecture import RIBBON, Block, flat_roofed
from art.models.parts import lamp, pad, terminal, transformer
from art.palette import WHITE, Colour
from art.space import Spot

# For each tier, the place, foot radius and height of each cooling tower.
TOWERS = {
    1: (((0.1, -0.21), 0.25, 0.68),),
    2: (((-0.23, -0.22), 0.24, 0.88), ((0.25, -0.25), 0.22, 0.74)),
    3: (((-0.23, -0.23), 0.24, 1.1), ((0.25, -0.25), 0.225, 0.92), ((-0.25, 0.25), 0.225, 0.82)),
}


def nuclear_plant(model: Model, tier: int, variant: int) -> None:
    livery = (palette.TEAL, "#4FAE6A")[variant]
    pad(model)
    with model.placed(mirror=variant == 1):
        for at, radius, height in TOWERS[tier]:
            _cooling_tower(model, at, radius, height, livery)
        if tier == 1:
            _reactor(model, (-0.28, 0.1), 0.17, 0.2, livery)
            hall = Block(0.17, 0.27, 0.42, 0.26, 0.16)
            transformer(model, -0.25, 0.37)
        elif tier == 2:
            _reactor(model, (-0.27, 0.26), 0.17, 0.25, livery)
            hall = Block(0.19, 0.26, 0.46, 0.3, 0.2)
        else:
            _reactor(model, (0.1, 0.1), 0.17, 0.36, livery)
            hall = Block(0.29, 0.29, 0.3, 0.3, 0.17)
        flat_roofed(model, hall, "#DDE6EA", RIBBON, "#6F93AE")
        terminal(model, (0.33, 0.3, hall.height), 0.16)
        lamp(model, -0.08, 0.44)
        lamp(model, 0.44, 0.01)


def _cooling_tower(model: Model, at: Spot, foot: float, height: float, livery: Colour) -> None:
    legs = 0.07

    def section(level: float, proud: float = 0) -> tuple[float, float]:
        """The radius and height of the hyperbolic shell, a part of the way up."""
        return 0.64 * foot * math.hypot(1, (level - 0.7) / 0.585) + proud, legs + level * (height - legs)

    with model.placed((*at, 0)):
        model.cylinder((0, 0, 0), foot * 0.88, legs, "#4E5563")
        for x, y in circle(18) * (foot - 0.012):
            model.beam((x, y, 0), (x, y, legs + 0.005), 0.007, palette.CONCRETE)
        model.lathe((0, 0, 0), [section(level) for level in np.linspace(0, 1, 14)], "#F0EBE1")
        model.lathe((0, 0, 0), [section(level, 0.002) for level in (0.82, 0.87, 0.92)], livery)
        model.lathe((0, 0, 0), [section(1, 0.004), section(1, -0.016)], WHITE)
        # The inside is a shape of its own, turned downward so that it faces in.
        model.lathe((0, 0, 0), [section(level, -0.016) for level in (1, 0.9, 0.8, 0.6)], "#C9C4BC")
        model.mark("steam", (0, 0, height), section(1)[0])
        model.light((0.22, 0.22, 0.3), 0.42, "#58877B")


def _reactor(model: Model, at: Spot, radius: float, height: float, livery: Colour) -> None:
    model.cylinder((*at, 0), radius, height, WHITE)
    model.ball((*at, height), radius, WHITE)
    model.cylinder((*at, height - 0.03), radius + 0.004, 0.034, livery)
