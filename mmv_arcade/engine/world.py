"""One game's entities, components and processors: an esper world that is safe to have several of.

esper keeps its world in module globals and answers queries in set order. This wrapper switches to its
own context on each call and answers in order of creation. Use all worlds from one thread.
"""

from __future__ import annotations

import copy
import dataclasses
import itertools
import weakref
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, NewType, TypeVar, cast

import esper

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.gc_pause import gc_paused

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
        self._packed: dict[Entity, list[object]] = {}  # a fork kept for undo may never be needed in esper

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
        if self._packed:
            self._unpack()

    @gc_paused()
    def _unpack(self) -> None:
        packed, self._packed = self._packed, {}
        self._handles = {entity: esper.create_entity(*parts) for entity, parts in packed.items()}

    def spawn(self, *components: object) -> Entity:
        self._enter()
        self.spawned += 1
        entity = Entity(self.spawned)
        self._handles[entity] = esper.create_entity(*components)
        self.clear_cache()
        return entity

    def despawn(self, entity: Entity) -> None:
        self._enter()
        esper.delete_entity(self._handles.pop(entity), immediate=True)
        self._singles.clear()
        self.clear_cache()

    def get(self, entity: Entity, kind: type[T]) -> T:
        self._enter()
        return esper.component_for_entity(self._handles[entity], kind)

    def find(self, entity: Entity, kind: type[T]) -> T | None:
        self._enter()
        return esper.try_component(self._handles[entity], kind)

    def replace(self, component: object) -> None:
        """Put it in the place of the one of its kind that the world has."""
        (entity,) = self.entities_with(type(component))
        esper.add_component(self._handles[entity], component)
        self._singles.clear()
        self.clear_cache()

    def entities_with(self, kind: type) -> list[Entity]:
        """The entities with such a component, oldest first."""
        self._enter()
        matches = {handle for handle, _ in esper.get_component(kind)}
        return [entity for entity, handle in self._handles.items() if handle in matches]

    def all_components(self) -> Iterable[Sequence[object]]:
        """Those of each entity. A fork that has not been used stays out of esper."""
        if self._packed:
            return self._packed.values()
        self._enter()
        return [esper.components_for_entity(handle) for handle in self._handles.values()]

    def resource(self, kind: type[T]) -> T:
        """The component of a kind that the world has exactly one of, such as the clock."""
        if kind not in self._singles:
            self._enter()
            ((_, self._singles[kind]),) = esper.get_component(kind)
        single: T = self._singles[kind]
        return single

    def derived(self, derive: Callable[[World], T]) -> T:
        """`derive(world)`, kept until an entity comes or goes, or `clear_cache` is called."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return cast(T, self._derived[derive])

    def clear_cache(self) -> None:
        self._derived.clear()

    def emit(self, event: Event) -> None:
        self._events.append(event)

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def process(self) -> None:
        """Run each processor once, in the order of the schedule."""
        self._enter()
        esper.process(self)

    @gc_paused()
    def fork(self) -> World:
        """An independent twin. A component that holds a list, dict or array must define `__copy__`."""
        self._enter()
        packed = {entity: _twins_of(handle) for entity, handle in self._handles.items()}
        twin = World(self._schedule)
        twin.spawned, twin._packed = self.spawned, packed
        return twin


def _twins_of(handle: int) -> list[object]:
    parts: tuple[Any, ...] = esper.components_for_entity(handle)
    return [copier(part) if (copier := _copier(part.__class__)) else part for part in parts]


@cache
def _copier(kind: Any) -> Callable[[Any], Any] | None:
    """Does what `copy.copy` would, several times as fast. None for what cannot change, and so is shared."""
    parameters = getattr(kind, "__dataclass_params__", None)
    if issubclass(kind, tuple) or (parameters and parameters.frozen):
        return None
    fields = dataclasses.fields(kind) if parameters else ()
    plain = len(fields) > 1 and all(field.init and not field.kw_only for field in fields)
    if not plain or hasattr(kind, "__copy__") or hasattr(kind, "__post_init__"):
        return copy.copy
    values = attrgetter(*(field.name for field in fields))
    return lambda component: kind(*values(component))
