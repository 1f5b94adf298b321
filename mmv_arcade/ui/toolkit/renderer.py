"""Renders a draw list's quads to the screen."""

import struct
from enum import IntEnum

import numpy as np
from arcade import ArcadeContext

from mmv_arcade.ui.toolkit.atlas import Atlas
from mmv_arcade.ui.toolkit.batches import batches
from mmv_arcade.ui.toolkit.panel_cache import PanelCache
from mmv_arcade.ui.toolkit.quads import Floats, Quads, blend_over, in_software, load_program

QUAD = struct.Struct("16f")  # its box, region and tint; then its radius, blur, angle and fill mode
LARGE = 600  # pixels; above this, a plain box is worth the cheaper shader


class FillMode(IntEnum):
    COLOUR = 0
    TEXT = 1
    SPRITE = 2
    GREY_SPRITE = 3


class UiRenderer:
    def __init__(self, ctx: ArcadeContext, text_atlas: Atlas, sprites: Atlas) -> None:
        self._ctx, self._text_atlas, self._sprites = ctx, text_atlas, sprites
        self._program = load_program(ctx, "widget", "widget", "lettering", "sprites")
        self._plain_program = load_program(ctx, "widget", "panel")
        self._quads = Quads(ctx, "box", "region", "tint", "shape")
        self._panel_cache, self.software_mode = PanelCache(ctx), in_software(ctx)

    def invalidate(self) -> None:
        self._panel_cache.invalidate()

    def draw(self, quads: list[bytes], backgrounds: list[int], size: tuple[float, float]) -> None:
        text_atlas, sprites = self._text_atlas.texture, self._sprites.texture
        self._program["screen"] = self._plain_program["screen"] = size
        self._program["atlases"] = *text_atlas.size, *sprites.size
        rows = np.frombuffer(b"".join(quads), dtype=np.float32).reshape(-1, 16)
        if self.software_mode:
            self._panel_cache.draw(rows, backgrounds, (round(size[0]), round(size[1])), self._draw)
        else:
            self._draw(rows)

    def _draw(self, quads: Floats) -> None:
        blend_over(self._ctx)
        self._text_atlas.texture.use(0)
        self._sprites.texture.use(1)
        plain = (quads[:, -1] == FillMode.COLOUR.value) & (quads[:, 2] * quads[:, 3] > LARGE)
        for backgrounds, others in batches(quads, plain):
            self._quads.draw(self._plain_program, backgrounds)
            self._quads.draw(self._program, others)
