"""Result rows, and timing helpers that stay fair on a busy machine."""

import gc
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

Work = Callable[[], object]


class Row(NamedTuple):
    work: str
    figures: str
    result: float
    target: float
    at_most: bool = False
    unit: str = "x"

    @property
    def holds(self) -> bool:
        return self.result <= self.target if self.at_most else self.result >= self.target

    def __str__(self) -> str:
        target = f"{'at most' if self.at_most else 'at least'} {self.target:,g}{self.unit}"
        verdict = f"{self.result:,.{2 if self.result < 10 else 1}f}{self.unit} ({target})"
        return f"{'ok  ' if self.holds else 'MISS'} {self.work}: {verdict}\n     {self.figures}"


def milliseconds(work: Work, times: int = 1) -> float:
    """The mean CPU milliseconds of one call."""
    gc.collect()
    started = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - started) / times * 1000


def time_interleaved(*works: Work, turns: int = 7, times: int = 1) -> list[float]:
    """The median time of each job. They are interleaved, so load slows them equally."""
    rounds = [[milliseconds(work, times) for work in works] for _ in range(turns)]
    return [statistics.median(own) for own in zip(*rounds, strict=True)]
