"""Benchmark: the ticks of a classic game with 20,000 buildings."""

from collections.abc import Iterator
from itertools import cycle

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.sim.buildings.orders import Switch
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import plants
from tools.benchmarks.maps import busy_level
from tools.benchmarks.timing import Row, time_each


def rows() -> Iterator[Row]:
    session = start(busy_level(512, 20_000))
    session.step()
    switches = cycle(Switch(plants(session.world)[0].at, on) for on in (False, True))

    def reroute() -> None:
        session.execute(next(switches))
        session.step()

    # Both stay within the first day, whose last tick takes a checkpoint.
    (quiet,) = time_each(session.step, turns=TICKS_PER_DAY // 2 - 2)
    yield quiet.row("A quiet tick of 20,000 plants and cities")
    rerouting, checkpoint = time_each(reroute, session.hash)
    yield rerouting.row("A tick that reroutes them")
    yield checkpoint.row("Their checkpoint, once a day")
