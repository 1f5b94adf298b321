"""The player's level, which follows the number of powered cities along 1, 2, 3, 5, 8, 13..."""

from dataclasses import dataclass
from typing import NamedTuple

import esper

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.world import World
from mmv_arcade.sim.events import News
from mmv_arcade.sim.routing.supply import Supply


@dataclass
class Standing:
    level: int = 1
    best: int = 1  # tiers unlock by this one


class Rung(NamedTuple):
    level: int
    progress: float  # the share of the way to the next level; for show only
    cities_to_go: int


def rung(cities_powered: int) -> Rung:
    level, this, following = 1, 1, 2
    while cities_powered >= following:
        level, this, following = level + 1, following, this + following
    return Rung(level, max(0, cities_powered - this) / (following - this), following - cities_powered)


def cities_for(level: int) -> int:
    this, following = 1, 2
    for _ in range(level - 1):
        this, following = following, this + following
    return this


class ClimbLevels(esper.Processor):
    def process(self, world: World) -> None:
        standing = world.the(Standing)
        standing.level = rung(world.the(Supply).cities_powered).level
        if standing.level > standing.best:
            standing.best = standing.level
            world.announce(Event(News.LEVEL_UP))
