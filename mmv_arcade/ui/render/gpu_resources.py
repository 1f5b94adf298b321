"""The shaders and buffers that all scenes of one window share."""

from functools import cached_property

from arcade import ArcadeContext
from arcade.gl import Program

from mmv_arcade.ui.render.ground import noise_texture
from mmv_arcade.ui.render.rows import ATTRIBUTES
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit.quads import Quads, in_software, load_program


class GpuResources:
    def __init__(self, ctx: ArcadeContext) -> None:
        self.ctx = ctx
        self.software_mode = in_software(ctx)
        self.sprites = Sprites(ctx)
        self.noise = noise_texture(ctx)
        self.quads = Quads(ctx, *ATTRIBUTES)
        self.patches = Quads(ctx, "origin", "sides")

        self.ground = load_program(ctx, "patch", "ground", "fields", "noise")
        self.cliff = load_program(ctx, "patch", "cliff", "fields", "noise")
        self.underside = load_program(ctx, "patch", "underside")
        self.static = load_program(ctx, "sprite", "still", "sprites")
        self.static["ambient"] = 1, 1, 1
        self.moving = load_program(ctx, "sprite", "moving", "sprites", "nearest")
        self.recoloured = load_program(ctx, "sprite", "moving", "sprites", "nearest", switches=["RECOLOURED"])
        self.unlit = load_program(ctx, "daylight", "daylight", "day")
        self.lamplit = load_program(ctx, "daylight", "daylight", "day", "lights", switches=["LAMPS"])
        self.water = load_program(
            ctx, "daylight", "daylight", "day", "lights", "noise", switches=["LAMPS", "WATER"]
        )

    @cached_property
    def with_outage(self) -> tuple[Program, Program]:
        """`lamplit` and `water`, for a town in which something is dark."""
        samplers, switches = ("day", "lights", "noise", "nearest", "outage"), ["LAMPS", "OUTAGE"]
        land = load_program(self.ctx, "daylight", "daylight", switches=switches)
        for unit, sampler in enumerate(samplers):
            land.set_uniform_safe(sampler, unit)
        return land, load_program(self.ctx, "daylight", "daylight", *samplers, switches=[*switches, "WATER"])

    @cached_property
    def smog(self) -> Program:
        return load_program(self.ctx, "smog", "smog", "smoke", "noise")
