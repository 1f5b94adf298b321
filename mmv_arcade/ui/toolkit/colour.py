"""Colours as the shaders take them: four floats from 0 to 1, with premultiplied alpha."""

from functools import cache

Colour = tuple[float, float, float, float]


@cache
def colour(code: str, alpha: float = 1.0) -> Colour:
    red, green, blue = (part / 255 for part in bytes.fromhex(code.removeprefix("#")))
    return red * alpha, green * alpha, blue * alpha, alpha


def fade(tint: Colour, alpha: float) -> Colour:
    return tint[0] * alpha, tint[1] * alpha, tint[2] * alpha, tint[3] * alpha


def glowing(tint: Colour) -> Colour:
    """The colour with zero alpha, which blends additively."""
    return tint[0], tint[1], tint[2], 0.0


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


WHITE = colour("#FFFFFF")
BLACK = colour("#000000")
