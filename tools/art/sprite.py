"""A finished sprite, and the image operations that make its layers."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PIL import Image

from art.model import Markers
from art.space import Array, Frame

FAINTEST = 3 / 255  # anything fainter is dropped, so that layers crop tight


class Layer(NamedTuple):
    image: Image.Image
    frame: Frame


@dataclass(frozen=True)
class Sprite:
    layers: dict[str, Layer]
    markers: Markers = field(default_factory=dict)


def shrink(picture: Array, factor: int) -> Array:
    return sum(picture[i::factor, j::factor] for i in range(factor) for j in range(factor)) / factor**2


def blur(picture: Array, sigma: float) -> Array:
    offsets = np.arange(-round(sigma * 3), round(sigma * 3) + 1)
    weights = np.exp(-0.5 * (offsets / sigma) ** 2)
    weights /= weights.sum()
    for axis in (0, 1):
        picture = np.apply_along_axis(
            lambda line: np.convolve(line, weights)[offsets[-1] : -offsets[-1]], axis, picture
        )
    return picture


def neighbourhood_mean(colour: Array, alpha: Array) -> Array:
    """The mean colour of the visible pixels in each 3x3 block."""
    weighted = np.pad(np.dstack([colour * alpha[..., None], alpha]), ((1, 1), (1, 1), (0, 0)))
    height, width = alpha.shape
    total = sum(weighted[i : i + height, j : j + width] for i in range(3) for j in range(3))
    return total[..., :3] / np.maximum(total[..., 3:], 1e-6)


def make_layer(colour: Array, alpha: Array, frame: Frame) -> Layer:
    """Crop a straight-alpha picture of `frame` to whole zoom-1 pixels."""
    alpha = np.where(alpha < FAINTEST, 0, alpha)
    # Clear pixels borrow their neighbours' colour, or filtering would draw a dark fringe.
    colour = np.where(alpha[..., None] > 0, colour, neighbourhood_mean(colour, alpha))
    image = Image.fromarray((np.dstack([colour, alpha]).clip(0, 1) * 255 + 0.5).astype(np.uint8))

    density = image.width / frame.width
    step = max(1, round(density))
    bounds = np.array(image.getbbox()) / step
    low, high = np.floor(bounds[:2]) * step, np.ceil(bounds[2:]) * step
    box = (*(low / density + frame[:2]), *((high - low) / density))
    return Layer(image.crop((*low, *high)), Frame(*map(round, box)))
