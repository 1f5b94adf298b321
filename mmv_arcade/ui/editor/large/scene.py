"""A scene that can be changed and redrawn a small part at a time."""

import math
from collections.abc import Callable, Set
from typing import NamedTuple

import numpy as np

from mmv_arcade.content.editing.area import Area
from mmv_arcade.engine.tiles import Ground, Mask, Terrain, Tile
from mmv_arcade.ui.render.camera import HALF_HEIGHT, HALF_WIDTH, LONGEST_SHADOW, TALLEST, project
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.layer_textures import TexturePool
from mmv_arcade.ui.render.props import PropRows
from mmv_arcade.ui.render.rows import NO_ROWS, join
from mmv_arcade.ui.render.scene import Scene
from mmv_arcade.ui.render.scenery import CHUNK, Scenery, is_arid
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.render.static_layers import StaticLayers, Strip
from mmv_arcade.ui.render.terrain_fields import BLURS, REACH, blurred, field_masks, reach_of
from mmv_arcade.ui.render.tile_layer import StaticRows
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats

# How far what stands on a tile can reach beyond it, in the world. Shadows fall to the right.
ABOVE, LEFT, RIGHT, BELOW = TALLEST - HALF_HEIGHT, 100, LONGEST_SHADOW - HALF_WIDTH, 40
PARTS = 6, 4  # of the screen, across and down, when all of it is drawn again over several frames


class ChunkContents(NamedTuple):
    """What a chunk holds besides its scenery."""

    cleared: Set[Tile]
    paving: Floats
    shadows: Floats
    bodies: Floats


class _PatchedScenery(Scenery):
    def __init__(
        self, sprites: Sprites, ground: Ground, seed: int, contents: Callable[[Tile], ChunkContents]
    ) -> None:
        super().__init__(sprites, ground, seed)
        self._contents = contents

    def reshape(self, ground: Ground, area: Area) -> None:
        """Regenerate the scenery around the area, in the chunks that have been generated."""
        before, self._ground, near = self._ground, ground, area.grown(2)  # a tile depends on those within two
        if is_arid(ground) != self._arid:
            self._arid, self._props, self._rows = not self._arid, {}, {}
        old, new = before.terrain[area.slices], ground.terrain[area.slices]
        peaks_move = np.isin([old[old != new], new[old != new]], (Terrain.ROCK, Terrain.FOREST)).any()
        for chunk, props in list(self._props.items()):
            whole = Area(
                *chunk, min(chunk.x + CHUNK, ground.width) - 1, min(chunk.y + CHUNK, ground.height) - 1
            )
            if not whole.meets(near):
                continue
            fresh, part = props.copy(), whole.shared_with(near)
            if peaks_move:
                for tile in _tiles(before, Terrain.ROCK, whole) | (
                    rock := _tiles(ground, Terrain.ROCK, whole)
                ):
                    fresh.pop(tile, None)
                fresh |= {tile: [prop] for tile, prop in self._mountains(rock)}
            for kind in set(Terrain) - {Terrain.ROCK}:
                for tile in _tiles(ground, kind, part):
                    if kind is Terrain.FOREST:
                        fresh[tile] = self._wood(tile)
                    elif small := self._small_prop(tile, kind):
                        fresh[tile] = [small]
                    else:
                        fresh.pop(tile, None)
            if fresh != props:
                self._props[chunk] = fresh
                self._rows.pop(chunk, None)

    def rows(self, chunk: Tile, cleared: Set[Tile]) -> PropRows:
        more = self._contents(chunk)
        own = super().rows(chunk, more.cleared)
        return PropRows(join([own.shadows, more.shadows]), join([own.bodies, more.bodies]), NO_ROWS)


class _PatchedLayers(StaticLayers):
    def __init__(self, pool: TexturePool, screen: tuple[int, int]) -> None:
        super().__init__(pool, screen)
        self.now: list[Box] = []  # world boxes to redraw in the next frame
        self.later: list[Box] = []  # one is redrawn in each frame that has nothing else to redraw

    def add(self, box: Box) -> None:
        """Redraw a box in the next frame: as one with the box before it, if that is less to draw."""
        if self.now:
            last = self.now[-1]
            x, y = min(box.x, last.x), min(box.y, last.y)
            both = Box(x, y, max(box.right, last.right) - x, max(box.bottom, last.bottom) - y)
            if both.w * both.h <= box.w * box.h + last.w * last.h:
                self.now[-1] = both
                return
        self.now.append(box)

    def move_to(self, view_box: Box) -> list[Strip]:
        density, fresh = self.density, super().move_to(view_box)
        if density != self.density:
            self.now, self.later = [], []
        boxes, self.now = self.now or self.later[-1:], []
        self.later = [box for box in self.later if box not in boxes]
        (x, y), (width, height) = self.corner, self.size
        for box in boxes:
            left, bottom = max(math.floor(box.x * density), x), max(math.floor(-box.bottom * density), y)
            right = min(math.ceil(box.right * density), x + width)
            top = min(math.ceil(-box.y * density), y + height)
            if left < right and bottom < top:
                fresh += self._strips(left, bottom, right - left, top - bottom)
        return fresh


