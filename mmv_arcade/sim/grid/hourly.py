"""The system that runs the grid: in the first tick of each hour it dispatches, pays and keeps the record."""

from dataclasses import dataclass
from typing import Annotated

import esper
import numpy as np
from annotated_types import Ge, Lt

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.fields import Amount, Derived, Total
from mmv_arcade.engine.world import World
from mmv_arcade.sim.economy.market import Market
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.grid.columns import read_column
from mmv_arcade.sim.grid.dispatch import dispatch, fuel_burned
from mmv_arcade.sim.grid.hour import Hour, Limit
from mmv_arcade.sim.grid.incidents import with_incidents
from mmv_arcade.sim.grid.loans import daily_interest, debt
from mmv_arcade.sim.grid.model import GridModel, grid_model
from mmv_arcade.sim.grid.state import GridState, read_state, write_state
from mmv_arcade.sim.grid.summary import DOLLAR, GridLog, HourSummary, summarise
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import MONEY, Treasury
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, HOURS_PER_YEAR, TICKS_PER_HOUR
from mmv_arcade.sim.weather.weather import Weather

PART = DOLLAR // MONEY.scale  # the least that the treasury can hold


@dataclass
class GridTotals:
    """Over the whole game."""

    served: Total = 0  # thousandths of a MWh
    dark: Total = 0
    grams: Total = 0  # of carbon
    cost: Total = 0  # in parts of a DOLLAR
    dark_hours: Amount = 0  # in which a city with a line was short
    change: Annotated[int, Ge(0), Lt(PART)] = 0  # money too small for the treasury, carried to the next hour
    cities_lit: Amount = 0  # in the latest hour
    blackout_at: Derived[int] = 0  # the tick in which a lit city last went dark; read only in that tick


class RunGrid(esper.Processor):
    def process(self, world: World) -> None:
        number, ticks_into_hour = divmod(world.resource(Clock).tick - 1, TICKS_PER_HOUR)
        if ticks_into_hour:
            return
        rules, weather, log = world.resource(Rules), world.resource(Weather), world.resource(GridLog)
        model, forecast = grid_model(world), weather.forecast(number)
        before = state = read_state(world, model)
        if rules.incidents:
            state = with_incidents(model, before, weather.seed, number, bool(forecast.storm[0]))
        hour, after = dispatch(model, state, forecast)
        write_state(world, model, before, after)

        summary = summarise(model, hour, daily_interest(world, debt(world)))
        _settle(world, model, summary, before, after)
        _update_cities(world, model, hour)
        _update_plants(world, model, hour, before, after)
        if summary.dark > (log.worst.dark if log.worst else 0):
            log.worst = summary
        log.latest, log.summaries = hour, (*log.summaries[1 - HOURS_PER_YEAR :], summary)


def _settle(
    world: World, model: GridModel, summary: HourSummary, before: GridState, after: GridState
) -> None:
    """Fuel from a tank was paid for when it was bought. The rest is bought as it is burned, even in debt."""
    totals, burned, drawn = (
        world.resource(GridTotals),
        fuel_burned(model, after.ran),
        before.fuel - after.fuel,
    )
    prepaid = sum(
        int(model.costs[1, model.plants.kind[plant]])
        * int(after.ran[plant])
        * HOURS_PER_DAY
        * int(drawn[plant])
        // int(burned[plant])
        for plant in drawn.nonzero()[0]
    )
    parts, totals.change = divmod(summary.net + prepaid + totals.change, PART)
    world.resource(BinTable).transact({world.resource(Treasury).money: parts})
    world.resource(Market).burned += int(burned.sum())
    totals.served, totals.dark = totals.served + summary.served, totals.dark + summary.dark + summary.waiting
    totals.grams, totals.cost = totals.grams + summary.grams, totals.cost + summary.cost
    totals.dark_hours += summary.dark > 0


def _update_cities(world: World, model: GridModel, hour: Hour) -> None:
    totals, lit = world.resource(GridTotals), hour.cities.served == hour.cities.demand
    totals.cities_lit = int(np.count_nonzero(lit))
    for index in (read_column(model.cities.components, "lit") != lit).nonzero()[0].tolist():
        city = model.cities.rows[index]
        city.load.lit = not city.load.lit
        world.emit(Event(EventName.LIT if city.load.lit else EventName.BLACKOUT, city.at))
        if not city.load.lit:
            totals.blackout_at = world.resource(Clock).tick


def _update_plants(world: World, model: GridModel, hour: Hour, before: GridState, after: GridState) -> None:
    plants, stores, limit = model.plants, model.stores, hour.plants.limit
    dry = (limit == Limit.FUEL.value) & (hour.plants.available == 0)
    for own, active in (
        (plants, (limit < Limit.FAULT.value) & ~dry),
        (stores, hour.stores.rated * stores.on > 0),
    ):
        for index in (read_column(own.switches, "active") != active).nonzero()[0].tolist():
            own.switches[index].active = bool(active[index])
            if own is plants and dry[index]:
                world.emit(Event(EventName.RAN_DRY, plants.rows[index].at))
        for at in own.finishing.get(hour.number, ()):
            world.emit(Event(EventName.FINISHED, at))
    if after.out_until is not before.out_until:
        for index in np.flatnonzero(after.out_until != before.out_until).tolist():
            world.emit(Event(EventName.PLANT_FAILED, plants.rows[index].at))
    if after.down_until is not before.down_until:
        for index in np.flatnonzero(after.down_until != before.down_until).tolist():
            span = model.lines.rows[index].span
            world.emit(Event(EventName.LINE_FELL, span.start, span))
