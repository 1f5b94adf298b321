"""A cache of the static layers after lighting, with sky and water. Copying it is cheaper than lighting."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from arcade.gl import Framebuffer, Program

from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.render.ground import GroundMesh
from mmv_arcade.ui.render.light import Light
from mmv_arcade.ui.render.outage import OutageMask
from mmv_arcade.ui.render.rows import within
from mmv_arcade.ui.render.static_layers import StaticLayers, Strip, runs
from mmv_arcade.ui.toolkit.quads import Floats, set_uniforms

# How stale the image may get under software rendering.
COLOUR_TOLERANCE = 7 / 255  # a change of colour, during a fade
WATER_INTERVAL = 0.06  # seconds, in which the water drifts half a pixel at zoom 1


class Backdrop:
    """The lit image. It wraps at its edges as the static layers do."""

    def __init__(self, gpu: GpuResources, mesh: GroundMesh, layers: StaticLayers) -> None:
        self._gpu, self._ground_mesh, self.layers = gpu, mesh, layers
        self._target = layers.textures.lit
        self._colours = self._latest = np.full((5, 3), -1.0)  # the palette, and then the lamps
        self._horizon = 0  # the sky is fixed on screen, so it is redrawn when the camera moves vertically
        self._outage_version = 0
        self._time = 0.0  # of the water animation

    def refresh(self, light: Light, time: float, fresh: Sequence[Strip], outage: OutageMask | None) -> None:
        """Relight the newly drawn strips, and anything that is out of date."""
        colours, (_, horizon) = np.array([*light.palette(), (light.lamps / 2,) * 3]), self.layers.corner
        software_mode, fading = self._gpu.software_mode, not np.array_equal(colours, self._latest)
        new_light = abs(colours - self._colours).max() > (COLOUR_TOLERANCE if software_mode and fading else 0)
        if outage and outage.version != self._outage_version:
            new_light, self._outage_version = True, outage.version
        new_sky = horizon != self._horizon
        new_water = new_light or new_sky or abs(time - self._time) > (WATER_INTERVAL if software_mode else 0)
        self._latest, self._horizon = colours, horizon
        if new_light:
            self._colours = colours
        if new_water:
            self._time = time
        elif not fresh:
            return

        (land, water), whole = self._prepare(outage), self.layers.strips
        for strip in whole if new_light else fresh:
            x, y, w, h = strip.view_box.inset(-1 / self.layers.density)
            self._paint(land, np.array([(x, y, 0, 0, w, 0, 0, h)], dtype=np.float32), strip)
        for strip in whole if new_sky and not new_light else ():
            self._paint(land, self._ground_mesh.surroundings, strip)
        for strip in whole if new_water else fresh:
            self._paint(water, self._ground_mesh.water, strip)
        self._gpu.ctx.flush()  # the driver works while Python computes the dynamic sprites

    @property
    def ambient(self) -> list[float]:
        """The ambient light last applied, which dynamic sprites must match."""
        return list(self._colours[0])

    def copy_to(self, target: Framebuffer) -> None:
        layers = self.layers
        (x, y), (wide, high), (width, height) = layers.screen_corner, layers.screen, layers.size
        for (left, w), (bottom, h) in product(runs(x, wide, width), runs(y, high, height)):
            self._target.copy_to(target, (left % width, bottom % height, w, h), left - x, bottom - y)

    def _prepare(self, outage: OutageMask | None) -> tuple[Program, Program]:
        """The programs for the land and the water."""
        gpu, layers, kept = self._gpu, self.layers, self.layers.kept
        ambient, top, middle, bottom, (lamps, *_) = self._colours.tolist()
        gpu.ctx.enable_only()
        for unit, texture in enumerate((layers.textures.day, layers.textures.lights, gpu.noise)):
            texture.use(unit)
        land, water = gpu.lamplit if lamps else gpu.unlit, gpu.water
        if outage and not outage.is_empty:
            land, water = gpu.with_outage
            layers.textures.nearest.use(3)
            outage.texture.use(4)
            land["size"] = water["size"] = outage.texture.size
        for program in (land, water):
            set_uniforms(program, light=ambient, top=top, middle=middle, bottom=bottom)
            program["sky_span"] = kept.y, kept.h
            program.set_uniform_safe("hour", (2 * lamps, self._time))
        return land, water

    def _paint(self, program: Program, patches: Floats, strip: Strip) -> None:
        if len(seen := within(patches, strip.view_box)):
            self._target.draw_on(strip.pixels)
            program["view"] = strip.view
            self._gpu.patches.draw(program, seen)
