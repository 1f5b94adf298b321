"""The isometric scene renderer: a ground, and whatever a mode puts on it.

Frames are limited by fill rate. So static content is drawn only when it changes or scrolls into view, and
each frame copies that cached image and draws the dynamic sprites over it.
"""

import math
from collections.abc import Callable, Sequence, Set

import numpy as np
from arcade.gl import Framebuffer, Program

from mmv_arcade.engine.pausing import pause
from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.ui.render.backdrop import Backdrop
from mmv_arcade.ui.render.camera import Camera
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.ground import GroundMesh
from mmv_arcade.ui.render.indexed_rows import IndexedSpriteRows
from mmv_arcade.ui.render.light import Light
from mmv_arcade.ui.render.occlusion import OcclusionCuller
from mmv_arcade.ui.render.outage import OutageMask
from mmv_arcade.ui.render.props import LAMPLIGHT_DEPTH, Prop, prop_rows
from mmv_arcade.ui.render.redraw_queue import RedrawQueue
from mmv_arcade.ui.render.rows import IN_FRONT, NO_ROWS, Shading, edges_of, join, outside, within
from mmv_arcade.ui.render.scenery import Scenery
from mmv_arcade.ui.render.smog import Smog
from mmv_arcade.ui.render.static_layers import StaticLayers, Strip
from mmv_arcade.ui.render.tile_layer import StaticRows, TileLayer
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats, blend_over, set_uniforms

TILE_SPAN = 57.2  # across a tile, from one edge to the opposite one, in the world
FRAME_PIXELS = 20_000  # redrawn in one frame, where that is gradual
ORDER_PIXELS = 70_000  # in the frame that follows an order
MOST_BLOCKS = 8  # with more to redraw at once, it is quicker to draw everything
EVERYWHERE = np.array([[-math.inf, -math.inf, math.inf, math.inf]])


