"""Shader programs, and drawing any number of quads in one call."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Buffer, BufferDescription, Program
from numpy.typing import NDArray

SHADERS = Path(__file__).parents[1] / "shaders"

Floats = NDArray[np.float32]

CORNERS = np.array([(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)], dtype=np.float32)


def in_software(ctx: ArcadeContext) -> bool:
    """Whether OpenGL is rendered on the CPU, where fill rate is scarce."""
    return "llvmpipe" in ctx.info.RENDERER


def load_program(
    ctx: ArcadeContext, vertex: str, fragment: str, *samplers: str, switches: Sequence[str] = ()
) -> Program:
    """Compile a program. Samplers take texture units 0, 1, 2... in order, and each switch is #defined."""
    common = (SHADERS / "common.glsl").read_text(encoding="utf-8")
    common += "".join(f"#define {switch}\n" for switch in switches)
    program = ctx.program(
        vertex_shader=common + (SHADERS / f"{vertex}.vert").read_text(encoding="utf-8"),
        fragment_shader=common + (SHADERS / f"{fragment}.frag").read_text(encoding="utf-8"),
    )
    for unit, sampler in enumerate(samplers):
        program[sampler] = unit
    return program


def set_uniforms(program: Program, **uniforms: object) -> None:
    for name, value in uniforms.items():
        program[name] = value


def blend_over(ctx: ArcadeContext) -> None:
    """Enable blending for premultiplied alpha, which all drawing uses."""
    ctx.enable_only(ctx.BLEND)
    ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA


class Quads:
    """A quad batch. Each row of an array is one quad, and each four columns are one attribute.

    Rows are repeated for each corner rather than instanced, since instancing is slow in software renderers.
    """

    def __init__(self, ctx: ArcadeContext, *attributes: str) -> None:
        self._corners, self._rows = (
            ctx.buffer(reserve=8),
            ctx.buffer(reserve=16 * len(attributes), usage="stream"),
        )
        self._geometry = ctx.geometry(
            [
                BufferDescription(self._corners, "2f", ["corner"]),
                BufferDescription(self._rows, " ".join(["4f"] * len(attributes)), attributes),
            ],
            mode=ctx.TRIANGLES,
        )

    def draw(self, program: Program, rows: Floats) -> None:
        if not len(rows):
            return
        if self._corners.size < len(rows) * CORNERS.nbytes:
            _refill(self._corners, np.tile(CORNERS, (2 * len(rows), 1)))
        _refill(self._rows, rows.repeat(len(CORNERS), axis=0))
        self._geometry.render(program, vertices=len(rows) * len(CORNERS))


def _refill(buffer: Buffer, numbers: Floats) -> None:
    buffer.orphan(size=numbers.nbytes)
    buffer.write(numbers.tobytes())
