"""A mix of plants as a grid that the game can run: one bus, one city, and one plant or store of each kind."""

from typing import NamedTuple

import numpy as np

from mmv_arcade.bots.grid.plans import Style, stays_warm
from mmv_arcade.engine.jit import Records
from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.components import MAX_POWER, VALUE_CENTS, Dispatchable, Priority, Rating, Store
from mmv_arcade.sim.grid.min_cost_flow import BUS
from mmv_arcade.sim.grid.model import FOLLOWS
from mmv_arcade.sim.grid.plant_figures import (
    capacity_of,
    carbon_cents,
    carbon_price,
    offer_of,
    ramp_of,
    upkeep_of,
)
from mmv_arcade.sim.grid.tables import CITY, LINE, PLANT, SELF_SET, STORE, GridState, table_of
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_YEAR, current_hour


class Holding(NamedTuple):
    """All the plants or stores of one kind."""

    tiers: int = 0
    sites: int = 0  # the sum of each tier's percent of the sun or the wind
    largest: int = 0  # tier


PlantMix = tuple[Holding, ...]  # in the order of the rules' plants


class OneBus:
    """Makes the game's tables for mixes of the kinds that a world has."""

    def __init__(self, world: World, style: Style) -> None:
        self._world, self._style = world, style
        kinds = list(world.resource(Rules).plants.values())
        self._plants = self._rows(PLANT, [kind for kind in kinds if kind.get(Dispatchable)], kinds)
        self._stores = self._rows(STORE, [kind for kind in kinds if kind.get(Store)], kinds)
        self._upkeep = [upkeep_of(world, kind[Rating].upkeep) for kind in kinds]

    def daily_upkeep(self, mix: PlantMix) -> int:
        return sum(each * holding.tiers for each, holding in zip(self._upkeep, mix, strict=True))

    def grid(self, mix: PlantMix) -> GridState:
        """Each kind has only the share of its power that faults leave on average. Stores are half full."""
        tiers, sites, _ = np.array(mix, np.int64).reshape(-1, len(Holding._fields)).T
        plants, stores = (own[tiers[own["kind"]] > 0] for own in (self._plants, self._stores))
        own = tiers[plants["kind"]]
        plants["site"] = sites[plants["kind"]] // own
        plants["tier_power"] = np.minimum(
            plants["tier_power"] * own * (100 - plants["outage"]) // 100, MAX_POWER
        )
        stores["tier_after"] = np.minimum(
            tiers[stores["kind"]], MAX_POWER // np.maximum(stores["tier_power"], 1)
        )
        stores["stored"] = stores["tier_capacity"] * stores["tier_after"] // 2
        city = table_of(CITY, 1, value=VALUE_CENTS[Priority.NORMAL])
        return GridState(plants, stores, city, table_of(LINE, 0), table_of(BUS, 1))

    def worst_fault(self, mix: PlantMix) -> tuple[int, int, float]:
        """The kind and the power of the largest plant that can fail, and how often about so much is out."""
        worst, out = (0, 0), 0.0
        for kind, power, outage in self._plants[["kind", "tier_power", "outage"]].tolist():
            if outage:
                worst = max(worst, (power * mix[kind].largest, kind))
                out += power * mix[kind].tiers * outage / 100
        return worst[1], worst[0], out / max(worst[0], 1)

    def _rows(self, dtype: np.dtype[np.void], own: list[BuildingKind], kinds: list[BuildingKind]) -> Records:
        table = table_of(dtype, len(own), on=1, tier_after=1)
        for row, kind in zip(table, own, strict=True):
            row["kind"], row["tier_power"] = kinds.index(kind), kind[Rating].output * MILLI
            for name, value in (self._store(kind) if dtype is STORE else self._plant(kind)).items():
                row[name] = value
        return table[np.argsort(table["offer"], kind="stable")]

    def _plant(self, kind: BuildingKind) -> dict[str, int]:
        """Its offer has the mean carbon price of the next 28 days, which is announced."""
        world, unit, rules = self._world, kind[Dispatchable], self._world.resource(Rules)
        cents, year_gone = sum(offer_of(world, kind)), current_hour(world) % HOURS_PER_YEAR
        dearer = (carbon_price(world, 1) - carbon_price(world)) * year_gone // HOURS_PER_YEAR
        return {
            "offer": cents + carbon_cents(world, unit, dearer + self._style.carbon_value),
            "ramp": ramp_of(world, unit.ramp),
            "keep_warm": 100 * stays_warm(unit, cents),
            "follows": FOLLOWS.index(unit.follows),
            "outage": unit.outage * rules.incidents,
            "ran": -1,
        }

    def _store(self, kind: BuildingKind) -> dict[str, int]:
        store = kind[Store]
        return {
            "tier_capacity": capacity_of(self._world, kind[Rating].output * MILLI, store.store_hours),
            "efficiency": store.efficiency,
            "inflow": store.inflow,
            "set_bid": SELF_SET,
            "set_offer": SELF_SET,
        }
