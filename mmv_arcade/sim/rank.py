"""The player's level, which follows the number of powered cities along 1, 2, 3, 5, 8, 13..."""

from dataclasses import dataclass
from typing import NamedTuple

import esper

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.world import World
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.routing.supply import Supply


@dataclass
class Rank:
    level: int = 1
    best: int = 1  # tiers unlock by this one


class RankProgress(NamedTuple):
    level: int
    progress: float  # the share of the way to the next level; for show only
    cities_to_go: int


def rank_for(cities_powered: int) -> RankProgress:
    level, this, following = 1, 1, 2
    while cities_powered >= following:
        level, this, following = level + 1, following, this + following
    return RankProgress(level, max(0, cities_powered - this) / (following - this), following - cities_powered)


def cities_for(level: int) -> int:
    this, following = 1, 2
    for _ in range(level - 1):
        this, following = following, this + following
    return this


class UpdateRank(esper.Processor):
    def process(self, world: World) -> None:
        standing = world.resource(Rank)
        standing.level = rank_for(world.resource(Supply).cities_powered).level
        if standing.level > standing.best:
            standing.best = standing.level
            world.emit(Event(EventName.LEVEL_UP))
