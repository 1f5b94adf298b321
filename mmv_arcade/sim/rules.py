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


@dataclass(frozen=True)
class LineKind:
    """A kind of power line on the live grid. Its prices are for each step."""

    id: str
    name: str
    about: str = ""
    capacity: int = 0  # MW, either way
    cost: int = 0
    water_cost: int = 0  # on top, for a step over water
    upkeep: int = 0  # a day
    toll_cents: int = 0  # for each MWh
    fragility: int = 0  # its chance in a thousand of falling, in each hour of a storm
    buildable: bool = True
    look: str = ""  # pole, pylon or cable; by default it follows from the numbers


class Milestone(NamedTuple):
    """A rank of a town."""

    name: str
    people: int  # who must live there
    credit: int  # the debt limit


class Amendment(NamedTuple):
    """A change that a level's event makes to the rules."""

    part: str  # "city", "fuel", "line", "plant", "tech" or "unit"; or "" for the rules' own numbers
    name: str
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Rules:
    """A game's rules.

    A new key needs a default that changes nothing, since a save holds the ruleset that it began with.
    """

    city: BuildingKind
    max_tier: int = 1
    tank_days: int = 0  # 0 for no limit
    direct_steps: int = 0
    blocks: frozenset[Terrain] = frozenset()
    plants: Mapping[str, BuildingKind] = field(default_factory=dict)
    units: Mapping[str, BuildingKind] = field(default_factory=dict)  # a script's, and the substation
    fuel_prices: Mapping[str, int] = field(default_factory=dict)
    techs: Mapping[str, Tech] = field(default_factory=dict)
    projects: tuple[Project, ...] = ()
    script: Script = NO_SCRIPT
    features: tuple[Feature, ...] = ()  # those that its kinds ask for, beyond the mode's own

    live_grid: bool = False  # the rest are read only if this is set
    lines: Mapping[str, LineKind] = field(default_factory=dict)
    tariff: int = 0  # dollars for each MWh served
    carbon_price: int = 0  # dollars a tonne
    growth: int = 0  # per mille, at each dawn, by which a trusting city grows and a wary one shrinks
    incidents: bool = False
    carbon_rise: int = 0  # dollars a tonne, at each new year
    patience_days: int = 0  # that a new city waits for a line
    town_days: int = 0  # between new towns; 0 for none
    town_demand: int = 0  # a new town's MW in the first year
    least_trust: int = 0  # percent
    countdown_hours: int = 0  # 0 if the game cannot be lost
    credit: int = 0  # dollars for each MW of the cities that have a line
    interest: int = 0  # per mille of the debt, a day
    refund: int = 0  # percent of a scrapped plant's price
    perks: bool = False

    milestones: tuple[Milestone, ...] = ()  # a town's, in order
    reach: int = 0  # in a town: how far a substation feeds
    unit_changes: Mapping[str, Mapping[str, Any]] = field(
        default_factory=dict
    )  # by the name of a script's kind

    @property
    def is_town(self) -> bool:
        return bool(self.milestones)

    @property
    def runs_scripts(self) -> bool:
        return self.is_town or not self.live_grid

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
            case "unit":
                return replace(self, units={**self.units, name: self.units[name].with_settings(changes)})
            case "line":
                return replace(self, lines={**self.lines, name: replace(self.lines[name], **changes)})
            case "tech":
                return replace(self, techs={**self.techs, name: replace(self.techs[name], **changes)})
        return replace(self, **changes)
