"""Work on a fork of a large game, done a slice in each frame.

It is a greenlet. A thread would make the window wait for the GIL after each OpenGL call, and a process would
need the whole game written out first.
"""

import gc
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from greenlet import getcurrent, greenlet  # type: ignore[import-untyped]

from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.engine.pausing import on_pause
from mmv_arcade.engine.world import World

T = TypeVar("T")

SLICE = 0.01  # seconds; a slice ends at the first pause after this
LARGE = 2000  # entities; with fewer, the work is done at once


def is_large(world: World) -> bool:
    return world.entity_count > LARGE


class SlicedJob(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        """`work` must read nothing that changes between slices. Dropping the job abandons it."""
        self.result: T | None = None
        self._work, self._greenlet = work, greenlet(_run)
        gc.freeze()  # a fork has no cycles, and the collector would take frames to scan it

    def run_slice(self) -> bool:
        """Returns whether the job is done. An error in it is raised here."""
        gc.collect(1)  # so that the last frame's garbage is not frozen too
        with gc_paused():
            self._greenlet.deadline = time.perf_counter() + SLICE
            self.result = self._greenlet.switch(self._work)
            gc.freeze()
        return bool(self._greenlet.dead)


def _run(work: Callable[[], T]) -> T:
    on_pause.set(_suspend_if_late)
    return work()


def _suspend_if_late() -> None:
    if time.perf_counter() > getcurrent().deadline:
        getcurrent().parent.switch(None)
