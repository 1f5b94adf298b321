"""The ground's geometry: its top, its two cut sides, its shadow and its water."""

from collections.abc import Iterable

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program, Texture2D
from PIL import Image

from mmv_arcade.engine.tiles import Ground, Mask, Terrain
from mmv_arcade.ui.render.camera import project, thickness
from mmv_arcade.ui.render.noise import random_bytes
from mmv_arcade.ui.render.terrain_fields import field_pixels
from mmv_arcade.ui.toolkit.quads import Floats

Patch = tuple[float, ...]

FAR_AWAY = 1000  # tiles


class GroundMesh:
    def __init__(self, ctx: ArcadeContext, ground: Ground) -> None:
        width, height = self._size = ground.width, ground.height
        self._thickness = deep = thickness(width, height)
        self.fields = _fields(ctx, ground)
        # Each patch runs a little past its edge, where its shader fades it out.
        self.top = _patches([_flat(-0.2, -0.2, width + 0.4, height + 0.4)])
        (left_x, left_y), (front_x, front_y) = project(0, height), project(width, height)
        self.sides = _patches(
            [
                (left_x, left_y - 8, 0, 0, *project(width, 0), 0, deep + 16),
                (front_x, front_y - 8, 1, 0, *project(0, -height), 0, deep + 16),
            ]
        )
        spread, drop = deep / 64, deep * 1.35 / 64
        self.underside = _patches(
            [
                _flat(drop - spread, height, width + 2 * spread, drop + spread),
                _flat(width, drop - spread, drop + spread, height - drop + spread),
            ]
        )
        # Four patches in a pinwheel around the top, overlapping its soft edge.
        far, wide, high = FAR_AWAY, width - 0.4, height - 0.4
        self.surroundings = _patches(
            [
                _flat(0.2, 0.2 - far, wide + far, far),
                _flat(0.2 + wide, 0.2, far, high + far),
                _flat(0.2 - far, 0.2 + high, wide + far, far),
                _flat(0.2 - far, 0.2 - far, far, high + far),
            ]
        )
        self.water = _patches(_flat(x, y, run, 1) for x, y, run in _runs(ground.terrain == Terrain.WATER))

    def describe_to(self, program: Program) -> None:
        program.set_uniform_safe("size", self._size)
        program.set_uniform_safe("thickness", self._thickness)


def noise_texture(ctx: ArcadeContext) -> Texture2D:
    """Four channels of smooth noise that repeats without a seam."""
    cells = np.pad(
        random_bytes(7, (4, 32, 32)),
        [(0, 0), (2, 2), (2, 2)],
        "wrap",
    )
    bands = Image.merge("CMYK", [*map(Image.fromarray, cells)])  # as RGBA, the last would weight the others
    noise = bands.resize((512, 512), Image.Resampling.BICUBIC, (2, 2, 34, 34))
    return ctx.texture(noise.size, data=noise.tobytes())


def _fields(ctx: ArcadeContext, ground: Ground) -> Texture2D:
    """A texture of the blurred terrain. The shader thresholds it to get rounded shores."""
    terrain = ground.terrain
    detail = 12 if terrain.size <= 64**2 else 4 if terrain.size <= 256**2 else 3
    size = ground.width * detail, ground.height * detail
    edge = ctx.CLAMP_TO_EDGE
    return ctx.texture(size, data=field_pixels(terrain, detail).tobytes(), wrap_x=edge, wrap_y=edge)


def _runs(mask: Mask) -> list[tuple[int, int, int]]:
    """Each unbroken run along a row, as x, y and length."""
    edges = np.diff(np.pad(mask, [(0, 0), (1, 1)]).astype(np.int8))
    (y, start), (_, end) = np.nonzero(edges == 1), np.nonzero(edges == -1)
    return list(zip(start.tolist(), y.tolist(), (end - start).tolist(), strict=True))


def _flat(x: float, y: float, width: float, height: float) -> Patch:
    return *project(x, y), 0, 0, *project(width, 0), *project(0, height)


def _patches(patches: Iterable[Patch]) -> Floats:
    return np.array(list(patches), dtype=np.float32).reshape(-1, 8)
