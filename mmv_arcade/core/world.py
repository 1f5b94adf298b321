"""One game's entities, components and processors: an esper world that is safe to have several of.

esper keeps its world in module globals and answers queries in set order. This wrapper switches to its
own context on each call and answers in order of creation. Use all worlds from one thread.
"""

from __future__ import annotations

import copy
import itertools
import weakref
from collections.abc import Callable, Iterable
from typing import Any, NewType, TypeVar, cast

import esper

from mmv_arcade.core.events import Event

Entity = NewType("Entity", int)
T = TypeVar("T")

_contexts = (f"world-{number}" for number in itertools.count())
_abandoned: list[str] = []


class World:
    def __init__(self, schedule: Iterable[esper.Processor] = ()) -> None:
        self._context = next(_contexts)
        self._schedule = tuple(schedule)
        self._handles: dict[Entity, int] = {}  # esper's own ids differ after a fork; ours do not
        self.spawned = 0  # also the id of the newest
        self._singles: dict[type, Any] = {}
        self._derived: dict[Callable[[World], Any], Any] = {}
        self._events: list[Event] = []

        self._enter()
        # The collector can strike in the middle of an esper call, so it only notes what to delete.
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._context)
        for processor in self._schedule:
            esper.add_processor(processor)

    def _enter(self) -> None:
        if esper.current_world != self._context:
            esper.switch_world(self._context)

    def spawn(self, *components: object) -> Entity:
        self._enter()
        self.spawned += 1
        entity = Entity(self.spawned)
        self._handles[entity] = esper.create_entity(*components)
        self.forget_derived()
        return entity

    def despawn(self, entity: Entity) -> None:
        self._enter()
        esper.delete_entity(self._handles.pop(entity), immediate=True)
        self._singles.clear()
        self.forget_derived()

    def get(self, entity: Entity, kind: type[T]) -> T:
        self._enter()
        return esper.component_for_entity(self._handles[entity], kind)

    def find(self, entity: Entity, kind: type[T]) -> T | None:
        self._enter()
        return esper.try_component(self._handles[entity], kind)

    def replace(self, component: object) -> None:
        """Put it in the place of the one of its kind that the world has."""
        (entity,) = self.having(type(component))
        esper.add_component(self._handles[entity], component)
        self._singles.clear()
        self.forget_derived()

    def having(self, kind: type) -> list[Entity]:
        """The entities with such a component, oldest first."""
        self._enter()
        matches = {handle for handle, _ in esper.get_component(kind)}
        return [entity for entity, handle in self._handles.items() if handle in matches]

    def the(self, kind: type[T]) -> T:
        """The component of a kind that the world has exactly one of, such as the clock."""
        if kind not in self._singles:
            (entity,) = self.having(kind)
            self._singles[kind] = self.get(entity, kind)
        return cast(T, self._singles[kind])

    def derived(self, derive: Callable[[World], T]) -> T:
        """`derive(world)`, kept until an entity comes or goes, or `forget_derived` is called."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return cast(T, self._derived[derive])

    def forget_derived(self) -> None:
        self._derived.clear()

    def announce(self, event: Event) -> None:
        self._events.append(event)

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def process(self) -> None:
        """Run each processor once, in the order of the schedule."""
        self._enter()
        esper.process(self)

    def fork(self) -> World:
        """An independent twin. A component that holds a list, dict or array must define `__copy__`."""
        self._enter()
        parts: dict[Entity, tuple[object, ...]] = {
            entity: esper.components_for_entity(handle) for entity, handle in self._handles.items()
        }
        twin = World(self._schedule)
        twin.spawned = self.spawned
        for entity, components in parts.items():
            twin._handles[entity] = esper.create_entity(*map(_twin_of, components))
        return twin


def _twin_of(component: Any) -> Any:
    parameters = getattr(component, "__dataclass_params__", None)
    frozen = isinstance(component, tuple) or (parameters and parameters.frozen)
    return component if frozen else copy.copy(component)
