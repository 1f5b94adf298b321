"""One hour in totals: who supplied it, what it earned and cost, and why it was dark."""

from dataclasses import dataclass
from operator import mul

import numpy as np

from mmv_arcade.engine.fields import Amount, SignedTotal, Total
from mmv_arcade.sim.grid.causes import OutageCause, outage_cause
from mmv_arcade.sim.grid.columns import exact_dot
from mmv_arcade.sim.grid.hour import Hour
from mmv_arcade.sim.grid.model import GridModel
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY

# Money is counted in parts small enough for a thousandth of a MWh at a cent, and an hour of a dollar a day.
DOLLAR = 1000 * 100 * HOURS_PER_DAY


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


def summarise(model: GridModel, hour: Hour, daily_interest: int = 0) -> HourSummary:
    plants, stores, cities = hour.plants, hour.stores, hour.cities
    made, ran = np.zeros((2, model.costs.shape[1]), dtype=np.int64)
    np.add.at(ran, plants.kind, np.maximum(plants.floor, plants.output))
    np.add.at(made, plants.kind, plants.output)
    np.add.at(made, stores.kind, stores.release)
    demand = cities.demand * model.connected
    running, fuel, carbon, grams = (sum(map(mul, ran.tolist(), costs)) for costs in model.costs.tolist())
    upkeep = model.plants.daily_upkeep(hour.number) + model.stores.daily_upkeep(hour.number)
    served, wanted, penalties = int(cities.served.sum()), int(demand.sum()), 0
    if model.cities.has_penalties:
        penalties = exact_dot(
            (cities.demand - cities.served) * model.counted(hour.number), model.cities.penalty
        )
    return HourSummary(
        number=hour.number,
        demand=wanted,
        waiting=int(cities.demand.sum()) - wanted,
        served=served,
        charged=int(stores.charge.sum()),
        made=tuple(made.tolist()),
        income=exact_dot(cities.served, model.cities.price) * HOURS_PER_DAY,
        running=running * HOURS_PER_DAY,
        fuel=fuel * HOURS_PER_DAY,
        carbon=carbon * HOURS_PER_DAY,
        tolls=exact_dot(abs(hour.lines.flow), hour.lines.toll) * HOURS_PER_DAY,
        upkeep=(upkeep + model.lines.upkeep) * DOLLAR // HOURS_PER_DAY,
        penalties=penalties * HOURS_PER_DAY,
        interest=daily_interest * DOLLAR // HOURS_PER_DAY,
        grams=grams,
        temperature=hour.temperature,
        causes=(outage_cause(hour, int((demand - cities.served).argmax())),) if served < wanted else (),
    )
