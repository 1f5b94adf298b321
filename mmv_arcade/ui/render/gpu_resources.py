"""The shaders and buffers that all scenes of one window share."""

from functools import cached_property

from arcade import ArcadeContext
from arcade.gl import Program

from mmv_arcade.ui.render.ground import noise_texture
from mmv_arcade.ui.render.layer_textures import TexturePool
from mmv_arcade.ui.render.rows import ATTRIBUTES, any_recoloured
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit.quads import Floats, Quads, in_software, load_program


class GpuResources:
    def __init__(self, ctx: ArcadeContext) -> None:
        self.ctx = ctx
        self.software_mode = in_software(ctx)
        self.sprites = Sprites(ctx)
        self.noise = noise_texture(ctx)
        self.texture_pool = TexturePool(ctx)
        self.quads = Quads(ctx, *ATTRIBUTES)
        self.patches = Quads(ctx, "origin", "sides")

        self.ground = load_program(ctx, "patch", "ground", "fields", "noise")
        self.cliff = load_program(ctx, "patch", "cliff", "fields", "noise")
        self.underside = load_program(ctx, "patch", "underside")
        self.one_layer = load_program(ctx, "sprite", "one_layer", "sprites")
        self.one_layer["ambient"] = 1, 1, 1
        self._sprite_programs: dict[tuple[str, bool], Program] = {}
        self.unlit = load_program(ctx, "daylight", "daylight", "day")
        self.lamplit = load_program(ctx, "daylight", "daylight", "day", "lights", switches=["LAMPS"])
        self.water = load_program(
            ctx, "daylight", "daylight", "day", "lights", "noise", switches=["LAMPS", "WATER"]
        )

    def static(self, rows: Floats) -> Program:
        """The program that draws these sprites into all the static layers."""
        return self._for_sprites(rows, "still", "sprites")

    def moving(self, rows: Floats) -> Program:
        """The program that draws these sprites over the static layers."""
        return self._for_sprites(rows, "moving", "sprites", "nearest")

    def _for_sprites(self, rows: Floats, shader: str, *samplers: str) -> Program:
        """In software a pixel pays for every branch, so grey and red are compiled in only if needed."""
        key = shader, any_recoloured(rows)
        if key not in self._sprite_programs:
            switches = ["RECOLOURED"] if key[1] else []
            self._sprite_programs[key] = load_program(
                self.ctx, "sprite", shader, *samplers, switches=switches
            )
        return self._sprite_programs[key]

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
