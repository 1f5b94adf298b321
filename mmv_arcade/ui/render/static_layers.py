"""The cached image of the scene's static content.

Its layers wrap at their edges. So when the camera pans, what is still visible stays in place, and only the
newly exposed strips are drawn.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from mmv_arcade.ui.render.layer_textures import TexturePool
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats
from mmv_arcade.ui.toolkit.render_target import Pixels

SLACK = 64, 16  # pixels kept beyond the screen, so that a slow pan needs no strip in most frames
CELL = 4  # pixels; the layers are a whole number of these, for occlusion culling


class Strip(NamedTuple):
    pixels: Pixels  # of the layers
    view_box: Box  # the part of the world that belongs there
    extent: Box  # the part of the world that the whole texture would hold at this offset

    @property
    def view(self) -> tuple[float, float, float, float]:
        """The scale and shift from the world to clip space."""
        (x, y), across, down = self.extent.centre, 2 / self.extent.w, -2 / self.extent.h
        return across, down, -x * across, -y * down


class StaticLayers:
    """The layers' textures, and where they lie in the world. Pixels count from the world's origin, y up."""

    def __init__(self, pool: TexturePool, screen: tuple[int, int]) -> None:
        width, height = (side + slack + -side % CELL for side, slack in zip(screen, SLACK, strict=True))
        self.screen, self.size = screen, (width, height)
        self.textures = pool.take(self.size, self)
        self.density = 0.0  # pixels per world unit
        self.corner = self.screen_corner = 0, 0  # the bottom left of the cached area, and of the screen

    @property
    def view_box(self) -> Box:
        """The camera's view, snapped to whole pixels."""
        return self._in_world(*self.screen_corner, *self.screen)

    @property
    def kept(self) -> Box:
        return self._in_world(*self.corner, *self.size)

    @property
    def strips(self) -> list[Strip]:
        """The strips that cover the whole cached area."""
        return list(self._strips(*self.corner, *self.size))

    @property
    def wrapping(self) -> tuple[float, float, float, float]:
        """For shaders: the scale and shift from the screen's clip space to a place in the layers."""
        (x, y), (width, height) = self.screen_corner, self.size
        across, up = self.screen[0] / width / 2, self.screen[1] / height / 2
        return across, up, x % width / width + across, y % height / height + up

    def move_to(self, view_box: Box) -> list[Strip]:
        """Scroll to a new view. Returns the strips that must be drawn."""
        (width, height), (old_x, old_y) = self.size, self.corner
        density = self.screen[0] / view_box.w
        x, y = self.screen_corner = round(view_box.x * density), round(-view_box.y * density) - self.screen[1]
        x, y = self.corner = x - x % SLACK[0], y - y % SLACK[1]
        if density != self.density or abs(x - old_x) >= width or abs(y - old_y) >= height:
            fresh = [(x, y, width, height)]
        else:
            fresh = [
                (old_x + width if x > old_x else x, y, abs(x - old_x), height),
                (x, old_y + height if y > old_y else y, width, abs(y - old_y)),
            ]
        self.density = density
        return [strip for area in fresh for strip in self._strips(*area)]

    def read_depths(self, pixels: Pixels) -> Floats:
        """A part of `nearest`, from the bottom up. It waits for the driver to finish drawing it."""
        depths = self.textures.all.read(viewport=pixels, components=1, attachment=2, dtype="f4")
        return np.frombuffer(depths, dtype=np.float32).reshape(pixels[3], pixels[2])

    def strips_over(self, box: Box) -> Iterator[Strip]:
        """The strips that hold a part of the world."""
        return self._strips(*self._cached_pixels(box))

    def _cached_pixels(self, box: Box) -> Pixels:
        """The pixels of the cached area that a part of the world touches."""
        (x, y), (width, height), density = self.corner, self.size, self.density
        left, right = (
            min(max(int(edge), x), x + width) for edge in (box.x * density - 2, box.right * density + 2)
        )
        bottom, top = (
            min(max(int(edge), y), y + height) for edge in (-box.bottom * density - 2, -box.y * density + 2)
        )
        return left, bottom, right - left, top - bottom

    def _strips(self, x: int, y: int, wide: int, high: int) -> Iterator[Strip]:
        width, height = self.size
        for (left, w), (bottom, h) in product(runs(x, wide, width), runs(y, high, height)):
            extent = self._in_world(left - left % width, bottom - bottom % height, width, height)
            yield Strip((left % width, bottom % height, w, h), self._in_world(left, bottom, w, h), extent)

    def _in_world(self, left: int, bottom: int, width: int, height: int) -> Box:
        return Box(*(pixels / self.density for pixels in (left, -bottom - height, width, height)))


def runs(start: int, length: int, period: int) -> list[tuple[int, int]]:
    """Split a run of pixels in two if it crosses the layers' wrapping edge."""
    first = min(length, period - start % period)
    return [piece for piece in ((start, first), (start + first, length - first)) if piece[1]]
