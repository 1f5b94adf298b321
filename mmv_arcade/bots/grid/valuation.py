"""What a mix of plants costs a day, for ranking purchases: the game's own dispatch, run on sample days.

The grid is taken as one bus. Lines are left to the game's projection, which the planner runs afterwards.
"""

from typing import Any

import numpy as np

from mmv_arcade.bots.grid.one_bus import Holding, OneBus, PlantMix
from mmv_arcade.bots.grid.plans import Style
from mmv_arcade.bots.grid.sample_days import SampleDay, choose_samples, known_days, series_of
from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.components import MAX_POWER
from mmv_arcade.sim.grid.dispatch import run_hours
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.store_prices import RESERVE_BID
from mmv_arcade.sim.grid.tables import STORE_GROUP, SUN, WIND, GridState, workspace
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from mmv_arcade.sim.weather.weather import FORECAST_HOURS

LOOK_AHEAD_DAYS = 4  # of growth
FEWEST_DAYS = 4  # it doubts the sun and the wind until it has seen about so many days
FAULT_SAMPLES = 2  # which are run again without the largest plant
MOST_FAULTS = 0.2  # the share of those days that it expects to be so, at most


class Valuation:
    def __init__(self, world: World, style: Style, samples: list[SampleDay] | None = None) -> None:
        """Two valuations can be compared only if they have the same samples."""
        self._world, self._style, self._bus = world, style, OneBus(world, style)
        days, plants = known_days(world), grid_model(world).plants
        sun, wind = (plants.rated * plants.site @ (plants.follows == one) / 100_000 for one in (SUN, WIND))
        self.samples = samples = samples or choose_samples(days, sun, wind)
        growth = (1 + world.resource(Rules).growth / 1000) ** LOOK_AHEAD_DAYS
        self.peak = days.series[0].max() * growth / MILLI  # MW
        self.confidence = min(len(days.weights) / FEWEST_DAYS, 1)
        self.storm_hours = days.storm_hours

        # A first day that only settles the stores, then the samples in their order, then those with a fault.
        shares = {sample.day: days.weights[sample.stands_for].sum() for sample in samples}
        hours = {sample.day: series_of(days, sample) for sample in samples}
        in_order, hard = sorted(shares), [sample.day for sample in samples[: 3 * FAULT_SAMPLES : 3]]
        series = np.hstack([hours[day] for day in (in_order[-1], *in_order, *hard, in_order[0])])
        series[0] = np.minimum(series[0] * growth * style.margin, MAX_POWER)
        self._series = series.astype(np.int64)
        self._weights = np.array([0, *(shares[day] for day in in_order)])
        ranked = list(shares.values())
        self._fault_weights = np.array([sum(ranked[max(3 * n - 1, 0) : 3 * n + 2]) for n in range(len(hard))])
        self._costs: dict[PlantMix, float] = {}

    def current_mix(self, without: int = 0) -> PlantMix:
        """All that is switched on, finished or not, but for one entity."""
        model, mix = grid_model(self._world), [Holding()] * len(self._world.resource(Rules).plants)
        for own, sites in ((model.plants, model.plants.site.tolist()), (model.stores, None)):
            for row, (building, kind) in enumerate(zip(own.rows, own.kind.tolist(), strict=True)):
                if building.switch.on and building.entity != without:
                    mix[kind] = _with(mix[kind], building.tier, sites[row] if sites else 100)
        return tuple(mix)

    def added(self, mix: PlantMix, kind: BuildingKind, tier: int, site: int = 100) -> PlantMix:
        place = list(self._world.resource(Rules).plants).index(kind.id)
        return *mix[:place], _with(mix[place], tier, site), *mix[place + 1 :]

    def daily_cost(self, mix: PlantMix) -> float:
        """Dollars: its upkeep, its offers for what it ran, and the style's price on what was not served."""
        if mix not in self._costs:
            self._costs[mix] = self._bus.daily_upkeep(mix) + self._simulated_cost(mix)
        return self._costs[mix]

    def _simulated_cost(self, mix: PlantMix) -> float:
        run, usual = _Run(self._bus.grid(mix), self._series), len(self._weights)
        plants, stores = run.grid.plants, run.grid.stores
        run.days(0, 1)
        stored = stores["stored"].copy()
        dollars, dark = run.days(1, usual)
        cost = (dollars + dark * self._style.dark_value) @ self._weights[1:]
        # What the stores gained or lost over the samples is worth what they would ask for it.
        cost += (stored - stores["stored"]) * 1e-5 @ np.minimum(stores["offer"], RESERVE_BID) / (usual - 1)

        kind, power, chance = self._bus.worst_fault(mix)
        if power:
            plants["tier_power"] = np.maximum(plants["tier_power"] - power * (plants["kind"] == kind), 0)
            _, dark = run.days(usual, usual + len(self._fault_weights))
            cost += dark @ self._fault_weights * min(chance, MOST_FAULTS) * self._style.dark_value
        return float(cost)


class _Run:
    """A grid of one bus, run on through a series of demand, sun, wind and river."""

    def __init__(self, grid: GridState, series: Any) -> None:
        self.grid, self._series = grid, series
        stores, plants = len(grid.stores), len(grid.plants)
        groups = np.array([(own, own + 1, stores, stores + plants) for own in range(stores)], STORE_GROUP)
        self._rest = *grid, groups, np.array([*range(stores), *range(plants)], np.int64), *workspace(grid)
        self._group_demand = series[[0] * stores]

    def days(self, first: int, end: int) -> tuple[Any, Any]:
        """By day, the dollars of the plants' offers and the MWh that were not served."""
        ran, dark = self.grid.plants["total_ran"], self.grid.cities["total_dark"]
        offers, results = self.grid.plants["offer"] / (100 * MILLI), []
        for hour in range(first * HOURS_PER_DAY, end * HOURS_PER_DAY, HOURS_PER_DAY):
            ahead = slice(hour, hour + HOURS_PER_DAY + FORECAST_HOURS)
            demand, *weather = self._series[:, ahead]
            ran[:] = dark[:] = 0
            run_hours(hour, demand[:HOURS_PER_DAY, None], self._group_demand[:, ahead], *weather, *self._rest)
            results.append((ran @ offers, dark[0] / MILLI))
        dollars, unserved = np.array(results).T
        return dollars, unserved


def _with(holding: Holding, tier: int, site: int) -> Holding:
    return Holding(holding.tiers + tier, holding.sites + tier * site, max(holding.largest, tier))
