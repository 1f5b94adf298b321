"""Simple shapes that are quicker to compute than to bake. Like sprites, they have two pixels per unit."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mmv_arcade.ui.render.road_shapes import ALL_ROADS, road_image, road_name

Field = NDArray[np.float64]


def _grid(width: int, height: int) -> tuple[Field, Field]:
    """Each pixel's coordinates, from -1 to 1 across the image."""
    y, x = np.mgrid[:height, :width]
    return (x + 0.5) / width * 2 - 1, (y + 0.5) / height * 2 - 1


def _white(alpha: Field) -> Image.Image:
    image = Image.new("RGBA", alpha.shape[::-1], "white")
    image.putalpha(Image.fromarray((alpha.clip(0, 1) * 255).astype(np.uint8)))
    return image


def _on_tile(alpha: Callable[[Field, Field], Field]) -> Image.Image:
    """A tile-shaped image. `alpha` gets the distance in from the edge and the x position, in half tiles."""
    x, y = _grid(288, 144)
    return _white(alpha(1 - (abs(x) + abs(y)) * 1.125, x))


def _edge(distance: Field) -> Field:
    return (distance * 60 + 0.5).clip(0, 1)


def _dot(power: float, side: int = 64) -> Image.Image:
    return _white((1 - np.hypot(*_grid(side, side))).clip(0, 1) ** power)


def _round(alpha: Callable[[Field], Field]) -> Image.Image:
    """A circle on the ground, one tile across. `alpha` is given the distance in from its edge."""
    return _white(alpha(1 - np.hypot(*_grid(192, 96)) * 1.06))


def _cord() -> Image.Image:
    """A live cable's cross-section: a pale core in an orange sheath."""
    across = abs(_grid(16, 16)[1])[..., None]
    core, sheath = np.array([255, 248, 190, 255]), np.array([255, 168, 20, 255])
    return Image.fromarray((core + (sheath - core) * ((across - 0.25) * 3).clip(0, 1)).astype(np.uint8))


SHAPES: dict[str, Callable[[], Image.Image]] = {
    "tile": lambda: _on_tile(lambda inside, _: _edge(inside - 0.04)),
    "ring": lambda: _on_tile(lambda inside, _: _edge(0.055 - abs(inside + 0.04))),
    "stripes": lambda: _on_tile(lambda inside, x: _edge(inside - 0.04) * (np.sin(x * 28) * 3).clip(0, 1)),
    "disc": lambda: _round(_edge),
    "hoop": lambda: _round(lambda inside: _edge(0.06 - abs(inside - 0.06))),
    "glow": lambda: _dot(2.0),
    "lamplight": lambda: _dot(1.25, 128),
    "spark": lambda: _dot(0.8),
    "block": lambda: _white(np.ones((16, 16))),
    "cord": _cord,
    **{road_name(*road): partial(road_image, *road) for road in ALL_ROADS},
}
