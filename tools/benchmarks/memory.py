"""Benchmark: peak memory with no window, and its growth over a long game."""

import gc
import resource
import sys
from collections.abc import Iterator

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.power_mode import start
from tools.benchmarks.maps import busy_level
from tools.benchmarks.timing import Row

DAYS, SETTLING = 1000, 100
FLAT = 1.02  # allows for allocator noise


def peak_megabytes() -> float:
    """This process's peak resident memory."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )


def blocks(session: Session) -> int:
    """Python's live objects, apart from the recorded history."""
    gc.collect()
    return sys.getallocatedblocks() - len(session.checkpoints)


def play_until(session: Session, day: int) -> None:
    while session.tick < day * TICKS_PER_DAY:
        session.step()


def rows() -> Iterator[Row]:
    session = start(busy_level(512, 20_000))
    play_until(session, SETTLING)
    early, early_blocks = peak_megabytes(), blocks(session)
    play_until(session, DAYS)
    late, late_blocks = peak_megabytes(), blocks(session)

    figures = f"the process's peak, from reading the level to the end of day {DAYS:,}"
    yield Row("Memory, 512x512 with 20,000 buildings", figures, late, 400, at_most=True, unit=" MB")
    figures = (
        f"the peak went from {early:.1f} to {late:.1f} MB, "
        f"and Python's blocks from {early_blocks:,} to {late_blocks:,}"
    )
    growth = max(late / early, late_blocks / early_blocks)
    yield Row(f"Memory on day {DAYS:,}, against day {SETTLING}", figures, growth, FLAT, at_most=True)
