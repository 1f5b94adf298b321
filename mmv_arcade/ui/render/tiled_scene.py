"""A scene for a map that changes all the time: it redraws only what changed, and a little in each frame."""

import math
from collections.abc import Sequence, Set

import numpy as np

from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.props import Prop, prop_rows
from mmv_arcade.ui.render.redraw_queue import RedrawQueue
from mmv_arcade.ui.render.rows import edges_of, join
from mmv_arcade.ui.render.scene import Scene
from mmv_arcade.ui.render.static_layers import StaticLayers, Strip
from mmv_arcade.ui.render.tile_layer import StaticRows, TileLayer
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats

FRAME_PIXELS, ORDER_PIXELS = (
    20_000,
    70_000,
)  # redrawn in a frame in software, and in one that follows an order
EVERYWHERE = np.array([[-math.inf, -math.inf, math.inf, math.inf]])
SCENERY_EDGES = -80, -60, 150, 80  # of the trees on the tile (0, 0), with their shadows


class TiledScene(Scene):
    def __init__(self, gpu: GpuResources, ground: Ground, seed: int) -> None:
        super().__init__(gpu, ground, seed)
        self.tile_layers: Sequence[TileLayer] = ()  # drawn in this order
        self.is_gradual = gpu.software_mode  # a graphics card draws every change at once
        self.redraws = RedrawQueue()
        self._pixels = FRAME_PIXELS
        self._season = 0.0, 0.0, 0.0
        self._loose: tuple[Sequence[Prop], bytes, bytes] | None = None

    def redraw(self, edges: np.ndarray, ordered: bool = False) -> None:
        """Draw these parts of the world again. What the player has `ordered` goes first, and faster."""
        self.redraws.add(edges, first=ordered)
        if ordered:
            self._pixels = ORDER_PIXELS

    def update_scene(self, props: Sequence[Prop], cleared: Set[Tile], paving: Floats, glow: Floats) -> None:
        """Set what is in no tile layer."""
        if self._loose != (loose := (props, paving.tobytes(), glow.tobytes())):
            before, rows = join([self._paving, *self._props]), prop_rows(self._gpu.sprites, props)
            self._loose, self._paving = loose, paving
            self._props = rows._replace(halos=join([rows.halos, glow]))
            self.redraw(edges_of(_difference(before, join([paving, *self._props]))))
        if cleared is not self._cleared:
            x, y = np.array(list(cleared ^ self._cleared)).reshape(-1, 2).T
            self._cleared = cleared
            self.redraw(np.column_stack(2 * project(x, y)) + SCENERY_EDGES)
        if self._season != (season := (self.drought, self.autumn, self.snow)):
            self._season = season
            self.redraw(EVERYWHERE)

    def _stale_strips(self, layers: StaticLayers) -> list[Strip]:
        density, fresh = layers.density, super()._stale_strips(layers)
        if density != layers.density:
            self.redraws.clear()
        pixels, self._pixels = self._pixels if self.is_gradual else math.inf, FRAME_PIXELS
        boxes = self.redraws.take(layers.kept, layers.density, pixels) if self.redraws else []
        return [*fresh, *(strip for box in boxes for strip in layers.strips_over(box))]

    def _static_rows(self, view_box: Box) -> StaticRows:
        parts = [layer.rows_in(view_box) for layer in self.tile_layers]
        return StaticRows._make(map(join, zip(*parts, super()._static_rows(view_box), strict=True)))


def _difference(one: Floats, other: Floats) -> Floats:
    """The rows that are in only one of the two."""
    keys = [{row.tobytes() for row in rows} for rows in (one, other)]
    return np.frombuffer(b"".join(keys[0] ^ keys[1]), dtype=np.float32).reshape(-1, 16)
