"""The grid run over other hours without changing the game: for the forecast strip, previews and overlays."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import note_change
from mmv_arcade.sim.grid.components import Rating
from mmv_arcade.sim.grid.dispatch import dispatch
from mmv_arcade.sim.grid.hour import Hour
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.state import read_state
from mmv_arcade.sim.grid.summary import DOLLAR, HourSummary, summarise
from mmv_arcade.sim.weather.calendar import next_hour
from mmv_arcade.sim.weather.weather import FORECAST_HOURS, Weather


class Projected(NamedTuple):
    hour: Hour
    summary: HourSummary


def project(world: World, hours: int = FORECAST_HOURS) -> Iterator[Projected]:
    """The coming hours, if the forecast holds and nothing more fails."""
    first = next_hour(world.resource(Clock).tick)
    return _run(world, first, hours, past=False)


def rerun(world: World, hours: int = FORECAST_HOURS) -> Iterator[Projected]:
    """Today's grid, all finished and sound, in the weather of the hours just gone."""
    end = next_hour(world.resource(Clock).tick)
    return _run(world, max(end - hours, 0), min(hours, end), past=True)


def _run(world: World, first: int, hours: int, past: bool) -> Iterator[Projected]:
    weather = world.resource(Weather)
    if past:
        world = world.fork()
        finish_construction(world)
    model = grid_model(world)
    state = read_state(world, model)
    if past:
        none = {name: 0 * getattr(state, name) for name in ("out_until", "down_until", "reserve_until")}
        state = state._replace(ran=np.full(len(state.ran), -1), **none)
    span = (weather.actual if past else weather.forecast)(first, hours + FORECAST_HOURS // 2)
    for offset in range(hours):
        hour, state = dispatch(model, state, span.after(offset))
        yield Projected(hour, summarise(model, hour))


def finish_construction(world: World, but_for: World | None = None) -> None:
    """Finish all building work, but for that which is under way in another world too."""
    for entity, rating in world.components(Rating).items():
        if but_for is None or but_for.find(entity, Rating) != rating:
            rating.ready_hour = 0
    note_change(world)


class Result(NamedTuple):
    """Of a run of hours."""

    hours: int
    dark: int  # thousandths of a MWh
    dollars: int


def result_of(run: Iterator[Projected]) -> Result:
    summaries = [summary for _, summary in run]
    return Result(
        len(summaries), sum(s.dark + s.waiting for s in summaries), sum(s.net for s in summaries) // DOLLAR
    )


def with_orders(world: World, orders: Sequence[Order]) -> World | Refusal:
    """A fork in which these orders are carried out, and what they build is finished."""
    fork = world.fork()
    for order in orders:
        if isinstance(verdict := order.check(fork), Refusal):
            return verdict
        order.apply(fork)
    finish_construction(fork, but_for=world)
    return fork
