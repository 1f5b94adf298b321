"""The shaders and buffers that all scenes of one window share."""

from arcade import ArcadeContext
from arcade.gl import geometry

from mmv_arcade.ui.paint.quads import Quads, load_program
from mmv_arcade.ui.paint.sprites import Sprites
from mmv_arcade.ui.scene.ground import noise_texture
from mmv_arcade.ui.scene.rows import ATTRIBUTES


class Stage:
    def __init__(self, ctx: ArcadeContext) -> None:
        self.ctx = ctx
        self.sprites = Sprites(ctx)
        self.noise = noise_texture(ctx)
        self.quads = Quads(ctx, *ATTRIBUTES)
        self.patches = Quads(ctx, "origin", "sides")
        self.whole_screen = geometry.quad_2d_fs()

        self.ground = load_program(ctx, "patch", "ground", "fields", "noise")
        self.cliff = load_program(ctx, "patch", "cliff", "fields", "noise")
        self.underside = load_program(ctx, "patch", "underside")
        self.water = load_program(ctx, "patch", "water", "fields", "noise", "nearest")
        self.still = load_program(ctx, "sprite", "still", "sprites")
        self.moving = load_program(ctx, "sprite", "moving", "sprites", "nearest")
        self.daylight = load_program(ctx, "daylight", "daylight", "day", "lights")


class StillLayers:
    """All that stands still, as last drawn: by day, its lamps by night, and how near each pixel is."""

    def __init__(self, ctx: ArcadeContext, size: tuple[int, int]) -> None:
        sharp = ctx.NEAREST, ctx.NEAREST
        self.size = size
        self.day, self.lights = ctx.texture(size, filter=sharp), ctx.texture(size, filter=sharp)
        self.nearest = ctx.texture(size, components=1, dtype="f4", filter=sharp)
        self.all = ctx.framebuffer(color_attachments=[self.day, self.lights, self.nearest])
        self.day_only = ctx.framebuffer(color_attachments=[self.day])
