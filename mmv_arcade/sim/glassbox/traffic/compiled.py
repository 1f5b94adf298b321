"""Compiling all of traffic's kernels ahead of a game's first tick."""

from collections.abc import Callable
from typing import Any

from mmv_arcade.engine.jit import Kernel, compile_all
from mmv_arcade.sim.glassbox.traffic.booking_kernel import book
from mmv_arcade.sim.glassbox.traffic.queue_kernels import enqueue, follow_paths, list_agents, move

_KERNELS: dict[Kernel[..., Any], float] = {  # each with its share of the time
    enqueue: 0.05,
    list_agents: 0.05,
    follow_paths: 0.05,
    move: 0.25,
    book: 0.6,
}


def is_ready() -> bool:
    return all(kernel.compiled for kernel in _KERNELS)


def prepare(progress: Callable[[float], None] = lambda share: None) -> None:
    compile_all(_KERNELS, progress)
