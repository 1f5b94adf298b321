"""Benchmark: a town's whole ticks, with over 100,000 agents in queues."""

import time
from collections.abc import Iterator

import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.sim.glassbox.traffic.queues import Traffic
from mmv_arcade.sim.power_mode import start
from tools.benchmarks.jammed_city import jammed_city
from tools.benchmarks.memory import peak_megabytes
from tools.benchmarks.timing import Row

SIDE, DAYS = 119, 2
FILLING = TICKS_PER_DAY + 60  # ticks, until the roads are never clear again


def rows() -> Iterator[Row]:
    session = start(level := jammed_city(SIDE))
    traffic, times, agents, queued = session.world.resource(Traffic), [], [], []
    for _ in range(FILLING):
        session.step()
    for _ in range(DAYS * TICKS_PER_DAY):
        started = time.process_time()
        session.step()
        times.append((time.process_time() - started) * 1000)
        agents.append(traffic.count)
        queued.append(traffic.queued(session.tick))

    figures = f"at most {max(agents):,}; at least {min(queued):,} of them are waiting in a queue"
    yield Row(
        f"Agents in a town of {len(level.buildings):,} buildings", figures, min(agents), 100_000, unit=""
    )
    figures = f"over {DAYS} days, with the scripts, the dispatch and each day's hash"
    yield Row("Its whole tick, mean", figures, float(np.mean(times)), 10, True, " ms")
    figures = f"the worst is {max(times):.0f} ms"
    yield Row("Its whole tick, 99th percentile", figures, float(np.percentile(times, 99)), 25, True, " ms")
    yield Row("Its memory", "the process's peak", peak_megabytes(), 800, True, " MB")
