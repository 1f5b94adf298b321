"""Clouds and stars, which keep their place on the screen however the camera moves."""

import numpy as np

from mmv_arcade.ui.paint.colour import WHITE, glowing
from mmv_arcade.ui.paint.quads import Floats
from mmv_arcade.ui.paint.sprites import Sprites, variants
from mmv_arcade.ui.scene.camera import Camera
from mmv_arcade.ui.scene.rows import IN_THE_SKY, Look, faded, join, place

# Across and down the screen, from 0 to 1, and size.
CLOUDS = (
    (0.84, 0.27, 0.9),
    (0.68, 0.15, 0.55),
    (0.12, 0.72, 0.8),
    (0.88, 0.78, 0.95),
    (0.25, 0.9, 0.6),
    (0.36, 0.16, 0.55),
    (0.14, 0.3, 0.7),
)
STARS = np.random.default_rng(3).random((3, 140))


def sky(sprites: Sprites, camera: Camera, night: float, time: float) -> Floats:
    sight, parts = camera.sight, []
    if night > 0.6:
        across, down, size = STARS
        shine = faded(glowing(WHITE), (night - 0.6) / 0.4 * (1 - down * 0.8))
        x, y = sight.x + across * sight.w, sight.y + down * 0.7 * sight.h
        scale = (0.07 + 0.09 * size**3) / camera.zoom
        parts.append(
            place(sprites.layer("spark"), x, y, IN_THE_SKY, scale=scale, tint=shine, look=Look.LIGHT)
        )

    names, tint = variants("cloud"), faded(WHITE, 0.85 - 0.55 * night)
    for first, name in enumerate(names):
        across, down, size = np.array(CLOUDS[first :: len(names)]).T
        x = sight.x + ((across + time * size / 400) % 1 * 1.2 - 0.1) * sight.w
        scale = size * sight.w / 1400
        parts.append(
            place(sprites.layer(name), x, sight.y + down * sight.h, IN_THE_SKY, scale=scale, tint=tint)
        )
    return join(parts)
