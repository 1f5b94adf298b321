"""Flat sprites, drawn face-on and centred on the origin."""

import math
from functools import partial

import numpy as np
from PIL import Image

from art import palette
from art.icons.general import dollar
from art.pen import Pen
from art.space import Frame, Spot
from art.sprite import Layer, Sprite, blur, make_layer

# For each cloud, the x, y and radius of its billows, on a 240 by 100 canvas.
CLOUDS = (
    ((32, 76, 22), (72, 58, 34), (122, 48, 45), (170, 64, 30), (208, 78, 20)),
    ((30, 79, 18), (80, 52, 42), (132, 62, 30), (170, 60, 27), (206, 76, 22)),
    ((34, 76, 22), (70, 68, 24), (110, 60, 30), (158, 54, 38), (205, 75, 23)),
)
BILLOWS = ((-2, -7, 12), (9, -5, 9), (-11, 1, 9), (10, 5, 10), (-4, 9, 10), (1, 1, 12))


def rotor() -> Sprite:
    pen = partial(Pen, 128, 128, density=2)
    blades, shaded, tips = pen(), pen(), pen()
    for angle in np.radians((-90, 30, 150)):
        place = partial(_along_blade, angle)
        blades.shape(*place((0, -2), (14, -3), (63, -0.8), (63, 0.8), (17, 8), (6, 2)), rounding=1)
        shaded.shape(*place((6, 1.5), (17, 4.5), (50, 1.6), (50, 3.7), (17, 8.9), (6, 3)), rounding=0)
        tips.shape(*place((49, -1.4), (63, -0.8), (63, 0.8), (49, 3)), rounding=1)
    image = blades.filled(palette.WHITE)
    for part, colour in (
        (shaded, "#D9DCE4"),
        (tips, palette.RED),
        (pen().disc(64, 64, 7.5), "#CDD1DA"),
        (pen().disc(64, 64, 6), palette.SNOW),
    ):
        image.alpha_composite(part.filled(colour))
    # Left uncropped: the game turns it about the picture's centre.
    return Sprite({"body": Layer(image, Frame(-64, -64, 128, 128))})


def _along_blade(angle: float, *points: Spot) -> list[Spot]:
    cos, sin = math.cos(angle), math.sin(angle)
    return [(64 + out * cos - aside * sin, 64 + out * sin + aside * cos) for out, aside in points]


def puff() -> Sprite:
    y, x = (np.mgrid[:96, :96] + 0.5) / 2 - 24
    alpha, brightness = np.zeros_like(x), np.ones_like(x)
    for centre_x, centre_y, radius in BILLOWS:
        inside = np.hypot(x - centre_x, y - centre_y) < radius
        from_highlight = np.hypot(x - centre_x + radius * 0.3, y - centre_y + radius * 0.4) / radius
        alpha[inside] = 1
        brightness[inside] = (1 - 0.055 * from_highlight**2 - 0.002 * (y + 10).clip(min=0))[inside]
    soft_alpha = blur(alpha, 2.4)
    brightness = blur(brightness * alpha, 2.4) / np.maximum(soft_alpha, 1e-6)
    # Shade leans toward blue, like the skylight on everything else.
    colour = brightness[..., None] ** np.array((1, 0.95, 0.7))
    return Sprite({"body": make_layer(colour, soft_alpha, Frame(-24, -24, 48, 48))})


def flame() -> Sprite:
    """Three tongues, one inside the next, that stand on the same spot."""
    y, x = (np.mgrid[:80, :64] + 0.5) / 2 - np.array((35, 16))[:, None, None]
    colour, alphas = np.full((80, 64, 3), palette.rgb("#F2552C")), []
    for size, heat in ((1, "#F2552C"), (0.74, "#FFA22E"), (0.46, "#FFF0A0")):
        rise = ((-y - 2.5 * (1 - size)) / (31 * size)).clip(0, 1)
        half_width = 22 * size * np.sqrt(rise) * (1 - rise) ** 0.95 * (1.15 - 0.4 * rise)
        sway = 3 * size * rise * np.sin(6 * rise)
        alphas.append(blur((np.abs(x - sway) < half_width).astype(float), 1.2))
        colour += (palette.rgb(heat) - colour) * alphas[-1][..., None]
    return Sprite({"body": make_layer(colour, alphas[0], Frame(-16, -20, 32, 40))})


def droplet() -> Sprite:
    image = Pen().disc(16, 16, 15).filled("#2385D8")
    image.alpha_composite(Pen().disc(15.4, 15, 12).filled("#4CC4FF"))
    image.alpha_composite(Pen().disc(11.5, 11, 4.4).filled(palette.SNOW))
    return _centred(image.resize((20, 20), Image.Resampling.LANCZOS), density=2)


def coin() -> Sprite:
    image = Pen().disc(16, 16, 16).filled("#E59F22")
    image.alpha_composite(Pen().disc(16, 16, 13).filled("#FFCF4A"))
    image.alpha_composite(dollar(Pen(density=2)).filled("#B5730F"), (16, 16))
    return _centred(image.resize((40, 40), Image.Resampling.LANCZOS), density=2)


def cloud(variant: int) -> Sprite:
    pen = Pen(240, 100, density=1)
    billows = CLOUDS[variant]
    for billow in billows:
        pen.disc(*billow)
    pen.box(billows[0][0], 70, billows[-1][0] - billows[0][0], 26, 0)
    alpha = np.asarray(pen.erase().box(0, 96, 240, 4, 0).mask()) / 255 * np.linspace(1, 0.45, 100)[:, None]
    return Sprite({"body": make_layer(np.ones((100, 240, 3)), alpha, Frame(-120, -50, 240, 100))})


def _centred(image: Image.Image, density: int) -> Sprite:
    width, height = image.width // density, image.height // density
    pixels = np.asarray(image) / 255
    frame = Frame(-width // 2, -height // 2, width, height)
    return Sprite({"body": make_layer(pixels[..., :3], pixels[..., 3], frame)})
