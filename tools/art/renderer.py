"""The OpenGL half of a bake: what each pixel shows, and how much sun and sky reach it."""

import math
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

# Arcade reads this as it is imported.
if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ["ARCADE_HEADLESS"] = "true"

import arcade
from arcade.gl import BufferDescription, Framebuffer, Program, Texture2D, geometry

from art.space import PROJECTION, TOWARD_VIEWER, Array, Frame, perpendiculars, unit

SHADERS = Path(__file__).parent / "shaders"
SUN = unit(np.array((-0.52, 0.86, 0.74)))
SUN_SPREAD = 0.075  # radians; a wider sun casts softer shadows
SUN_SAMPLES = 12
SKY_SAMPLES = 40
DEPTH_MAP_SIZE = (768, 768)
DEPTH_RANGE = 10  # tiles before and behind the origin
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class RenderJob(NamedTuple):
    """One image to render: its vertices, its frame, and its samples per zoom-1 pixel."""

    vertices: Array
    frame: Frame
    density: int


class GBuffer(NamedTuple):
    """A rendered image's surface and lighting data. Every field is indexed by row and column."""

    covered: Array
    position: Array
    normal: Array
    paint: Array
    colour: Array
    glow: Array
    sun: Array  # the cosine of the sun's angle, less what is in shadow
    sky: Array  # the part of the sky that is open, from 0 to 1


def _light_directions() -> Iterator[tuple[Array, bool]]:
    """Spirals of directions over the sun's disc and the sky, each with whether it is the sun's."""
    across, up = perpendiculars(SUN)
    for i in range(SUN_SAMPLES):
        radius, angle = SUN_SPREAD * math.sqrt((i + 0.5) / SUN_SAMPLES), i * GOLDEN_ANGLE
        yield unit(SUN + radius * (across * math.cos(angle) + up * math.sin(angle))), True
    for i in range(SKY_SAMPLES):
        height, angle = 0.08 + 0.91 * (i + 0.5) / SKY_SAMPLES, i * GOLDEN_ANGLE
        radius = math.sqrt(1 - height**2)
        yield np.array((radius * math.cos(angle), radius * math.sin(angle), height)), False


class Renderer:
    def __init__(self) -> None:
        self._window = arcade.Window(64, 64, visible=False, antialiasing=False)
        self._gl = gl = self._window.ctx
        self._surface, self._depth, self._gather = map(self._program, ("surface", "depth", "gather"))
        self._surface["to_screen"] = np.vstack([PROJECTION, -TOWARD_VIEWER / DEPTH_RANGE]).T.ravel()
        for slot, name in enumerate(("positions", "normals", "depths")):
            self._gather[name] = slot
        self._whole_picture = geometry.quad_2d_fs()
        depths = gl.depth_texture(DEPTH_MAP_SIZE)
        depths.compare_func = None
        depths.filter = gl.NEAREST, gl.NEAREST
        self._depth_map = gl.framebuffer(
            color_attachments=[gl.texture(DEPTH_MAP_SIZE, components=1)], depth_attachment=depths
        )

    def render(self, casters: Array, jobs: Sequence[RenderJob]) -> list[GBuffer]:
        """Render each job, with shadows from `casters`, the corners of some triangles."""
        surfaces = [self._draw_surfaces(job) for job in jobs]
        totals = [self._gl.framebuffer(color_attachments=[self._texture(s.size, "f4")]) for s in surfaces]
        for total in totals:
            total.clear(color=(0, 0, 0, 0))
        for _ in self._each_light(casters):
            self._gl.enable_only(self._gl.BLEND)
            self._gl.blend_func = self._gl.ONE, self._gl.ONE
            for surface, total in zip(surfaces, totals, strict=True):
                total.use()
                positions, normals = surface.color_attachments[:2]
                for slot, source in enumerate((positions, normals, self._depth_map.depth_attachment)):
                    source.use(slot)
                self._whole_picture.render(self._gather)
        self._gl.gc()
        return list(map(_read_back, surfaces, totals))

    def _draw_surfaces(self, job: RenderJob) -> Framebuffer:
        gl, size = self._gl, job.frame.size(job.density)
        target = gl.framebuffer(
            color_attachments=[self._texture(size, dtype) for dtype in ("f4", "f4", "f1", "f1")],
            depth_attachment=gl.depth_texture(size),
        )
        target.use()
        target.clear(color=(0, 0, 0, 0))
        gl.enable_only(gl.DEPTH_TEST)
        self._surface["frame"] = job.frame
        names = ["in_position", "in_normal", "in_colour", "in_glow", "in_paint"]
        layout = BufferDescription(gl.buffer(data=job.vertices.tobytes()), "3f 3f 3f 3f 1f", names)
        gl.geometry([layout]).render(self._surface, mode=gl.TRIANGLES)
        return target

    def _each_light(self, casters: Array) -> Iterator[None]:
        """Yield once for each light, with its depth map drawn and the gather program set up for it."""
        gl = self._gl
        mesh = gl.geometry([BufferDescription(gl.buffer(data=casters.tobytes()), "3f", ["in_position"])])
        centre = (casters.min(axis=0) + casters.max(axis=0)) / 2
        radius = float(np.linalg.norm(casters - centre, axis=1).max()) * 1.05
        self._depth["centre"] = self._gather["centre"] = centre
        self._gather["bias"] = 1.6 * 2 * radius / DEPTH_MAP_SIZE[0]
        for direction, is_sun in _light_directions():
            to_light = np.array([*perpendiculars(direction), -direction]) / radius
            self._depth["to_light"] = self._gather["to_light"] = to_light.T.ravel()
            self._gather["direction"] = direction
            self._gather["is_sun"] = float(is_sun)
            gl.enable_only(gl.DEPTH_TEST)
            self._depth_map.use()
            self._depth_map.clear()
            mesh.render(self._depth, mode=gl.TRIANGLES)
            yield

    def _program(self, name: str) -> Program:
        vertex, fragment = ((SHADERS / f"{name}.{stage}").read_text("utf-8") for stage in ("vert", "frag"))
        return self._gl.program(vertex_shader=vertex, fragment_shader=fragment)

    def _texture(self, size: tuple[int, int], dtype: str) -> Texture2D:
        return self._gl.texture(size, dtype=dtype, filter=(self._gl.NEAREST, self._gl.NEAREST))


def _read_back(surface: Framebuffer, total: Framebuffer) -> GBuffer:
    position, normal, colour, glow, light = map(_pixels, surface.color_attachments + total.color_attachments)
    return GBuffer(
        covered=position[..., 3],
        position=position[..., :3],
        normal=normal[..., :3],
        paint=normal[..., 3],
        colour=colour[..., :3],
        glow=glow[..., :3],
        sun=light[..., 0] / SUN_SAMPLES,
        sky=light[..., 1] / np.maximum(light[..., 2], 1e-4),
    )


def _pixels(texture: Texture2D) -> Array:
    shape = texture.height, texture.width, 4
    if texture.dtype == "f4":
        return np.frombuffer(texture.read(), np.float32).reshape(shape)
    return np.frombuffer(texture.read(), np.uint8).reshape(shape) / np.float32(255)
