"""The isometric scene renderer: a ground, and whatever a mode puts on it.

Frames are limited by fill rate. So static content is drawn only when it changes or scrolls into view, and
each frame copies that cached image and draws the dynamic sprites over it.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence, Set

import numpy as np
from arcade.gl import Framebuffer, Program

from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.ui.render.backdrop import Backdrop
from mmv_arcade.ui.render.camera import Camera
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.ground import GroundMesh
from mmv_arcade.ui.render.light import Light
from mmv_arcade.ui.render.outage import OutageMask
from mmv_arcade.ui.render.props import Prop, prop_rows
from mmv_arcade.ui.render.rows import IN_FRONT, NO_ROWS, any_recoloured, bounding_box, join, within
from mmv_arcade.ui.render.scenery import Scenery
from mmv_arcade.ui.render.smog import Smog
from mmv_arcade.ui.render.static_layers import MAX_DIRTY, StaticLayers, Strip
from mmv_arcade.ui.render.tile_layer import StaticRows
from mmv_arcade.ui.toolkit.layout import Box, Point
from mmv_arcade.ui.toolkit.quads import Floats, blend_over, set_uniforms

TILE_SPAN = 57.2  # across a tile, from one edge to the opposite one, in the world


class Scene:
    def __init__(self, gpu: GpuResources, ground: Ground, seed: int) -> None:
        self.camera = Camera(ground.width, ground.height)
        self.light = Light()
        self.scenery = Scenery(gpu.sprites, ground, seed)
        # These take effect at the next `update_scene`.
        self.drought, self.autumn, self.snow = 0.0, 0.0, 0.0
        self.outage: OutageMask | None = None
        self.smog: Smog | None = None
        self._gpu = gpu
        self._ground_mesh = GroundMesh(gpu.ctx, ground)
        self._props = prop_rows(gpu.sprites, [])
        self._cleared: Set[Tile] = frozenset()
        self._paving = NO_ROWS
        self._content: tuple[set[Prop], object] = set(), None  # the props, and all else that was set
        self._backdrop: Backdrop | None = None

    def update_scene(self, props: Sequence[Prop], cleared: Set[Tile], paving: Floats, glow: Floats) -> None:
        """Set the static content: props, the tiles cleared of scenery, flat paving, and night glow."""
        rows = prop_rows(self._gpu.sprites, props)
        self._props = rows._replace(halos=join([rows.halos, glow]))
        self._cleared, self._paving = cleared, paving
        rest = frozenset(cleared), paving.tobytes(), glow.tobytes(), self.drought, self.autumn, self.snow
        (old_props, old_rest), self._content = self._content, (set(props), rest)
        if self._backdrop:
            changed = old_props ^ self._content[0]
            is_local = rest == old_rest and len(changed) <= 2 * MAX_DIRTY
            self._backdrop.layers.invalidate(self._boxes_around(changed) if is_local else None)

    def _boxes_around(self, props: Set[Prop]) -> list[Box]:
        """One box for each place that these props stand on."""
        places = defaultdict[Point, list[Prop]](list)
        for prop in props:
            places[prop.x, prop.y].append(prop)
        return [bounding_box(join(prop_rows(self._gpu.sprites, own))) for own in places.values()]

    def draw(
        self, target: Framebuffer, size: tuple[int, int], moving: Callable[[], Floats], time: float
    ) -> None:
        """Draw a frame. `size` is the target's, in pixels. The rows from `moving` are drawn in order."""
        gpu = self._gpu
        if self._backdrop is None or self._backdrop.layers.screen != size:
            self._backdrop = Backdrop(gpu, self._ground_mesh, StaticLayers(gpu.ctx, size))
        backdrop, layers = self._backdrop, self._backdrop.layers
        fresh = self._stale_strips(layers)
        for strip in fresh:
            self._draw_static(layers, strip)
        backdrop.refresh(self.light, time, fresh, self.outage)
        rows = moving()
        backdrop.copy_to(target)

        blend_over(gpu.ctx)
        layers.nearest.use(1)
        screen = Strip((0, 0, *size), layers.view_box, layers.view_box)
        program = gpu.recoloured if any_recoloured(rows) else gpu.moving
        self._draw_sprites(program, rows, screen, ambient=backdrop.ambient, wrapping=layers.wrapping)
        if self.smog:
            self.smog.draw(screen, backdrop.ambient)
        gpu.ctx.flush()  # the driver works while Python builds the interface

    def _stale_strips(self, layers: StaticLayers) -> list[Strip]:
        return layers.move_to(self.camera.view_box)

    def _static_rows(self, view_box: Box) -> StaticRows:
        parts = [self.scenery.rows(chunk, self._cleared) for chunk in self.scenery.chunks_in(view_box)]
        return StaticRows(self._paving, *map(join, zip(*parts, self._props, strict=True)))

    def _draw_static(self, layers: StaticLayers, strip: Strip) -> None:
        gpu, ctx, mesh = self._gpu, self._gpu.ctx, self._ground_mesh
        paving, shadows, bodies, halos = self._static_rows(strip.view_box)
        is_deck = paving[:, 2] < IN_FRONT  # paving with a depth hides the waves, as a body does
        paving, bodies = paving[~is_deck], within(join([paving[is_deck], bodies]), strip.view_box)
        tile_pixels = TILE_SPAN * layers.density

        layers.all.use()
        layers.all.clear(color=(0, 0, 0, 0), viewport=strip.pixels)
        layers.day_only.scissor = layers.all.scissor = strip.pixels
        blend_over(ctx)
        gpu.ground["season"] = gpu.static["season"] = self.autumn, self.snow
        mesh.fields.use(0)
        gpu.noise.use(1)
        self._draw_patches(gpu.ground, mesh.top, strip, tile_pixels=tile_pixels, drought=self.drought)

        layers.day_only.use()
        ctx.blend_func = ctx.DST_ALPHA, ctx.ONE_MINUS_SRC_ALPHA  # only onto the ground, never the sky
        self._draw_sprites(gpu.static, join([paving, shadows]), strip)

        layers.all.use()
        ctx.blend_func = ctx.ONE, ctx.ONE  # the top's soft edge and the sides' add up to a whole
        mesh.fields.use(0)
        self._draw_patches(gpu.cliff, mesh.sides, strip, tile_pixels=tile_pixels)
        layers.day_only.use()
        ctx.blend_func = ctx.ONE_MINUS_DST_ALPHA, ctx.ONE  # behind all that
        self._draw_patches(gpu.underside, mesh.underside, strip)

        layers.all.use()
        blend_over(ctx)
        self._draw_sprites(gpu.static, join([bodies[np.argsort(bodies[:, 2], kind="stable")], halos]), strip)

    def _draw_patches(self, program: Program, patches: Floats, strip: Strip, **uniforms: object) -> None:
        if len(seen := within(patches, strip.view_box)):
            self._ground_mesh.describe_to(program)
            set_uniforms(program, view=strip.view, **uniforms)
            self._gpu.patches.draw(program, seen)

    def _draw_sprites(self, program: Program, rows: Floats, strip: Strip, **uniforms: object) -> None:
        atlas = self._gpu.sprites.atlas.texture
        atlas.use(0)
        set_uniforms(program, view=strip.view, atlas=atlas.size, **uniforms)
        self._gpu.quads.draw(program, within(rows, strip.view_box))
