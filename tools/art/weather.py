"""Flat sprites of weather and electrical faults."""

import numpy as np

from art import palette
from art.pen import Pen, polar
from art.space import Array, Frame
from art.sprite import Sprite, blur, make_layer

# For each shadow, the x, y and radius of its blobs, before it is flattened.
CLOUD_SHADOWS = (
    ((-110, 20, 75), (-20, -40, 105), (90, 10, 90), (0, 70, 80)),
    ((-120, -30, 65), (-50, 30, 90), (50, -50, 80), (115, 40, 70), (30, 70, 65)),
)
# The bolt and its forks, each with its width, on an 80 by 216 canvas.
LIGHTNING = (
    (3.2, ((50, 8), (38, 44), (49, 56), (30, 100), (44, 110), (33, 152), (45, 162), (40, 208))),
    (1.6, ((49, 56), (62, 80), (58, 92), (68, 116))),
    (1.6, ((30, 100), (19, 122), (23, 132), (12, 154))),
)


def spark() -> Sprite:
    pen = Pen(48, 48, density=2)
    reaches = (19, 4, 11, 4, 16, 4, 10, 4, 19, 4, 12, 4, 15, 4, 9, 4)
    pen.shape(*(polar((24, 24), reach, 22.5 * i - 70) for i, reach in enumerate(reaches)), rounding=0.4)
    return _glowing(np.asarray(pen.mask()) / 255, "#58C4FF", 4, Frame(-24, -24, 48, 48))


def lightning() -> Sprite:
    """A bolt that strikes the origin, and fades into the sky."""
    pen = Pen(80, 216, density=1)
    for width, path in LIGHTNING:
        pen.line(*path, width=width)
    core = np.asarray(pen.mask()) / 255 * np.linspace(-0.2, 6, 216).clip(0, 1)[:, None]
    return _glowing(core, "#A9B8FF", 3, Frame(-40, -208, 80, 216))


def _glowing(core: Array, glow: palette.Colour, spread: float, frame: Frame) -> Sprite:
    """A white shape in a coloured haze."""
    colour = palette.rgb(glow) + np.subtract(1, palette.rgb(glow)) * core[..., None]
    alpha = np.maximum(core, (1.8 * blur(core, spread)).clip(0, 0.85))
    return Sprite({"body": make_layer(colour, alpha, frame)})


def raindrop() -> Sprite:
    """An upright streak. The game slants it, since a slanting picture would be mostly clear pixels."""
    streak = np.asarray(Pen(4, 20, density=2).line((2, 2), (2, 18), width=1.2).mask()) / 255
    alpha = streak * np.linspace(0.1, 0.95, 40)[:, None]
    colour = np.full((40, 8, 3), palette.rgb("#DCEEFF"))
    return Sprite({"body": make_layer(colour, alpha, Frame(-2, -10, 4, 20))})


def snowflake() -> Sprite:
    y, x = (np.mgrid[:16, :16] + 0.5) / 2 - 4
    alpha = ((3.8 - np.hypot(x, y)) / 2.2).clip(0, 1) ** 1.5
    return Sprite({"body": make_layer(np.ones((16, 16, 3)), alpha, Frame(-4, -4, 8, 8))})


def cloud_shadow(variant: int) -> Sprite:
    """A cloud's shadow. It is opaque in the middle: the game chooses how dark to draw it."""
    rows, columns = np.mgrid[-32:32, -64:64] + 0.5
    inside = [np.hypot(4 * columns - x, 8 * rows - y) < radius for x, y, radius in CLOUD_SHADOWS[variant]]
    alpha = blur(np.any(inside, axis=0).astype(float), 4)
    colour = np.full((64, 128, 3), palette.rgb(palette.SHADOW))
    return Sprite({"body": make_layer(colour, alpha, Frame(-256, -128, 512, 256))})
