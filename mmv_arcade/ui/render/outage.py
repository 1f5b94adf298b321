"""The tiles that have no power. They are darkened as the scene is lit, so a blackout redraws no sprite."""

import numpy as np
from arcade import ArcadeContext

from mmv_arcade.engine.tiles import Mask

BUILDING, STREET = 255, 128  # a building is dimmed by day too; the ground beside it only loses its lamplight


class OutageMask:
    def __init__(self, ctx: ArcadeContext, width: int, height: int) -> None:
        sharp, edge = (ctx.NEAREST, ctx.NEAREST), ctx.CLAMP_TO_EDGE
        self._pixels = np.zeros((height, width), dtype=np.uint8)
        self.texture = ctx.texture(
            (width, height), components=1, data=self._pixels.tobytes(), filter=sharp, wrap_x=edge, wrap_y=edge
        )
        self.version = 0  # counts the changes
        self.is_empty = True

    def set_dark(self, dark: Mask, built: Mask) -> None:
        """Both are by cell."""
        if self.is_empty and not dark.any():
            return
        dark, built = dark.reshape(self._pixels.shape), built.reshape(self._pixels.shape)
        near = np.pad(dark, 1)
        near = near[:-2] | near[1:-1] | near[2:]
        near = near[:, :-2] | near[:, 1:-1] | near[:, 2:]
        pixels = np.where(dark, BUILDING, (near & ~built) * STREET).astype(np.uint8)
        if not np.array_equal(pixels, self._pixels):
            self._pixels, self.is_empty, self.version = pixels, not dark.any(), self.version + 1
            self.texture.write(pixels.tobytes())
