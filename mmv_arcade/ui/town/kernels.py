"""The kernels that move and draw a town's traffic, to be compiled ahead of its first frame."""

from collections.abc import Callable
from typing import Any

from mmv_arcade.engine.jit import Kernel, compile_all
from mmv_arcade.sim.glassbox.traffic.booking_kernel import book
from mmv_arcade.sim.glassbox.traffic.queue_kernels import (
    drop_finished,
    enqueue,
    follow_paths,
    list_agents,
    move,
)
from mmv_arcade.ui.render.occlusion import mark_visible
from mmv_arcade.ui.render.town.motion import mark_overlaps

_KERNELS: dict[Kernel[..., Any], float] = {  # each with its share of the time
    enqueue: 0.05,
    drop_finished: 0.05,
    list_agents: 0.05,
    follow_paths: 0.05,
    mark_overlaps: 0.05,
    mark_visible: 0.05,
    move: 0.2,
    book: 0.5,
}


def is_ready() -> bool:
    return all(kernel.compiled for kernel in _KERNELS)


def prepare(progress: Callable[[float], None] = lambda share: None) -> None:
    compile_all(_KERNELS, progress)
