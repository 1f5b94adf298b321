"""The application's own icon."""

from functools import partial

import numpy as np
from PIL import Image

from art.icons.general import BOLT
from art.pen import Pen


def application_icon() -> Image.Image:
    """A lightning bolt over a tile of grass."""
    pen = partial(Pen, density=4)
    blend = np.linspace(0, 1, 128)[:, None, None] * np.ones((1, 128, 1))
    sky = (1 - blend) * (63, 164, 224) + blend * (180, 226, 242)
    icon = Image.fromarray(sky.astype(np.uint8))
    icon.putalpha(pen().box(0.5, 0.5, 31, 31, 7).mask())
    bolt = [(16 + (x - 16) * 0.76, 12.8 + (y - 16) * 0.68) for x, y in BOLT]
    for colour, shape in (
        ("#CF9F68", pen().shape((4, 20), (16, 26), (16, 29), (4, 23), rounding=0.4)),
        ("#A56F4B", pen().shape((28, 20), (16.4, 26), (16.4, 29), (28, 23), rounding=0.4)),
        ("#8CC254", pen().shape((16, 14), (28, 20), (16, 26), (4, 20), rounding=0.5)),
        ("#2B3A55", pen().shape(*bolt, rounding=1.4)),
        ("#FFCF4A", pen().shape(*bolt, rounding=0.6)),
    ):
        icon.alpha_composite(shape.filled(colour))
    return icon
