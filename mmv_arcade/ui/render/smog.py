"""Smog over the map, drawn in one pass from a texture of the smoke."""

import math

import numpy as np

from mmv_arcade.ui.render.camera import RISE, project
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.rows import within
from mmv_arcade.ui.render.static_layers import Strip
from mmv_arcade.ui.toolkit.quads import set_uniforms

HEIGHT = 0.6  # in tiles
FAINTEST = 0.12  # of the thickest smog; less is not drawn
BLOCK = 4  # tiles; only the blocks that hold smog are drawn
FADE_SECONDS = 1.0
NOISE_TILES = 96  # after which the shader's noise repeats


class Smog:
    def __init__(self, gpu: GpuResources, width: int, height: int) -> None:
        self._gpu, self._size, edge = gpu, (width, height), gpu.ctx.CLAMP_TO_EDGE
        self._pixels = np.zeros((height + 2, width + 2, 4), dtype=np.uint8)  # with a clear border
        self._texture = gpu.ctx.texture((width + 2, height + 2), wrap_x=edge, wrap_y=edge)
        self._patches = np.zeros((0, 8), dtype=np.float32)
        self._set_at, self._share = -math.inf, 1.0
        self.drift = 0.0  # in tiles

    def is_due(self, time: float) -> bool:
        """Move the fade on to this time, and say whether it is over and the next may begin."""
        self._share = min((time - self._set_at) / FADE_SECONDS, 1)
        return self._share == 1

    def set_thickness(self, thickness: np.ndarray, time: float, at_once: bool) -> None:
        """Fade to a new thickness, from 0 to 1 by cell."""
        (width, height), inner = self._size, self._pixels[1:-1, 1:-1]
        fresh = ((thickness.reshape(height, width) - FAINTEST) / (1 - FAINTEST)).clip(0, 1) ** 0.7 * 255
        inner[..., 0] = fresh if at_once or self._set_at == -math.inf else inner[..., 1]
        inner[..., 1] = fresh
        self._texture.write(self._pixels.tobytes())
        self._set_at, self._share = -FADE_SECONDS if at_once else time, 0.0

        # A patch's corners are at the middles of texels, and it is needed if any that it touches has smog.
        smoky = (self._pixels[..., 0] | self._pixels[..., 1]) > 0
        smoky = smoky[1:] | smoky[:-1]
        y, x = np.nonzero(smoky[:, 1:] | smoky[:, :-1])
        y, x = np.divmod(np.unique(y // BLOCK * (width + 1) + x // BLOCK), width + 1)
        corners = project(x * BLOCK - 0.5, y * BLOCK - 0.5, HEIGHT)
        columns = *corners, 0, 0, *project(BLOCK, 0), *project(0, BLOCK)
        self._patches = np.stack(np.broadcast_arrays(*columns), axis=1).astype(np.float32)

    def draw(self, screen: Strip, ambient: list[float]) -> None:
        if len(seen := within(self._patches, screen.view_box)):
            self._texture.use(0)
            self._gpu.noise.use(1)
            air = HEIGHT * RISE, self.drift % NOISE_TILES, self._share
            set_uniforms(self._gpu.smog, view=screen.view, size=self._size, light=ambient, air=air)
            self._gpu.patches.draw(self._gpu.smog, seen)
