"""Clouds and stars, which are fixed on the screen however the camera moves."""

import numpy as np

from mmv_arcade.ui.render.camera import Camera, unproject
from mmv_arcade.ui.render.noise import random_bytes
from mmv_arcade.ui.render.rows import IN_THE_SKY, NO_ROWS, Shading, faded, join, place
from mmv_arcade.ui.render.sprites import Sprites, variants
from mmv_arcade.ui.toolkit.colour import WHITE, glowing
from mmv_arcade.ui.toolkit.quads import Floats

# Across and down the screen, from 0 to 1, and size.
CLOUDS = np.array(
    [
        (0.84, 0.68, 0.12, 0.88, 0.25, 0.36, 0.14),
        (0.27, 0.15, 0.72, 0.78, 0.9, 0.16, 0.3),
        (0.9, 0.55, 0.8, 0.95, 0.6, 0.55, 0.7),
    ]
)
STARS = random_bytes(3, (3, 140)) / 256


def sky(sprites: Sprites, camera: Camera, night: float, time: float, overcast: bool = False) -> Floats:
    view_box, parts = camera.view_box, []
    x, y = unproject(view_box.centre)
    if min(x, camera.columns - x, y, camera.rows - y) > unproject((view_box.w / 2, view_box.h / 2))[0]:
        return NO_ROWS  # the land fills the screen
    if night > 0.6 and not overcast:
        across, down, size = STARS
        shine = faded(glowing(WHITE), (night - 0.6) / 0.4 * (1 - down * 0.8))
        x, y = view_box.x + across * view_box.w, view_box.y + down * 0.7 * view_box.h
        scale = (0.07 + 0.09 * size**3) / camera.zoom
        parts.append(
            place(sprites.layer("spark"), x, y, IN_THE_SKY, scale=scale, tint=shine, shading=Shading.LIGHT)
        )

    names, tint, (across, down, size) = variants("cloud"), faded(WHITE, 0.85 - 0.55 * night), CLOUDS
    clouds = sprites.bodies([names[index % len(names)] for index in range(len(size))])
    x, y = (
        view_box.x + ((across + time * size / 400) % 1 * 1.2 - 0.1) * view_box.w,
        view_box.y + down * view_box.h,
    )
    parts.append(place(clouds, x, y, IN_THE_SKY, scale=size * view_box.w / 1400, tint=tint))
    return _cull_behind_land(join(parts), camera)


def _cull_behind_land(rows: Floats, camera: Camera) -> Floats:
    """Cull the rows that the land would hide, to save filling their pixels."""
    half_width, half_height = rows[:, 4] / 2, rows[:, 7] / 2
    x, y = unproject((rows[:, 0] + half_width, rows[:, 1] + half_height))
    reach, _ = unproject((half_width, half_height))  # from its middle, along either side of the land
    nearest_edge = np.minimum(np.minimum(x, camera.columns - x), np.minimum(y, camera.rows - y))
    return rows.compress(nearest_edge < reach, axis=0)
