"""Benchmark: whole ticks of the Living Valley, in the shipped big town and in a far larger one."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY, TICKS_PER_SECOND
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.paths import LEVELS
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_save
from mmv_arcade.sim.glassbox.agents import NOWHERE, AgentTable
from mmv_arcade.sim.power_mode import start
from tools.benchmarks.metropolis import metropolis
from tools.benchmarks.timing import Row

BIG_TOWN = LEVELS / "valley" / "big-town.save"
REAL_TIME = 1000 / TICKS_PER_SECOND
SIDE = 256
SETTLING_DAYS = 2  # path searches are cached, so early days cost more


class TickTimes(NamedTuple):
    """The time and the number of agents in each tick."""

    ms: list[float]
    agents: list[int]

    @property
    def mean(self) -> float:
        return float(np.mean(self.ms))

    def __str__(self) -> str:
        return (
            f"mean {self.mean:.1f} ms, 99th percentile {np.percentile(self.ms, 99):.0f} ms; "
            f"{min(self.agents):,} to {max(self.agents):,} agents, {np.mean(self.agents):,.0f} on average"
        )


def moving(session: Session) -> int:
    return int((session.world.resource(AgentTable).agents["sink"] != NOWHERE).sum())


def play(session: Session, days: int) -> TickTimes:
    times = TickTimes([], [])
    for _ in range(days * TICKS_PER_DAY):
        started = time.process_time()
        session.step()
        times.ms.append((time.process_time() - started) * 1000)
        times.agents.append(moving(session))
    return times


def rows() -> Iterator[Row]:
    town = read_save(Archive(str(BIG_TOWN))).session
    for name, days in (("its first day after loading", 1), ("the next five days", 5)):
        times = play(town, days)
        yield Row(f"A tick of the big town, {name}", str(times), times.mean, REAL_TIME / 5, True, " ms")

    level = metropolis(SIDE)
    town = start(level)
    first = play(town, 1)
    play(town, SETTLING_DAYS - 1)
    times, name = play(town, 2), f"A tick at 256x256 with {len(level.buildings):,} units"
    yield Row(f"{name}, its first day", str(first), first.mean, REAL_TIME / 2, True, " ms")
    yield Row(f"{name}, its third and fourth", str(times), times.mean, REAL_TIME / 2, True, " ms")
