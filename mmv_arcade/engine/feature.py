"""A feature: one part of the simulation, with all that it adds to a game. A mode is a list of features."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import esper

from mmv_arcade.engine.fields import Role, fields_of, values_of
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.world import Entity, World

Hook = Callable[[World, Entity], None]


class InvalidState(Exception):
    """A save holds something that the game could not have written."""


class Record(NamedTuple):
    """A way to save state that is not plain fields, as a series of dataclasses of one type."""

    kind: type
    save: Callable[[World], Iterable[Any]]
    load: Callable[[World, Iterator[Any]], None]  # may raise InvalidState
    covers: tuple[type, ...] = ()  # the resources and components that it restores


@dataclass(frozen=True, eq=False, kw_only=True)
class Feature:
    """One part of the simulation.

    The names in its tables and of its saved fields are stored in saves: never change one.
    """

    create: Callable[[World, Any], None] | None = None  # adds its resources, given the level or match
    populate: Callable[[World, Any], None] | None = None  # adds what a new game has, and a loaded one saved
    systems: tuple[esper.Processor, ...] = ()
    orders: tuple[type[Order], ...] = ()
    measures: Mapping[str, Callable[[World], int]] = field(default_factory=dict)  # for goals and events

    # Each resource and component is in one of these four. The first two are saved field by field.
    resources: Mapping[str, type] = field(default_factory=dict)
    components: Mapping[str, type] = field(default_factory=dict)
    records: Mapping[str, Record] = field(default_factory=dict)
    derived: tuple[type, ...] = ()  # rebuilt from the level or from other state

    hash_state: Callable[[World], dict[str, Any]] | None = None  # by default, its resources and components
    report: Callable[[World], dict[str, Any]] | None = None

    # Called after a building is built, after its kind or tier changes, and before it is scrapped.
    on_build: Hook | None = None
    on_change: Hook | None = None
    on_scrap: Hook | None = None
    on_level_event: Callable[[World, Any], None] | None = None  # called with each of a level's events

    def state_to_hash(self, world: World) -> dict[str, Any]:
        return self.hash_state(world) if self.hash_state else self.declared_state(world)

    def declared_state(self, world: World) -> dict[str, Any]:
        """The hashed fields of its resources and components."""
        state: dict[str, Any] = {
            name: values_of(world.resource(kind), Role.STATE) for name, kind in self.resources.items()
        }
        for name, kind in self.components.items():
            if fields := fields_of(kind, Role.STATE):
                own: dict[Entity, object] = world.components(kind)
                state[name] = [list(own), *(list(map(attrgetter(key), own.values())) for key in fields)]
        return state


@dataclass(frozen=True, eq=False)
class Features:
    """The resource that lists a game's features, in the order in which their systems run."""

    all: tuple[Feature, ...]

    def __iter__(self) -> Iterator[Feature]:
        return iter(self.all)

    @cached_property
    def orders(self) -> tuple[type[Order], ...]:
        return tuple(order for feature in self.all for order in feature.orders)

    @cached_property
    def measures(self) -> dict[str, Callable[[World], int]]:
        return {name: read for feature in self.all for name, read in feature.measures.items()}


def measure(world: World, name: str) -> int:
    return world.resource(Features).measures[name](world)
