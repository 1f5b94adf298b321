"""Shader programs, and drawing any number of quads in one call."""

from pathlib import Path

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Program
from numpy.typing import NDArray

SHADERS = Path(__file__).parents[1] / "shaders"

Floats = NDArray[np.float32]


def load_program(ctx: ArcadeContext, vertex: str, fragment: str, *samplers: str) -> Program:
    """The samplers take the texture units 0, 1, 2... in the order given."""
    common = (SHADERS / "common.glsl").read_text(encoding="utf-8")
    program = ctx.program(
        vertex_shader=common + (SHADERS / f"{vertex}.vert").read_text(encoding="utf-8"),
        fragment_shader=common + (SHADERS / f"{fragment}.frag").read_text(encoding="utf-8"),
    )
    for unit, sampler in enumerate(samplers):
        program[sampler] = unit
    return program


def blend_over(ctx: ArcadeContext) -> None:
    """Everything is drawn with premultiplied alpha."""
    ctx.enable_only(ctx.BLEND)
    ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA


class Quads:
    """Each row of an array is one quad, and each four columns are one attribute."""

    def __init__(self, ctx: ArcadeContext, *attributes: str) -> None:
        corners = ctx.buffer(data=np.array([0, 0, 1, 0, 0, 1, 1, 1], dtype=np.float32).tobytes())
        self._rows = ctx.buffer(reserve=1024, usage="stream")
        self._geometry = ctx.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._rows, " ".join(["4f"] * len(attributes)), attributes, instanced=True),
            ],
            mode=ctx.TRIANGLE_STRIP,
        )

    def draw(self, program: Program, rows: Floats) -> None:
        if len(rows):
            self._rows.orphan(size=rows.nbytes)
            self._rows.write(rows.tobytes())
            self._geometry.render(program, vertices=4, instances=len(rows))
