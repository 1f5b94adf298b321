"""The grid run over other hours without changing the game: for the forecast strip, previews and overlays."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import note_change
from mmv_arcade.sim.grid.components import Rating
from mmv_arcade.sim.grid.dispatch import dispatch
from mmv_arcade.sim.grid.hour import Hour
from mmv_arcade.sim.grid.model import GridModel, grid_model
from mmv_arcade.sim.grid.state import read_state
from mmv_arcade.sim.grid.summary import DOLLAR, HourSummary, summarise
from mmv_arcade.sim.grid.tables import GridState
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, next_hour
from mmv_arcade.sim.weather.weather import FORECAST_HOURS, Weather, WeatherSpan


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


def line_failures(world: World) -> Iterator[tuple[int, int] | None]:
    """For each line's entity, the power that would be lacking if it failed at the next day's peak.

    It yields None for each hour on the way there, so that a caller can spread the work over frames.
    """
    model, state, span = _start(world, next_hour(world.resource(Clock).tick), HOURS_PER_DAY, past=False)
    hours = []
    for offset in range(HOURS_PER_DAY):
        before, state = state, state.copy()
        hours.append((dispatch(model, state, span.after(offset)), before))
        yield None
    peak, state = max(hours, key=lambda pair: int(pair[0].cities.demand @ model.connected))
    for line, entity in enumerate(model.lines.entity.tolist()):
        failed = state.copy()
        failed.lines["down_until"][line] = peak.number + 1
        hour = dispatch(model, failed, span.after(peak.number - span.first))
        yield entity, max(int(peak.cities.served.sum() - hour.cities.served.sum()), 0)


def _run(world: World, first: int, hours: int, past: bool) -> Iterator[Projected]:
    model, state, span = _start(world, first, hours, past)
    for offset in range(hours):
        state = state.copy()
        hour = dispatch(model, state, span.after(offset))
        yield Projected(hour, summarise(model, state, hour))


def _start(world: World, first: int, hours: int, past: bool) -> tuple[GridModel, GridState, WeatherSpan]:
    weather = world.resource(Weather)
    if past:
        world = world.fork()
        finish_construction(world)
    model = grid_model(world)
    state = read_state(world, model)
    if past:
        state.plants["ran"] = -1
        state.plants["out_until"] = state.lines["down_until"] = state.stores["reserve_until"] = 0
    return model, state, (weather.actual if past else weather.forecast)(first, hours + FORECAST_HOURS // 2)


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


def result_of(run: Iterable[Projected]) -> Result:
    summaries = [summary for _, summary in run]
    return Result(
        len(summaries), sum(s.dark + s.waiting for s in summaries), sum(s.net for s in summaries) // DOLLAR
    )


def with_orders(world: World, orders: Sequence[Order]) -> World | Refusal:
    """A fork in which these orders are carried out, affordable or not, and what they build is finished."""
    fork = world.fork()
    for order in orders:
        if isinstance(verdict := order.check(fork), Refusal) and verdict.reason != "money":
            return verdict
        order.apply(fork)
    finish_construction(fork, but_for=world)
    return fork
