"""The numbers that a game is played by. They are read from TOML, and only a level's events change them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.tiles import Terrain
from mmv_arcade.sim.glassbox.script import NO_SCRIPT, Script
from mmv_arcade.sim.kinds import BuildingKind

MILLI = 1000  # power is counted in thousandths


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
    """A change that a level's event makes to the rules."""

    part: str  # "city", "fuel", "plant" or "tech"; or "" for the rules' own numbers
    name: str
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Rules:
    """A new key needs a default that changes nothing, since saves hold the ruleset that they began with."""

    city: BuildingKind
    max_tier: int = 1
    tank_days: int = 0  # 0 for no limit
    direct_steps: int = 0
    blocks: frozenset[Terrain] = frozenset()
    plants: Mapping[str, BuildingKind] = field(default_factory=dict)
    units: Mapping[str, BuildingKind] = field(default_factory=dict)  # those that the script declares
    fuel_prices: Mapping[str, int] = field(default_factory=dict)
    techs: Mapping[str, Tech] = field(default_factory=dict)
    projects: tuple[Project, ...] = ()
    script: Script = NO_SCRIPT
    features: tuple[Feature, ...] = ()  # those that its kinds ask for, beyond the mode's own

    @cached_property
    def kinds(self) -> dict[str, BuildingKind]:
        return {self.city.id: self.city, **self.plants, **self.units}

    def kind(self, kind_id: str) -> BuildingKind:
        return self.kinds[kind_id]

    def amended(self, amendment: Amendment) -> Rules:
        part, name, changes = amendment
        match part:
            case "city":
                return replace(self, city=self.city.with_settings(changes))
            case "fuel":
                return replace(self, fuel_prices={**self.fuel_prices, name: changes["price"]})
            case "plant":
                return replace(self, plants={**self.plants, name: self.plants[name].with_settings(changes)})
            case "tech":
                return replace(self, techs={**self.techs, name: replace(self.techs[name], **changes)})
        return replace(self, **changes)
