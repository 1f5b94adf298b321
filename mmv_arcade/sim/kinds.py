"""A kind of building: its name, its price, and the components that each building of the kind is given."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from mmv_arcade.engine.fields import Role, fields_of
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.i18n import Message
from mmv_arcade.sim.glassbox.script import as_words

T = TypeVar("T")

CITY, SUBSTATION = "city", "substation"


class Group(StrEnum):
    """The list of a level's file in which buildings of a kind are written."""

    CITY = "city"
    PLANT = "plant"
    UNIT = "unit"


class Picture(NamedTuple):
    """A designer's own picture of a building, as PNG files. With no bytes, a stand-in is drawn."""

    day: bytes = b""
    night: bytes = b""


@dataclass(frozen=True)
class BuildingKind:
    id: str
    name: str
    group: Group
    components: tuple[Any, ...]  # with their settings, and the state that a new building starts in
    about: str = ""
    look: str = ""  # a family of sprites; by default, the one named by its id
    base_cost: int = 0
    cost: int = 0  # for each tier
    trade_in: bool = True  # an upgrade costs only the difference
    buildable: bool = True
    tiered: bool = True
    scrappable: bool = True
    rank: int = 1  # that unlocks it
    limit: int = 0  # the most that the player may have; 0 for any number
    looks: tuple[str | Picture, ...] = ()  # by tier, in place of its usual one; the last serves higher tiers
    names: Mapping[Tile, str] = field(default_factory=dict, compare=False)  # that the level gives its cities

    @property
    def label(self) -> Message:
        """Its name, for a message that is translated later."""
        return Message.of(self.name, as_words(self.name) if self.group is Group.UNIT else self.name, {})

    @property
    def takes_lines(self) -> bool:
        """Whether a line of the live grid can end at it. A script's unit is fed by a substation instead."""
        return self.group is not Group.UNIT or self.id == SUBSTATION

    def __hash__(self) -> int:
        return hash(self.id)

    def __getitem__(self, component_type: type[T]) -> T:
        component: T = self._by_type[component_type]
        return component

    def get(self, component_type: type[T]) -> T | None:
        return self._by_type.get(component_type)

    def price(self, tier: int) -> int:
        return self.base_cost + self.cost * tier

    def upgrade_price(self, tier: int) -> int:
        """What it costs to go from this tier to the next."""
        return self.price(tier + 1) - (self.price(tier) if self.trade_in else 0)

    def has_setting(self, key: str) -> bool:
        own = fields_of(BuildingKind)
        return key in own or any(key in fields_of(one.__class__, Role.SETTING) for one in self.components)

    def with_settings(self, changes: Mapping[str, Any]) -> BuildingKind:
        """A changed copy. Each key goes to the components that have such a setting, or else to the kind."""
        components, own = [], dict(changes)
        for component in self.components:
            keys = changes.keys() & fields_of(component.__class__, Role.SETTING).keys()
            components.append(replace(component, **{key: changes[key] for key in keys}))
            own = {key: value for key, value in own.items() if key not in keys}
        return replace(self, components=tuple(components), **own)

    @cached_property
    def _by_type(self) -> dict[type, Any]:
        return {type(component): component for component in self.components}
