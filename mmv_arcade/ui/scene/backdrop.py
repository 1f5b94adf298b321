"""The still layers as they were last lit, before the sky. Copying this costs far less than lighting them."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np
from arcade.gl import Framebuffer

from mmv_arcade.ui.paint.sheet import Pixels, Sheet
from mmv_arcade.ui.scene.light import Light
from mmv_arcade.ui.scene.stage import Stage
from mmv_arcade.ui.scene.still import StillLayers, Strip, runs

NOTICEABLE = 5 / 255  # a change of colour, in the midst of a fade


class Backdrop:
    """It wraps round at its edges just as the layers do."""

    def __init__(self, stage: Stage, layers: StillLayers) -> None:
        self._stage, self.layers = stage, layers
        self._sheet = Sheet(stage.ctx, layers.size)
        self._colours = self._latest = np.full((5, 3), -1.0)  # the palette, and then the lamps
        self._horizon = 0  # the sky keeps its place on the screen, so it must follow the camera up and down

    def refresh(self, light: Light, fresh: Sequence[Strip]) -> None:
        """Light the strips that have just been drawn, or all of it if it has fallen behind."""
        colours = np.array([*light.palette(), (light.lamps / 2,) * 3])
        fading = not np.array_equal(colours, self._latest)
        (_, y), (width, height) = self.layers.corner, self.layers.size
        areas, self._latest = [strip.pixels for strip in fresh], colours
        if y != self._horizon or abs(colours - self._colours).max() > NOTICEABLE * fading:
            self._colours, self._horizon = colours, y
            areas = [(0, bottom % height, width, h) for bottom, h in runs(y, height, height)]
        for area in areas:
            self._light(area)

    def copy_to(self, target: Framebuffer) -> None:
        layers = self.layers
        (x, y), (wide, high), (width, height) = layers.screen_corner, layers.screen, layers.size
        for (left, w), (bottom, h) in product(runs(x, wide, width), runs(y, high, height)):
            self._sheet.copy_to(target, (left % width, bottom % height, w, h), left - x, bottom - y)

    def _light(self, pixels: Pixels) -> None:
        """Some pixels of the layers, which do not cross the seam where their top meets their bottom."""
        stage, layers, (width, height) = self._stage, self.layers, self.layers.size
        ambient, top, middle, bottom, (lamps, *_) = self._colours.tolist()
        self._sheet.draw_on(pixels)
        stage.ctx.enable_only()
        layers.day.use(0)
        layers.lights.use(1)
        program = stage.daylight if lamps else stage.noon
        program["ambient"], program["texel"] = (*ambient, 2 * lamps), (1 / width, -1 / height)

        seam = self._horizon % height
        foot = 1 - 2 * (seam / height - (pixels[1] < seam))  # of the sky, in the sheet's clip space
        stops = (*bottom, foot), (*middle, foot - 1), (*top, foot - 2)
        stage.bands.draw(program, np.array([lower + upper for lower, upper in pairwise(stops)], np.float32))
