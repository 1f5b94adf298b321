"""The components that any building may have, and the queries that find buildings."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar, overload

from mmv_arcade.engine.bins import Bins
from mmv_arcade.engine.fields import Setting
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.sim.kinds import BuildingKind


class Built(NamedTuple):
    """What a building is: its kind, and the tier that it has reached."""

    kind: BuildingKind
    tier: int


@dataclass(slots=True)
class Switchable:
    """A building that the player can switch off."""

    on: bool = True
    active: bool = False  # it is on, and has what it needs to run


class Site(StrEnum):
    """Where a kind of building may stand."""

    ANY = "any"
    SHORE = "shore"
    AWAY_FROM_CITIES = "away_from_cities"


@dataclass(frozen=True)
class Siting:
    site: Setting[Site] = Site.ANY


@dataclass(frozen=True)
class Dam:
    body: int  # of water


@dataclass
class BuildingIndex:
    """An index of what stands where, and of the waters that are dammed."""

    built: dict[Tile, Entity] = field(default_factory=dict)
    dammed: set[int] = field(default_factory=set)
    reserved: frozenset[Tile] = frozenset()  # for cities that the level's events will found
    changes: int = 0  # counts all that could change a flow of power, so that a quiet tick routes nothing
    broken: frozenset[Tile] = frozenset()  # the plants that a level's event keeps switched off

    def __copy__(self) -> BuildingIndex:
        return BuildingIndex(self.built.copy(), self.dammed.copy(), self.reserved, self.changes, self.broken)


@dataclass(slots=True)
class Building:
    """The query for any building. A feature's own query adds the components that it needs."""

    entity: Entity
    at: Tile
    built: Built
    stocks: Bins

    @property
    def kind(self) -> BuildingKind:
        return self.built.kind

    @property
    def tier(self) -> int:
        return self.built.tier


Row = TypeVar("Row", bound=Building)


def buildings(world: World) -> list[Building]:
    """All buildings, in build order like every query."""
    return world.query(Building)


@overload
def building_at(world: World, tile: Tile) -> Building | None: ...
@overload
def building_at(world: World, tile: Tile, row_type: type[Row]) -> Row | None: ...
def building_at(world: World, tile: Tile, row_type: Any = Building) -> Any:
    """The building on a tile. None if there is none, or if it lacks one of the query's components."""
    entity = world.resource(BuildingIndex).built.get(tile)
    return None if entity is None else world.row(entity, row_type)


def given_name(building: Building) -> dict[str, str]:
    """A report's `name` key, for a city that its level names."""
    return {"name": building.kind.names[building.at]} if building.at in building.kind.names else {}


def site_of(kind: BuildingKind) -> Site:
    return siting.site if (siting := kind.get(Siting)) else Site.ANY


def note_change(world: World) -> None:
    """Mark the power flow as stale.

    Call it after changing a building's state or a technology, outside a tick's own systems.
    """
    world.clear_cache()
    world.resource(BuildingIndex).changes += 1
