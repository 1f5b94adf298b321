"""Benchmark: the live grid's whole ticks, with weather, stores, faults, money and the hour's record."""

import statistics
from collections.abc import Iterator

import numpy as np

from mmv_arcade.engine.session import Session
from mmv_arcade.sim.grid.compiling import prepare
from mmv_arcade.sim.grid.lines import lines
from mmv_arcade.sim.grid.orders import Connect, Disconnect
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.weather.calendar import HOURS_PER_YEAR, TICKS_PER_HOUR
from tools.benchmarks.dispatch import timed
from tools.benchmarks.grid_levels import grid_level
from tools.benchmarks.timing import Row, milliseconds

HOURS = 14 * 24


def play_hour(session: Session) -> float:
    """Returns the milliseconds of the tick that dispatches."""
    _, took = timed(session.step)
    for _ in range(TICKS_PER_HOUR - 1):
        session.step()
    return took


def play_year(session: Session) -> None:
    for _ in range(HOURS_PER_YEAR * TICKS_PER_HOUR):
        session.step()


def rows() -> Iterator[Row]:
    prepare()
    level = grid_level(2000, 2600)
    steady, changing, large = start(level), start(level), start(grid_level(20_000, 26_000))
    for session in (steady, changing, large):
        play_hour(session)  # the first hour is a cold start
    usual, changed, larger = [], [], []
    for _ in range(HOURS // 24):  # they take turns by the day, so that a slow spell slows them all
        usual += [play_hour(steady) for _ in range(24)]
        larger += [play_hour(large) for _ in range(24)]
        for _ in range(12):  # the busiest line is lost, and an hour later it is built again
            span = lines(changing.world)[
                abs(changing.world.resource(GridLog).latest.lines.flow).argmax()
            ].span
            for order in (Disconnect(span.start, span.end), Connect(span.kind, span.start, span.end)):
                changing.execute(order)
                changed.append(play_hour(changing))

    for work, times in (
        ("2,000 buildings and 2,600 lines", usual),
        ("just after a line is built or lost", changed),
    ):
        figures = (
            f"the median is {np.median(times):.1f} ms, and the worst of {len(times)} is {max(times):.1f} ms"
        )
        yield Row(
            f"The hour's tick, {work}, 99th percentile", figures, np.percentile(times, 99), 10, True, " ms"
        )
    figures = f"the median is {np.median(larger):.1f} ms"
    yield Row(
        "The hour's tick, ten times the network", figures, np.median(larger) / np.median(usual), 15, True
    )

    small = grid_level(60, 78)
    year = statistics.median(milliseconds(lambda: play_year(start(small))) for _ in range(5))
    yield Row("A year of a 60-building game", "CPU time, the median of 5", year / 1000, 0.5, True, " s")
