"""One hour in totals: who supplied it, what it earned and cost, and why it was dark."""

from dataclasses import dataclass
from operator import mul
from typing import Annotated

import numpy as np

from mmv_arcade.engine.fields import Amount, SignedTotal, Total
from mmv_arcade.engine.jit import ArrayType, Kernel
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.grid.causes import OutageCause, outage_cause
from mmv_arcade.sim.grid.columns import exact_dot
from mmv_arcade.sim.grid.hour import Hour
from mmv_arcade.sim.grid.model import GridModel
from mmv_arcade.sim.grid.tables import CityTable, GridState, LineTable, PlantTable, StoreTable
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY

# Money is counted in parts small enough for a thousandth of a MWh at a cent, and an hour of a dollar a day.
DOLLAR = 1000 * 100 * HOURS_PER_DAY
TOO_MUCH = 2**62  # for a compiled sum, which stops here


@dataclass(frozen=True)
class HourSummary:
    """Energy is in thousandths of a MWh, and money in parts of a DOLLAR."""

    number: Amount
    demand: Total  # of the cities that are connected
    waiting: Total  # and of those that are not
    served: Total
    charged: Total
    made: tuple[Total, ...]  # by kind, in the order of the rules' plants
    income: Total
    running: Total
    fuel: Total  # all that was burned, at that day's price
    carbon: Total
    tolls: Total
    upkeep: Total
    penalties: Total  # under contracts
    interest: Total
    grams: Total  # of carbon
    temperature: SignedTotal
    causes: tuple[OutageCause, ...]  # that of the connected city that lacked the most, if any did

    @property
    def dark(self) -> int:
        return self.demand - self.served

    @property
    def net(self) -> int:
        return self.income - self.cost - self.penalties - self.interest

    @property
    def cost(self) -> int:
        """Of making and carrying its power."""
        return self.running + self.fuel + self.carbon + self.tolls + self.upkeep


@dataclass
class GridLog:
    latest: Hour | None = None
    summaries: tuple[HourSummary, ...] = ()  # of the last year, oldest first
    worst: HourSummary | None = None  # of the whole game: the one that lacked the most


def summarise(model: GridModel, state: GridState, hour: Hour, daily_interest: int = 0) -> HourSummary:
    """Of the hour that left this state."""
    cities, by_kind = hour.cities, np.zeros((2, model.costs.shape[1]), dtype=np.int64)
    wanted, waiting, served, charged, income, tolls, neediest = add_up(*state[:4], by_kind)
    made, ran = by_kind.tolist()
    running, fuel, carbon, grams = [sum(map(mul, ran, costs)) for costs in model.costs.tolist()]
    upkeep = model.plants.daily_upkeep(hour.number) + model.stores.daily_upkeep(hour.number)
    if max(income, tolls) >= TOO_MUCH:
        income = exact_dot(cities.served, model.cities.price)
        tolls = exact_dot(abs(hour.lines.flow), hour.lines.toll)
    penalties = 0
    if model.cities.has_penalties and (served < wanted or waiting):
        penalties = exact_dot(
            (cities.demand - cities.served) * model.counted(hour.number), model.cities.penalty
        )
    return HourSummary(
        number=hour.number,
        demand=wanted,
        waiting=waiting,
        served=served,
        charged=charged,
        made=tuple(made),
        income=income * HOURS_PER_DAY,
        running=running * HOURS_PER_DAY,
        fuel=fuel * HOURS_PER_DAY,
        carbon=carbon * HOURS_PER_DAY,
        tolls=tolls * HOURS_PER_DAY,
        upkeep=(upkeep + model.lines.upkeep) * DOLLAR // HOURS_PER_DAY,
        penalties=penalties * HOURS_PER_DAY,
        interest=daily_interest * DOLLAR // HOURS_PER_DAY,
        grams=grams,
        temperature=hour.temperature,
        causes=(outage_cause(hour, neediest),) if served < wanted else (),
    )


@Kernel
def add_up(
    plants: PlantTable,
    stores: StoreTable,
    cities: CityTable,
    lines: LineTable,
    by_kind: Annotated[Ints, ArrayType(np.int64, 2)],
) -> tuple[int, int, int, int, int, int, int]:
    """The hour's totals, and the connected city that lacked most. `by_kind` gets what each made and ran."""
    wanted = waiting = served = charged = income = tolls = neediest = most = 0
    for plant in plants:
        by_kind[0, plant.kind] += plant.output
        by_kind[1, plant.kind] += plant.ran
    for store in stores:
        by_kind[0, store.kind] += store.release
        charged += store.charge
    for index in range(len(cities)):
        city = cities[index]
        demand = city.demand * city.connected
        wanted, waiting, served = wanted + demand, waiting + city.demand - demand, served + city.served
        income = _add_product(income, city.served, city.tariff)
        if demand - city.served > most:
            neediest, most = index, demand - city.served
    for line in lines:
        tolls = _add_product(tolls, abs(line.flow), line.toll)
    return wanted, waiting, served, charged, income, tolls, neediest


def _add_product(total: int, one: int, other: int) -> int:
    return total + one * other if total + 1.0 * one * other < TOO_MUCH else TOO_MUCH
