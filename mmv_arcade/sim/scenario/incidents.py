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
from mmv_arcade.sim.events import News
from mmv_arcade.sim.rules import Amendment, Rules
from mmv_arcade.sim.scenario.goal import Condition
from mmv_arcade.sim.treasury import pay


class Incident(NamedTuple):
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
class Story:
    incidents: tuple[Incident, ...]
    past: tuple[int, ...] = ()  # by index, in the order in which they came


class TellStory(esper.Processor):
    """Last in the tick, so that the player can answer an incident before it has cost anything."""

    def process(self, world: World) -> None:
        story, tick = world.the(Story), world.the(Clock).tick
        for index, incident in enumerate(story.incidents):
            due = tick >= incident.dawn and index not in story.past
            if due and all(condition.holds(world) for condition in incident.conditions):
                recall(world, index)
                _befall(world, incident)


def recall(world: World, index: int) -> None:
    """Make an incident past, with its change of rules. A save holds the rest of what it did."""
    story = world.the(Story)
    story.past += (index,)
    amend(world, story.incidents[index].amendments)
    world.the(Plots).promised -= frozenset(story.incidents[index].cities)


def _befall(world: World, incident: Incident) -> None:
    pay(world, -incident.money)
    for tile, tier in incident.cities.items():
        if tile not in world.the(Plots).built:  # only a script's zone could have got there first
            build(world, world.the(Rules).city, tier, tile)
            world.announce(Event(News.BUILT, tile))
    world.announce(Event(News.INCIDENT, next(iter(incident.cities), None), incident))
