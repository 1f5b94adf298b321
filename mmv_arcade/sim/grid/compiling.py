"""Compiling all of the live grid's kernels ahead of its first hour."""

from collections.abc import Callable
from typing import Any

from mmv_arcade.engine.jit import Kernel, compile_all
from mmv_arcade.sim.grid.demand import fill_factors
from mmv_arcade.sim.grid.dispatch import run_hours
from mmv_arcade.sim.grid.incidents import draw_failures
from mmv_arcade.sim.grid.min_cost_flow import label_islands
from mmv_arcade.sim.grid.summary import add_up

_KERNELS: dict[Kernel[..., Any], float] = {  # each with its share of the time
    label_islands: 0.05,
    draw_failures: 0.05,
    fill_factors: 0.02,
    add_up: 0.05,
    run_hours: 0.83,
}


def is_ready() -> bool:
    """Whether an hour can be run at once, with nothing to compile or load."""
    return all(kernel.compiled for kernel in _KERNELS)


def prepare(progress: Callable[[float], None] = lambda share: None) -> None:
    """Compile the kernels, or load them from the cache, reporting the share done. Any thread may call it."""
    compile_all(_KERNELS, progress)