class PatchedScene(Scene):
    scenery: _PatchedScenery

    def __init__(
        self, gpu: GpuResources, ground: Ground, seed: int, contents: Callable[[Tile], ChunkContents]
    ) -> None:
        super().__init__(gpu, ground, seed)
        self.ground, self._contents = ground, contents
        self.scenery = _PatchedScenery(gpu.sprites, ground, seed, contents)
        self._layers: _PatchedLayers | None = None
        fields = self._ground_mesh.fields
        self._field_pixels = np.frombuffer(fields.read(), dtype=np.uint8).reshape(fields.height, -1, 4).copy()

    @property
    def is_drawn(self) -> bool:
        """Whether no part waits to be drawn again."""
        return bool(self._layers and not self._layers.now and not self._layers.later)

    def redraw(self, area: Area) -> None:
        """Redraw these tiles and what stands on them in the next frame."""
        left, right = project(area.left, area.bottom + 1)[0], project(area.right + 1, area.top)[0]
        top, bottom = project(area.left, area.top)[1], project(area.right + 1, area.bottom + 1)[1]
        if self._layers:
            box = Box(left - LEFT, top - ABOVE, right - left + LEFT + RIGHT, bottom - top + ABOVE + BELOW)
            self._layers.add(box)

    def redraw_gradually(self) -> None:
        if self._layers and self._layers.density:
            self._layers.later = list(self._layers.kept.grid(*PARTS, 0))

    def reshape(self, ground: Ground, area: Area) -> None:
        """Switch to a new ground, which differs from the old one only in this area."""
        old, self.ground = self.ground, ground
        self.scenery.reshape(ground, area)
        self._ground_mesh.water = _water(ground.terrain == Terrain.WATER.value)
        self.redraw(self._update_fields(old, ground, area))
        self.redraw_gradually()  # a peak can move anywhere in its chunk

    def _new_layers(self, size: tuple[int, int]) -> StaticLayers:
        self._layers = _PatchedLayers(self._gpu.texture_pool, size)
        return self._layers

    def _update_fields(self, old: Ground, new: Ground, area: Area) -> Area:
        """Blur each of the ground's masks again, only around where it changed. Returns all that changed."""
        detail = self._field_pixels.shape[1] // new.width
        near = area.grown(2 * REACH).shared_with(Area(0, 0, new.width - 1, new.height - 1))
        whole = Area(0, 0, near.size[0] - 1, near.size[1] - 1)  # `near`, from its own corner
        pixels, shows = self._field_pixels[_pixels(near, detail)], np.zeros(near.size[::-1], dtype=bool)
        shows[area.shifted(-near.left, -near.top).slices] = True
        masks = (field_masks(ground.terrain[near.slices]) for ground in (old, new))
        for band, (before, after, blur) in enumerate(zip(*masks, BLURS, strict=True)):
            if changed := Area.around(before != after):
                written, read = (changed.grown(n * reach_of(blur)).shared_with(whole) for n in (1, 2))
                fresh = blurred(after[read.slices], blur, detail)
                fresh = fresh[_pixels(written.shifted(-read.left, -read.top), detail)]
                kept, (width, height) = pixels[_pixels(written, detail)][..., band], written.size
                shows[written.slices] |= (
                    (kept != fresh).reshape(height, detail, width, detail).any(axis=(1, 3))
                )
                kept[:] = fresh
        area = (Area.around(shows) or whole).shifted(near.left, near.top)
        viewport = area.left * detail, area.top * detail, area.size[0] * detail, area.size[1] * detail
        self._ground_mesh.fields.write(self._field_pixels[_pixels(area, detail)].tobytes(), viewport=viewport)
        return area

    def _static_rows(self, view_box: Box) -> StaticRows:
        paving = join(self._contents(chunk).paving for chunk in self.scenery.chunks_in(view_box))
        return super()._static_rows(view_box)._replace(paving=paving)


def _pixels(area: Area, detail: int) -> tuple[slice, slice]:
    down, across = (slice(side.start * detail, side.stop * detail) for side in area.slices)
    return down, across


def _tiles(ground: Ground, kind: Terrain, area: Area) -> set[Tile]:
    found = np.argwhere(ground.terrain[area.slices] == kind).tolist()
    return {Tile(area.left + x, area.top + y) for y, x in found}


def _water(mask: Mask) -> Floats:
    """A patch for each unbroken run of water along a row, as `GroundMesh` has them."""
    edges = np.diff(np.pad(mask, [(0, 0), (1, 1)]))
    y, x = np.divmod(np.flatnonzero(edges), edges.shape[1])
    columns = *project(x[::2], y[::2]), 0, 0, *project(x[1::2] - x[::2], 0), *project(0, 1)
    return np.stack(np.broadcast_arrays(*columns), axis=1).astype(np.float32)
