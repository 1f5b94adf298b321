"""A diorama of any ground, with whatever a mode puts on it.

Filling pixels is what a frame costs. So all that stands still is drawn only when it changes or comes
into sight, and a frame just copies that picture and adds what moves.
"""

from collections.abc import Callable, Sequence, Set

import numpy as np
from arcade.gl import Framebuffer, Program

from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.ui.render.backdrop import Backdrop
from mmv_arcade.ui.render.camera import Camera
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.ground import Slab
from mmv_arcade.ui.render.light import Light
from mmv_arcade.ui.render.props import Prop, prop_rows
from mmv_arcade.ui.render.rows import NOTHING, any_recoloured, join, within
from mmv_arcade.ui.render.scenery import Scenery
from mmv_arcade.ui.render.static_layers import StillLayers, Strip
from mmv_arcade.ui.toolkit.quads import Floats, blend_over, set_uniforms

TILE_SPAN = 57.2  # across a tile, from one edge to the opposite one, in the world


class Scene:
    def __init__(self, stage: GpuResources, ground: Ground, seed: int) -> None:
        self.camera = Camera(ground.width, ground.height)
        self.light = Light()
        self.scenery = Scenery(stage.sprites, ground, seed)
        self.drought = 0.0  # it shows from the next furnishing
        self._stage = stage
        self._slab = Slab(stage.ctx, ground)
        self._props = prop_rows(stage.sprites, [])
        self._cleared: Set[Tile] = frozenset()
        self._paving = NOTHING
        self._backdrop: Backdrop | None = None

    def update_scene(self, props: Sequence[Prop], cleared: Set[Tile], paving: Floats, glow: Floats) -> None:
        """Set what stands, the tiles that have lost their scenery to it, what lies flat, and what glows."""
        rows = prop_rows(self._stage.sprites, props)
        self._props = rows._replace(halos=join([rows.halos, glow]))
        self._cleared, self._paving = cleared, paving
        if self._backdrop:
            self._backdrop.layers.forget()

    def draw(
        self, target: Framebuffer, size: tuple[int, int], moving: Callable[[], Floats], time: float
    ) -> None:
        """`size` is the target's, in pixels. What `moving` gives is drawn in its order."""
        stage = self._stage
        if self._backdrop is None or self._backdrop.layers.screen != size:
            self._backdrop = Backdrop(stage, self._slab, StillLayers(stage.ctx, size))
        backdrop, layers = self._backdrop, self._backdrop.layers
        fresh = layers.move_to(self.camera.sight)
        for strip in fresh:
            self._draw_still(layers, strip)
        backdrop.refresh(self.light, time, fresh)
        rows = moving()
        backdrop.copy_to(target)

        blend_over(stage.ctx)
        layers.nearest.use(1)
        screen = Strip((0, 0, *size), layers.sight, layers.sight)
        program = stage.recoloured if any_recoloured(rows) else stage.moving
        self._draw_sprites(program, rows, screen, ambient=backdrop.ambient, wrapping=layers.wrapping)
        stage.ctx.flush()  # the driver does this while Python composes the page

    def _draw_still(self, layers: StillLayers, strip: Strip) -> None:
        stage, ctx, slab = self._stage, self._stage.ctx, self._slab
        parts = [self.scenery.rows(chunk, self._cleared) for chunk in self.scenery.chunks_in(strip.sight)]
        shadows, bodies, halos = map(join, zip(*parts, self._props, strict=True))
        tile_pixels = TILE_SPAN * layers.density

        layers.all.use()
        layers.all.clear(color=(0, 0, 0, 0), viewport=strip.pixels)
        layers.day_only.scissor = layers.all.scissor = strip.pixels
        blend_over(ctx)
        slab.fields.use(0)
        stage.noise.use(1)
        self._draw_patches(stage.ground, slab.top, strip, tile_pixels=tile_pixels, drought=self.drought)

        layers.day_only.use()
        ctx.blend_func = ctx.DST_ALPHA, ctx.ONE_MINUS_SRC_ALPHA  # only onto the ground, never the sky
        self._draw_sprites(stage.still, join([self._paving, shadows]), strip)

        layers.all.use()
        ctx.blend_func = ctx.ONE, ctx.ONE  # the top's soft edge and the sides' add up to a whole
        slab.fields.use(0)
        self._draw_patches(stage.cliff, slab.sides, strip, tile_pixels=tile_pixels)
        layers.day_only.use()
        ctx.blend_func = ctx.ONE_MINUS_DST_ALPHA, ctx.ONE  # behind all that
        self._draw_patches(stage.underside, slab.underside, strip)

        layers.all.use()
        blend_over(ctx)
        self._draw_sprites(stage.still, join([bodies[np.argsort(bodies[:, 2], kind="stable")], halos]), strip)

    def _draw_patches(self, program: Program, patches: Floats, strip: Strip, **uniforms: object) -> None:
        if len(seen := within(patches, strip.sight)):
            self._slab.describe_to(program)
            set_uniforms(program, view=strip.view, **uniforms)
            self._stage.patches.draw(program, seen)

    def _draw_sprites(self, program: Program, rows: Floats, strip: Strip, **uniforms: object) -> None:
        atlas = self._stage.sprites.atlas.texture
        atlas.use(0)
        set_uniforms(program, view=strip.view, atlas=atlas.size, **uniforms)
        self._stage.quads.draw(program, within(rows, strip.sight))
