"""The numbers that a game is played by. They are read from TOML, and only a level's events change them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from mmv_arcade.engine.tiles import Terrain
from mmv_arcade.sim.glassbox.script import NO_SCRIPT, Scope, Script, UnitKind

CITY = "city"
MILLI = 1000  # power is counted in thousandths


class Site(StrEnum):
    ANY = "any"
    SHORE = "shore"
    AWAY_FROM_CITIES = "away_from_cities"


@dataclass(frozen=True)
class PlantKind:
    """`cost`, `output`, `burn` and `penalty` are for each tier; the last two are for each day."""

    id: str
    name: str
    about: str = ""
    base_cost: int = 0
    cost: int = 0
    output: int = 0
    burn: int = 0
    penalty: int = 0
    fuels: tuple[str, ...] = ()
    site: Site = Site.ANY
    lossless: bool = False
    fossil: bool = False
    storage: bool = False
    daylight: bool = False
    trade_in: bool = True
    buildable: bool = True

    def price(self, tier: int) -> int:
        return self.base_cost + self.cost * tier


@dataclass(frozen=True)
class CityKind:
    """`cost`, `demand` and the daily `income` are for each tier."""

    cost: int
    demand: int
    income: int
    trade_in: bool
    buildable: bool
    id: str = CITY
    name: str = "City"

    def price(self, tier: int) -> int:
        return self.cost * tier


BuildingKind = PlantKind | CityKind | UnitKind


@dataclass(frozen=True)
class Tech:
    name: str
    cost: int  # step k costs k times this
    steps: int  # 0 for no end
    percent: int  # the effect of each step


@dataclass(frozen=True)
class Project:
    name: str
    cost: int


class Amendment(NamedTuple):
    part: str  # "city", "fuel", "plant" or "tech"; or "" for the rules' own numbers
    name: str
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Rules:
    max_tier: int
    tank_days: int  # 0 for no limit
    direct_steps: int
    blocks: frozenset[Terrain]
    city: CityKind
    plants: Mapping[str, PlantKind]
    fuel_prices: Mapping[str, int]
    techs: Mapping[str, Tech]
    projects: tuple[Project, ...]
    script: Script = NO_SCRIPT

    def kind(self, kind_id: str) -> BuildingKind:
        return self.city if kind_id == CITY else self.plants.get(kind_id) or self.script.units[kind_id]

    @cached_property
    def scripts_give_fuel(self) -> bool:
        """Whether a script can fill a plant's tank, so that what it burns need not have been bought."""
        for plant in self.plants.values():
            if extension := self.script.extensions.get(plant.id):
                changes = (
                    c for rule in self.script.chain_from(extension.rules) for c in rule.changes.values()
                )
                given = {
                    change.resource for change in changes if change.scope is Scope.LOCAL and change.net > 0
                }
                if given.union(resource for _, resource in extension.sinks).intersection(plant.fuels):
                    return True
        return False

    def amended(self, amendment: Amendment) -> "Rules":
        part, name, changes = amendment
        match part:
            case "city":
                return replace(self, city=replace(self.city, **changes))
            case "fuel":
                return replace(self, fuel_prices={**self.fuel_prices, name: changes["price"]})
            case "plant":
                return replace(self, plants={**self.plants, name: replace(self.plants[name], **changes)})
            case "tech":
                return replace(self, techs={**self.techs, name: replace(self.techs[name], **changes)})
        return replace(self, **changes)


def upgrade_price(kind: PlantKind | CityKind, tier: int) -> int:
    """What it costs to go from this tier to the next."""
    return kind.price(tier + 1) - (kind.price(tier) if kind.trade_in else 0)