class Scene:
    def __init__(self, gpu: GpuResources, ground: Ground, seed: int) -> None:
        self.camera = Camera(ground.width, ground.height)
        self.light = Light()
        self.scenery = Scenery(gpu.sprites, ground, seed)
        # These take effect at the next `update_scene`.
        self.drought, self.autumn, self.snow = 0.0, 0.0, 0.0
        self.outage: OutageMask | None = None
        self.smog: Smog | None = None
        self.occlusion: OcclusionCuller | None = None
        self.tile_layers: Sequence[TileLayer] = ()  # drawn in this order, under the props
        self.is_gradual = False  # whether, in software, changes are redrawn a few in each frame
        self._redraws = RedrawQueue()
        self._day_redraws = RedrawQueue()  # where only the season's colours are out of date
        self._gpu = gpu
        self._ground_mesh = GroundMesh(gpu.ctx, ground)
        self._rows = [IndexedSpriteRows() for _ in StaticRows._fields]
        self._content: tuple[Sequence[Prop], bytes, bytes] | None = None  # what those rows were made of
        self._cleared: Set[Tile] = frozenset()
        self._season = 0.0, 0.0, 0.0
        self._pixels = FRAME_PIXELS
        self._backdrop: Backdrop | None = None

    def update_scene(self, props: Sequence[Prop], cleared: Set[Tile], paving: Floats, glow: Floats) -> None:
        """Set the static content: props, the tiles cleared of scenery, flat paving, and night glow.

        Only the places that differ are drawn again.
        """
        if self._content != (content := (props, paving.tobytes(), glow.tobytes())):
            shadows, bodies, halos = prop_rows(self._gpu.sprites, props)
            rows = [IndexedSpriteRows(part) for part in (paving, shadows, bodies, join([halos, glow]))]
            pairs = zip([*rows, *self._rows], [*self._rows, *rows], strict=True)
            changed = [one.edges_not_in(other) for one, other in pairs] if self._backdrop else [EVERYWHERE]
            pause()
            self._content, self._rows = content, rows
            self.invalidate(np.vstack(changed))
        if cleared is not self._cleared:
            scenery = prop_rows(self._gpu.sprites, self.scenery.props_on(cleared ^ self._cleared))
            self._cleared = cleared
            self.invalidate(edges_of(join(scenery)))
        if self._season != (season := (self.drought, self.autumn, self.snow)):
            self._season = season
            self._day_redraws.add(EVERYWHERE)

    @property
    def is_redrawing(self) -> bool:
        return bool(self._redraws or self._day_redraws)

    def invalidate(self, edges: np.ndarray, ordered: bool = False) -> None:
        """Draw these parts of the world again. What the player has `ordered` goes first, and faster."""
        self._redraws.add(edges, first=ordered)
        if ordered:
            self._pixels = ORDER_PIXELS

    def draw(
        self,
        target: Framebuffer,
        size: tuple[int, int],
        moving: Callable[[], Floats],
        time: float,
        hidden: Sequence[Box] = (),
    ) -> None:
        """Draw a frame. `size` is the target's, in pixels. The rows from `moving` are drawn in order,
        but for those that lie in a `hidden` part of the world.
        """
        gpu = self._gpu
        if self._backdrop is None or self._backdrop.layers.screen != size:
            self._backdrop = Backdrop(gpu, self._ground_mesh, self._new_layers(size))
        backdrop, layers = self._backdrop, self._backdrop.layers
        fresh, day_only = self._stale_strips(layers)
        for strip in day_only:
            self._draw_static(layers, strip, only_day=True)
        for strip in fresh:
            self._draw_static(layers, strip)
        backdrop.refresh(self.light, time, [*fresh, *day_only], self.outage)
        rows = moving()
        if self.occlusion:
            self.occlusion.follow(layers, fresh)
            rows = self.occlusion.visible(rows)
        else:
            rows = within(rows, layers.view_box)
        rows = outside(rows, hidden) if hidden else rows
        backdrop.copy_to(target)

        blend_over(gpu.ctx)
        layers.textures.nearest.use(1)
        screen = Strip((0, 0, *size), layers.view_box, layers.view_box)
        self._draw_sprites(gpu.moving(rows), rows, screen, ambient=backdrop.ambient, wrapping=layers.wrapping)
        if self.smog:
            self.smog.draw(screen, backdrop.ambient)
        gpu.ctx.flush()  # the driver works while Python builds the interface

    def _new_layers(self, size: tuple[int, int]) -> StaticLayers:
        return StaticLayers(self._gpu.texture_pool, size)

    def _stale_strips(self, layers: StaticLayers) -> tuple[list[Strip], list[Strip]]:
        """Those to draw in this frame: in all the layers, and in the day's alone."""
        density, fresh = layers.density, layers.move_to(self.camera.view_box)
        if density != layers.density:
            self._redraws.clear()
            self._day_redraws.clear()
        pixels = self._pixels if self.is_gradual and self._gpu.software_mode else math.inf
        changed, day_only = (_take(queue, layers, pixels) for queue in (self._redraws, self._day_redraws))
        self._pixels = FRAME_PIXELS
        if changed and changed == layers.strips:
            return changed, []
        return [*fresh, *changed], day_only

    def _static_rows(self, view_box: Box) -> StaticRows:
        chunks = self.scenery.chunks_in(view_box)
        parts = [
            *(layer.rows_in(view_box) for layer in self.tile_layers),
            *(StaticRows(NO_ROWS, *self.scenery.rows(chunk, self._cleared)) for chunk in chunks),
            StaticRows._make(rows.within(view_box) for rows in self._rows),
        ]
        return StaticRows._make(map(join, zip(*parts, strict=True)))

    def _draw_static(self, layers: StaticLayers, strip: Strip, only_day: bool = False) -> None:
        gpu, ctx, mesh, textures = self._gpu, self._gpu.ctx, self._ground_mesh, layers.textures
        tile_pixels, target = TILE_SPAN * layers.density, textures.day_only if only_day else textures.all

        target.use()
        target.clear(color=(0, 0, 0, 0), viewport=strip.pixels)
        textures.day_only.scissor = textures.lights_only.scissor = textures.all.scissor = strip.pixels
        blend_over(ctx)
        gpu.ground["season"] = self.autumn, self.snow
        mesh.fields.use(0)
        gpu.noise.use(1)
        self._draw_patches(gpu.ground, mesh.top, strip, tile_pixels=tile_pixels, drought=self.drought)
        ctx.flush()  # the driver works while Python gathers the sprites

        paving, shadows, bodies, halos = self._static_rows(strip.view_box)
        is_deck = paving[:, 2] < IN_FRONT  # paving with a depth hides the waves, as a body does
        paving, bodies = paving[~is_deck], within(join([paving[is_deck], bodies]), strip.view_box)
        textures.day_only.use()
        ctx.blend_func = ctx.DST_ALPHA, ctx.ONE_MINUS_SRC_ALPHA  # only onto the ground, never the sky
        self._draw_still(within(paving, strip.view_box), strip)
        self._draw_sprites(gpu.one_layer, within(shadows, strip.view_box), strip)

        target.use()
        ctx.blend_func = ctx.ONE, ctx.ONE  # the top's soft edge and the sides' add up to a whole
        mesh.fields.use(0)
        self._draw_patches(gpu.cliff, mesh.sides, strip, tile_pixels=tile_pixels)
        textures.day_only.use()
        ctx.blend_func = ctx.ONE_MINUS_DST_ALPHA, ctx.ONE  # behind all that
        self._draw_patches(gpu.underside, mesh.underside, strip)

        bodies = bodies[np.argsort(bodies[:, 2], kind="stable")]
        if only_day:
            blend_over(ctx)
            self._draw_still(bodies[bodies[:, 3] != Shading.LIGHT.value], strip)
            return
        flat, standing = bodies[:, 2] < LAMPLIGHT_DEPTH, bodies[:, 2] > LAMPLIGHT_DEPTH
        for solid, light in (
            (bodies[flat], bodies[~flat & ~standing]),
            (bodies[standing], within(halos, strip.view_box)),
        ):
            textures.all.use()
            blend_over(ctx)
            self._draw_still(solid, strip)
            textures.lights_only.use()
            ctx.blend_func = ctx.ONE, ctx.ONE, ctx.ZERO, ctx.ONE  # its alpha marks the water
            self._draw_sprites(gpu.one_layer, light, strip)

    def _draw_still(self, rows: Floats, strip: Strip) -> None:
        """These are lit later, so their light is white."""
        season = self.autumn, self.snow
        self._draw_sprites(self._gpu.static(rows), rows, strip, ambient=(1, 1, 1), season=season)

    def _draw_patches(self, program: Program, patches: Floats, strip: Strip, **uniforms: object) -> None:
        if len(seen := within(patches, strip.view_box)):
            self._ground_mesh.describe_to(program)
            set_uniforms(program, view=strip.view, **uniforms)
            self._gpu.patches.draw(program, seen)

    def _draw_sprites(self, program: Program, rows: Floats, strip: Strip, **uniforms: object) -> None:
        atlas = self._gpu.sprites.atlas.texture
        atlas.use(0)
        set_uniforms(program, view=strip.view, atlas=atlas.size, **uniforms)
        self._gpu.quads.draw(program, rows)


def _take(queue: RedrawQueue, layers: StaticLayers, pixels: float) -> list[Strip]:
    boxes = queue.take(layers.kept, layers.density, pixels) if queue else []
    if len(boxes) > MOST_BLOCKS:
        return layers.strips
    return [strip for box in boxes for strip in layers.strips_over(box)]
