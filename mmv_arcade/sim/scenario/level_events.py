"""A level's events, which happen on a given day or when their conditions hold."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import esper

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature, InvalidState, Record
from mmv_arcade.engine.fields import Amount
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.buildings.construction import amend, build_starting
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.level import LevelEvent
from mmv_arcade.sim.treasury import pay


@dataclass
class LevelEvents:
    all: tuple[LevelEvent, ...]
    past: tuple[int, ...] = ()  # by index, in the order in which they came

    @property
    def to_come(self) -> list[LevelEvent]:
        return [event for index, event in enumerate(self.all) if index not in self.past]


class RunLevelEvents(esper.Processor):
    """Runs the events that are due.

    It is last in the tick, so that the player can react before an event has cost anything.
    """

    def process(self, world: World) -> None:
        events, tick = world.resource(LevelEvents), world.resource(Clock).tick
        for index, event in enumerate(events.all):
            due = tick >= event.dawn and index not in events.past
            if due and all(condition.holds(world) for condition in event.conditions):
                _mark_as_past(world, index)
                _apply_event(world, event)


def _mark_as_past(world: World, index: int) -> None:
    """Mark an event as past, and apply its rule changes. A save holds its other effects."""
    events = world.resource(LevelEvents)
    events.past += (index,)
    amend(world, events.all[index].amendments)
    world.resource(BuildingIndex).reserved -= frozenset(events.all[index].cities)


def _apply_event(world: World, event: LevelEvent) -> None:
    pay(world, -event.money)
    for tile, city in event.cities.items():
        if tile not in world.resource(BuildingIndex).built:  # only a script's zone could have got there first
            build_starting(world, city)
            world.emit(Event(EventName.BUILT, tile))
    world.emit(Event(EventName.LEVEL_EVENT, next(iter(event.cities), None), event))


@dataclass
class _SavedEvents:
    past: tuple[Amount, ...]


def _load(world: World, records: Iterator[_SavedEvents]) -> None:
    events = world.resource(LevelEvents)
    for index in (index for saved in records for index in saved.past):
        if index >= len(events.all) or index in events.past:
            raise InvalidState("these are not the level's events")
        _mark_as_past(world, index)


def _hash_state(world: World) -> dict[str, Any]:
    events = world.resource(LevelEvents)
    return {"story": events.past} if events.all else {}


LEVEL_EVENTS = Feature(
    create=lambda world, level: world.set_resources(LevelEvents(level.events)),
    systems=(RunLevelEvents(),),
    records={
        "events": Record(
            _SavedEvents,
            lambda world: [_SavedEvents(world.resource(LevelEvents).past)],
            _load,
            (LevelEvents,),
        )
    },
    hash_state=_hash_state,
)
