"""Result rows, and ways of timing that stay fair on a busy machine."""

import gc
import statistics
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from mmv_arcade.ui.app.window import GameWindow

Work = Callable[[], object]


class Row(NamedTuple):
    work: str
    figures: str
    result: float
    target: float | None = None
    at_most: bool = False
    unit: str = "x"

    @property
    def holds(self) -> bool:
        if self.target is None:
            return True
        return self.result <= self.target if self.at_most else self.result >= self.target

    def __str__(self) -> str:
        verdict = f"{self.result:,.{2 if self.result < 10 else 1}f}{self.unit}"
        if self.target is not None:
            verdict += f" ({'at most' if self.at_most else 'at least'} {self.target:,g}{self.unit})"
        return f"{'ok  ' if self.holds else 'MISS'} {self.work}: {verdict}\n     {self.figures}"


class Times(list[float]):
    """The milliseconds of each of many runs."""

    @property
    def mean(self) -> float:
        return statistics.fmean(self)

    def __str__(self) -> str:
        mean, slow = (
            f"{ms:.{0 if ms >= 100 else 1 if ms >= 1 else 3}f}" for ms in (self.mean, np.percentile(self, 99))
        )
        return f"mean {mean} ms, 99th percentile {slow} ms, of {len(self):,}"

    def row(self, work: str) -> Row:
        """A row with no baseline and no target."""
        return Row(work, str(self), self.mean, unit=" ms")


def time_each(*works: Work, turns: int = 100) -> list[Times]:
    """The CPU time of each run of each job. They are interleaved, so load slows them equally."""
    times = [Times() for _ in works]
    for _ in range(turns):
        for work, own in zip(works, times, strict=True):
            started = time.process_time()
            work()
            own.append((time.process_time() - started) * 1000)
    return times


def frame_time(window: "GameWindow", first: Work, clock: Callable[[], float]) -> float:
    """The milliseconds, by this clock, of some work and the frame that follows it."""
    started = clock()
    first()
    window.dispatch_event("on_update", 1 / 60)
    window.dispatch_event("on_draw")
    window.flip()
    window.ctx.finish()
    return (clock() - started) * 1000


def milliseconds(work: Work, times: int = 1) -> float:
    """The mean CPU milliseconds of one call."""
    gc.collect()
    started = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - started) / times * 1000
