"""Flames and black smoke on burning buildings. They are functions of time, and keep no state."""

from collections.abc import Sequence

import numpy as np

from mmv_arcade.ui.render.building_sprites import BuildingView
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.rows import NO_ROWS, Shading, faded, join, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.town.buildings import height_of
from mmv_arcade.ui.toolkit.colour import WHITE, colour
from mmv_arcade.ui.toolkit.quads import Floats

FLAMES, PUFFS = np.arange(5), np.arange(5)
SMOKE, GLOW = colour("#3A3438"), (1.0, 0.42, 0.1, 0.0)  # a tint with no alpha adds its light
SMALLEST_ZOOM = 0.3  # from farther away, a fire keeps its size on the screen


def fire_rows(
    sprites: Sprites, views: Sequence[BuildingView], time: float, zoom: float, wind: float
) -> Floats:
    if not views:
        return NO_ROWS
    x, y, height = np.array([(*view.at, height_of(view.sprite)) for view in views]).T[:, :, None]
    (across, down), luck, size = project(x + 0.5, y + 0.5), x * 0.37 + y * 0.61, max(SMALLEST_ZOOM / zoom, 1)
    flicker = np.sin(time * 9 + FLAMES * 2.4 + luck * 20)
    glow = place(
        sprites.layer("glow"),
        across,
        down - height * 0.4,
        scale=6 * size,
        tint=faded(GLOW, 0.5 + 0.08 * flicker[:, :1]).reshape(-1, 1, 4),
        shading=Shading.LIGHT,
    )
    age = (time / 3 + luck + PUFFS / len(PUFFS)) % 1
    lean = age**1.5 * (20 + 90 * wind) * size
    smoke = place(
        sprites.layer("puff"),
        across + lean,
        down - height * 0.8 - age * 110 * size + lean / 2,
        scale=(0.6 + age * 1.1) * size,
        tint=faded(SMOKE, np.minimum(age * 8, 1) * (1 - age) ** 0.7),
    )
    flames = place(
        sprites.layer("flame"),
        across + np.sin(FLAMES * 2.4 + luck) * 26,
        down - height * (0.85 - FLAMES * 0.16) - flicker * 2,
        scale=(1.25 + 0.18 * flicker) * size,
        tint=WHITE,
        shading=Shading.LIGHT,
    )
    return join([smoke, glow, flames])
