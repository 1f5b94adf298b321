"""A quick estimate of what a mix of plants costs a day, for ranking purchases.

It takes demand, offers and weather from the game, and treats the grid as one bus over the last year and the
forecast. Lines and ramps are left to the game's own projection, which the planner runs afterwards.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from mmv_arcade.bots.grid.plans import Style
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.components import Dispatchable, Rating, Store
from mmv_arcade.sim.grid.demand import PROFILES, demand_factors
from mmv_arcade.sim.grid.model import capacity_of, emitted, grid_model, offer_of
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, HOURS_PER_YEAR, current_hour, next_hour
from mmv_arcade.sim.weather.weather import Weather

LOOK_AHEAD_DAYS = 4  # of growth
FORECAST_WEIGHT = 2  # of a forecast day, against a past one
NEARLY_FREE = 25  # dollars a MWh
FEWEST_DAYS = 4  # it doubts the sun and the wind until it has seen about so many days


class FirmPlant(NamedTuple):
    """A plant that runs when asked."""

    offer: float  # dollars a MWh
    megawatts: float
    outage: float  # a share of the hours
    credit: float  # the share that can be counted on at a peak, for all that it ramps slowly


@dataclass(frozen=True)
class PlantMix:
    """In MW and MWh. The sun's and the wind's are after their sites."""

    units: tuple[FirmPlant, ...] = ()
    sun: float = 0
    wind: float = 0
    hydro: float = 0
    inflow: float = 0
    store_power: float = 0
    store_energy: float = 0
    store_kept: float = 0  # the energy times its efficiency
    upkeep: float = 0


class Valuation:
    def __init__(self, world: World, style: Style) -> None:
        self._world, self._style = world, style
        model, weather, rules = grid_model(world), world.resource(Weather), world.resource(Rules)
        now = next_hour(world.resource(Clock).tick)
        past = min(now, HOURS_PER_YEAR) // HOURS_PER_DAY * HOURS_PER_DAY
        spans = weather.actual(now - past, past), weather.forecast(now)
        means = np.bincount(model.cities.profile, model.cities.mean * model.connected, len(PROFILES)) / MILLI
        growth = (1 + rules.growth / 1000) ** LOOK_AHEAD_DAYS

        def by_day(series: Any) -> Any:
            return np.concatenate(list(series)).reshape(-1, HOURS_PER_DAY) / 1000

        self.load = by_day(means @ demand_factors(span, model.shifting) for span in spans) * growth
        self._sun, self._wind = by_day(span.sun for span in spans), by_day(span.wind for span in spans)
        self._river = by_day(span.river for span in spans).mean() * 10
        self._weights = np.ones(len(self.load))
        self._weights[past // HOURS_PER_DAY :] = FORECAST_WEIGHT
        self._weights /= self._weights.sum()
        self.confidence = min(len(self.load) / FEWEST_DAYS, 1)
        self.storm_hours = sum(int(span.storm.sum()) for span in spans) / len(self.load)  # a day
        self._units: dict[str, FirmPlant] = {}

    def current_mix(self, without: int = 0) -> PlantMix:
        """All that is switched on, finished or not, but for one entity."""
        model, mix = grid_model(self._world), PlantMix()
        rows = [*model.plants.rows, *model.stores.rows]
        for building, site in zip(
            rows, [*model.plants.site.tolist(), *[100] * len(model.stores.rows)], strict=True
        ):
            if building.switch.on and building.entity != without:
                mix = self.added(mix, building.kind, building.tier, site)
        return mix

    def added(self, mix: PlantMix, kind: BuildingKind, tier: int, site: float = 100) -> PlantMix:
        power, upkeep = kind[Rating].output * tier, mix.upkeep + kind[Rating].upkeep * tier
        if (store := kind.get(Store)) and store.inflow:
            return replace(
                mix, upkeep=upkeep, hydro=mix.hydro + power, inflow=mix.inflow + power * store.inflow / 100
            )
        if store:
            energy = capacity_of(self._world, power, store.store_hours)
            return replace(
                mix,
                upkeep=upkeep,
                store_power=mix.store_power + power,
                store_energy=mix.store_energy + energy,
                store_kept=mix.store_kept + energy * store.efficiency / 100,
            )
        if follows := kind[Dispatchable].follows:
            gained = power * site / 100
            return replace(
                mix,
                upkeep=upkeep,
                sun=mix.sun + gained * (follows == "sun"),
                wind=mix.wind + gained * (follows == "wind"),
            )
        return replace(mix, upkeep=upkeep, units=(*mix.units, self._unit(kind)._replace(megawatts=power)))

    def daily_cost(self, mix: PlantMix) -> float:
        offers, sizes, outages, credits = np.array(sorted(mix.units)).reshape(-1, 4).T
        renewable = mix.sun * self._sun + mix.wind * self._wind
        days = self._running_cost(mix, self.load - renewable, offers, sizes * (1 - outages))
        mean_loss, spread = sizes @ outages, (sizes**2 @ outages) ** 0.5
        worst_loss = max(mean_loss + 2.5 * spread, (sizes * (outages > 0)).max(initial=0))
        firm = sizes @ credits - np.array([mean_loss, mean_loss + 1.3 * spread, worst_loss])
        dark = self._unserved(mix, self.load * self._style.margin - renewable - firm[:, None, None])
        return float(
            (days + np.array([0.82, 0.14, 0.04]) @ dark * self._style.dark_value) @ self._weights + mix.upkeep
        )

    def _unit(self, kind: BuildingKind) -> FirmPlant:
        """Its offer has the mean carbon price of the next 28 days, which is announced."""
        if kind.id not in self._units:
            world, unit, rules = self._world, kind[Dispatchable], self._world.resource(Rules)
            year_gone = current_hour(world) % HOURS_PER_YEAR / HOURS_PER_YEAR
            carbon = emitted(world, unit) * (rules.carbon_rise * year_gone + self._style.carbon_value) / 1000
            offer = sum(offer_of(world, kind)) / 100 + carbon
            credit = 1 if offer < NEARLY_FREE else min(0.75 + unit.ramp / 200, 1)
            self._units[kind.id] = FirmPlant(offer, 0, unit.outage / 100 * rules.incidents, credit)
        return self._units[kind.id]

    def _running_cost(self, mix: PlantMix, residual: Any, offers: Any, sizes: Any) -> Any:
        """By day: the cheapest of leaving the stores idle, filling them with what is spare, and levelling."""
        if mix.hydro:
            usable = residual.clip(0, mix.hydro)
            water = mix.inflow * self._river * HOURS_PER_DAY
            residual = residual - usable * np.minimum(water / (usable.sum(1, keepdims=True) + 1e-9), 1)
        options = residual[None]
        if mix.store_energy:
            levels = np.array([np.full(len(residual), sizes[offers < NEARLY_FREE].sum()), residual.mean(1)])
            above = residual - levels[..., None]
            out, into = above.clip(0, mix.store_power), (-above).clip(0, mix.store_power)
            outs, ins = (
                out.sum(2, keepdims=True) + 1e-9,
                into.sum(2, keepdims=True) * mix.store_kept / mix.store_energy + 1e-9,
            )
            moved = np.minimum(np.minimum(outs, ins), mix.store_energy)
            options = np.vstack([options, residual - out * moved / outs + into * moved / ins])
        ends, dearest = np.r_[0, sizes, 1e9].cumsum(), max(offers.max(initial=0), 100) * 1.2
        return np.interp(options, ends, np.r_[0, sizes * offers, 1e9 * dearest].cumsum()).sum(2).min(0)

    def _unserved(self, mix: PlantMix, lacking: Any) -> Any:
        """The MWh of each day that the reservoirs and stores cannot make up."""
        short = lacking.clip(0)
        if mix.hydro:
            usable = short.clip(0, mix.hydro)
            water = mix.inflow * HOURS_PER_DAY * 1.2
            short = short - usable * np.minimum(water / (usable.sum(-1, keepdims=True) + 1e-9), 1)
        if not mix.store_energy:
            return short.sum(-1)
        refill = (-lacking).clip(0, mix.store_power).sum(-1) * mix.store_kept / mix.store_energy
        return short.sum(-1) - np.minimum(
            short.clip(0, mix.store_power).sum(-1), np.minimum(refill, mix.store_energy * 0.85)
        )
