"""Putting a composed page on the screen."""

import struct
from enum import IntEnum

import numpy as np
from arcade import ArcadeContext

from mmv_arcade.ui.toolkit.atlas import Atlas
from mmv_arcade.ui.toolkit.batches import batches
from mmv_arcade.ui.toolkit.panel_cache import PanelCache
from mmv_arcade.ui.toolkit.quads import Floats, Quads, blend_over, in_software, load_program

QUAD = struct.Struct("16f")  # its box, region and tint; then its radius, blur, turn and fill
LARGE = 3000  # pixels; above this, a plain box is worth the cheaper shader


class Fill(IntEnum):
    COLOUR = 0
    LETTERING = 1
    SPRITE = 2
    GREY_SPRITE = 3


class UiRenderer:
    def __init__(self, ctx: ArcadeContext, lettering: Atlas, sprites: Atlas) -> None:
        self._ctx, self._lettering, self._sprites = ctx, lettering, sprites
        self._program = load_program(ctx, "widget", "widget", "lettering", "sprites")
        self._plain_program = load_program(ctx, "widget", "panel")
        self._quads = Quads(ctx, "box", "region", "tint", "shape")
        self._kept, self.thrifty = PanelCache(ctx), in_software(ctx)

    def forget(self) -> None:
        self._kept.forget()

    def print(self, quads: list[bytes], backs: list[int], size: tuple[float, float]) -> None:
        lettering, sprites = self._lettering.texture, self._sprites.texture
        self._program["screen"] = self._plain_program["screen"] = size
        self._program["atlases"] = *lettering.size, *sprites.size
        rows = np.frombuffer(b"".join(quads), dtype=np.float32).reshape(-1, 16)
        if self.thrifty:
            self._kept.draw(rows, backs, (round(size[0]), round(size[1])), self._draw)
        else:
            self._draw(rows)

    def _draw(self, quads: Floats) -> None:
        blend_over(self._ctx)
        self._lettering.texture.use(0)
        self._sprites.texture.use(1)
        plain = (quads[:, -1] == Fill.COLOUR.value) & (quads[:, 2] * quads[:, 3] > LARGE)
        for backs, fronts in batches(quads, plain):
            self._quads.draw(self._plain_program, backs)
            self._quads.draw(self._program, fronts)
