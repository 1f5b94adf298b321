"""A level's own events: what happens on a given day, or when the player has come so far."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import esper

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Plots
from mmv_arcade.sim.buildings.construction import amend, build
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.rules import Amendment, Rules
from mmv_arcade.sim.scenario.goal import Condition
from mmv_arcade.sim.treasury import pay


class LevelEvent(NamedTuple):
    day: int  # not before its dawn
    conditions: tuple[Condition, ...]
    message: str
    money: int
    amendments: tuple[Amendment, ...]
    cities: Mapping[Tile, int]  # with their tiers

    @property
    def dawn(self) -> int:
        """The first tick at which it can come."""
        return (self.day - 1) * TICKS_PER_DAY


@dataclass
class LevelEvents:
    incidents: tuple[LevelEvent, ...]
    past: tuple[int, ...] = ()  # by index, in the order in which they came


class RunLevelEvents(esper.Processor):
    """Last in the tick, so that the player can answer an incident before it has cost anything."""

    def process(self, world: World) -> None:
        story, tick = world.resource(LevelEvents), world.resource(Clock).tick
        for index, incident in enumerate(story.incidents):
            due = tick >= incident.dawn and index not in story.past
            if due and all(condition.holds(world) for condition in incident.conditions):
                mark_as_past(world, index)
                _happen(world, incident)


def mark_as_past(world: World, index: int) -> None:
    """Make an incident past, with its change of rules. A save holds the rest of what it did."""
    story = world.resource(LevelEvents)
    story.past += (index,)
    amend(world, story.incidents[index].amendments)
    world.resource(Plots).promised -= frozenset(story.incidents[index].cities)


def _happen(world: World, incident: LevelEvent) -> None:
    pay(world, -incident.money)
    for tile, tier in incident.cities.items():
        if tile not in world.resource(Plots).built:  # only a script's zone could have got there first
            build(world, world.resource(Rules).city, tier, tile)
            world.emit(Event(EventName.BUILT, tile))
    world.emit(Event(EventName.INCIDENT, next(iter(incident.cities), None), incident))
