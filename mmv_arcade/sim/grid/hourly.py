"""The system that runs the grid: in the first tick of each hour it dispatches, pays and keeps the record."""

from dataclasses import dataclass
from typing import Annotated

import esper
from annotated_types import Ge, Lt

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.fields import Amount, Derived, Total
from mmv_arcade.engine.world import World
from mmv_arcade.sim.economy.market import Market
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.grid.dispatch import dispatch
from mmv_arcade.sim.grid.hour import OutputLimit
from mmv_arcade.sim.grid.incidents import add_incidents
from mmv_arcade.sim.grid.loans import daily_interest, debt
from mmv_arcade.sim.grid.model import GridModel, grid_model
from mmv_arcade.sim.grid.state import read_state, write_state
from mmv_arcade.sim.grid.summary import DOLLAR, GridLog, HourSummary, summarise
from mmv_arcade.sim.grid.tables import GridState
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
        state = read_state(world, model)
        failed = rules.incidents and add_incidents(
            state, model.failures, weather.seed, number, forecast.storm.item(0)
        )
        hour = dispatch(model, state, forecast)
        write_state(world, model, state)

        summary = summarise(model, state, hour, daily_interest(world, debt(world)))
        _settle(world, model, summary, state)
        _update_cities(world, model, state)
        _update_plants(world, model, state, number)
        if failed:
            _note_incidents(world, model, state)
        if summary.dark > (log.worst.dark if log.worst else 0):
            log.worst = summary
        log.latest, log.summaries = hour, (*log.summaries[1 - HOURS_PER_YEAR :], summary)


def _settle(world: World, model: GridModel, summary: HourSummary, state: GridState) -> None:
    """Fuel from a tank was paid for when it was bought. The rest is bought as it is burned, even in debt."""
    totals, plants, prepaid = world.resource(GridTotals), state.plants, 0
    for index in plants["drawn"].nonzero()[0].tolist():
        plant = plants[index]
        fuel = int(model.costs[1, plant["kind"]]) * int(plant["ran"]) * HOURS_PER_DAY
        prepaid += fuel * int(plant["drawn"]) // int(plant["burned"])
    parts, totals.change = divmod(summary.net + prepaid + totals.change, PART)
    world.resource(BinTable).transact({world.resource(Treasury).money: parts})
    world.resource(Market).burned += sum(plants["burned"].tolist())
    totals.served, totals.dark = totals.served + summary.served, totals.dark + summary.dark + summary.waiting
    totals.grams, totals.cost = totals.grams + summary.grams, totals.cost + summary.cost
    totals.dark_hours += summary.dark > 0


def _update_cities(world: World, model: GridModel, state: GridState) -> None:
    totals, lit = world.resource(GridTotals), state.cities["lit"].tolist()
    totals.cities_lit = sum(lit)
    for city, is_lit in zip(model.cities.rows, lit, strict=True):
        if city.load.lit != is_lit:
            city.load.lit = bool(is_lit)
            world.emit(Event(EventName.LIT if is_lit else EventName.BLACKOUT, city.at))
            if not is_lit:
                totals.blackout_at = world.resource(Clock).tick


def _update_plants(world: World, model: GridModel, state: GridState, hour: int) -> None:
    for own, table in ((model.plants, state.plants), (model.stores, state.stores)):
        for index, active in enumerate(table["active"].tolist()):
            if (switch := own.switches[index]).active != active:
                switch.active = bool(active)
                if own is model.plants and not active and table["limit"][index] == OutputLimit.FUEL:
                    world.emit(Event(EventName.RAN_DRY, own.rows[index].at))
        for at in own.finishing.get(hour, ()):
            world.emit(Event(EventName.FINISHED, at))


def _note_incidents(world: World, model: GridModel, state: GridState) -> None:
    for plant, until in zip(model.plants.rows, state.plants["out_until"].tolist(), strict=True):
        if plant.unit.out_until != until:
            plant.unit.out_until = until
            world.emit(Event(EventName.PLANT_FAILED, plant.at))
    for line, until in zip(model.lines.rows, state.lines["down_until"].tolist(), strict=True):
        if line.state.down_until != until:
            line.state.down_until = until
            world.emit(Event(EventName.LINE_FELL, line.span.start, line.span))
