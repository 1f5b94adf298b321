"""A diorama of any ground, with whatever a mode puts on it.

Filling pixels is what a frame costs. So all that stands still is drawn only when it or the camera
changes, and a frame just lights that picture and adds what moves.
"""

from collections.abc import Sequence, Set

import numpy as np
from arcade.gl import Framebuffer, Program

from mmv_arcade.core.grid import Ground, Tile
from mmv_arcade.ui.paint.quads import Floats, blend_over
from mmv_arcade.ui.scene.camera import Camera
from mmv_arcade.ui.scene.ground import Slab
from mmv_arcade.ui.scene.light import Light
from mmv_arcade.ui.scene.props import Prop, prop_rows
from mmv_arcade.ui.scene.rows import NOTHING, join, within
from mmv_arcade.ui.scene.scenery import Scenery
from mmv_arcade.ui.scene.stage import Stage, StillLayers

TILE_SPAN = 57.2  # across a tile, from one edge to the opposite one, in the world


class Scene:
    def __init__(self, stage: Stage, ground: Ground, seed: int) -> None:
        self.camera = Camera(ground.width, ground.height)
        self.light = Light()
        self.scenery = Scenery(stage.sprites, ground, seed)
        self._stage = stage
        self._slab = Slab(stage.ctx, ground)
        self._props = prop_rows(stage.sprites, [])
        self._cleared: Set[Tile] = frozenset()
        self._paving = NOTHING
        self._layers: StillLayers | None = None
        self._drawn_view: object = None

    def furnish(self, props: Sequence[Prop], cleared: Set[Tile], paving: Floats = NOTHING) -> None:
        """Set what stands on the ground, the tiles that have lost their scenery to it, and what lies flat."""
        self._props, self._cleared, self._paving = prop_rows(self._stage.sprites, props), cleared, paving
        self._drawn_view = None

    def draw(self, target: Framebuffer, size: tuple[int, int], moving: Floats, time: float) -> None:
        """`size` is the target's, in pixels. `moving` is drawn in the order given."""
        stage = self._stage
        if self._layers is None or self._layers.size != size:
            self._layers, self._drawn_view = StillLayers(stage.ctx, size), None
        layers = self._layers
        if self._drawn_view != self.camera.view:
            self._draw_still(layers)
            self._drawn_view = self.camera.view

        target.use()
        ambient, *sky = self.light.palette()
        stage.ctx.enable_only()
        layers.day.use(0)
        layers.lights.use(1)
        self._set(stage.daylight, ambient=ambient, lamps=self.light.lamps)
        self._set(stage.daylight, sky_top=sky[0], sky_middle=sky[1], sky_bottom=sky[2])
        stage.whole_screen.render(stage.daylight)

        blend_over(stage.ctx)
        layers.nearest.use(2)
        self._draw_patches(stage.water, self._slab.water, ambient=ambient, time=time)
        layers.nearest.use(1)
        self._draw_sprites(stage.moving, moving, ambient=ambient)

    def _draw_still(self, layers: StillLayers) -> None:
        stage, ctx, sight = self._stage, self._stage.ctx, self.camera.sight
        parts = [self.scenery.rows(chunk, self._cleared) for chunk in self.scenery.chunks_in(sight)]
        shadows, bodies, halos = map(join, zip(*parts, self._props, strict=True))
        tile_pixels = TILE_SPAN * layers.size[0] / sight.w

        layers.all.use()
        layers.all.clear(color=(0, 0, 0, 0))
        blend_over(ctx)
        self._draw_patches(stage.ground, self._slab.top, tile_pixels=tile_pixels)

        layers.day_only.use()
        ctx.blend_func = ctx.DST_ALPHA, ctx.ONE_MINUS_SRC_ALPHA  # only onto the ground, never the sky
        self._draw_sprites(stage.still, join([self._paving, shadows]))

        layers.all.use()
        ctx.blend_func = ctx.ONE, ctx.ONE  # the top's soft edge and the sides' add up to a whole
        self._draw_patches(stage.cliff, self._slab.sides, tile_pixels=tile_pixels)
        layers.day_only.use()
        ctx.blend_func = ctx.ONE_MINUS_DST_ALPHA, ctx.ONE  # behind all that
        self._draw_patches(stage.underside, self._slab.underside)

        layers.all.use()
        blend_over(ctx)
        self._draw_sprites(stage.still, join([bodies[np.argsort(bodies[:, 2], kind="stable")], halos]))

    def _draw_patches(self, program: Program, patches: Floats, **uniforms: object) -> None:
        self._slab.fields.use(0)
        self._stage.noise.use(1)
        self._slab.describe_to(program)
        self._set(program, view=self.camera.view, **uniforms)
        self._stage.patches.draw(program, within(patches, self.camera.sight))

    def _draw_sprites(self, program: Program, rows: Floats, **uniforms: object) -> None:
        self._stage.sprites.atlas.texture.use(0)
        self._set(program, view=self.camera.view, **uniforms)
        self._stage.quads.draw(program, within(rows, self.camera.sight))

    @staticmethod
    def _set(program: Program, **uniforms: object) -> None:
        for name, value in uniforms.items():
            program[name] = value
