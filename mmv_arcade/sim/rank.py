"""The player's rank, which follows the number of powered cities along 1, 2, 3, 5, 8, 13...

Files and reports call it `level`.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import esper

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature, measure
from mmv_arcade.engine.fields import Tier
from mmv_arcade.engine.world import World
from mmv_arcade.sim.events import EventName


@dataclass
class Rank:
    current: Tier = 1
    best: Tier = 1  # tiers unlock by this one


class RankProgress(NamedTuple):
    rank: int
    progress: float  # the share of the way to the next rank; for display only
    cities_to_go: int


@lru_cache(maxsize=256)
def rank_for(cities_powered: int) -> RankProgress:
    rank, this, following = 1, 1, 2
    while cities_powered >= following:
        rank, this, following = rank + 1, following, this + following
    return RankProgress(rank, max(0, cities_powered - this) / (following - this), following - cities_powered)


def cities_for(rank: int) -> int:
    this, following = 1, 2
    for _ in range(rank - 1):
        this, following = following, this + following
    return this


class UpdateRank(esper.Processor):
    def process(self, world: World) -> None:
        rank = world.resource(Rank)
        rank.current = rank_for(measure(world, "cities_powered")).rank
        if rank.current > rank.best:
            rank.best = rank.current
            world.emit(Event(EventName.RANK_UP))


def _report(world: World) -> dict[str, Any]:
    rank, progress = world.resource(Rank), rank_for(measure(world, "cities_powered")).progress
    return {"level": rank.current, "best_level": rank.best, "progress": round(progress, 4)}


RANK = Feature(
    create=lambda world, _: world.set_resources(Rank()),
    systems=(UpdateRank(),),
    measures={"level": lambda world: world.resource(Rank).current},
    resources={"rank": Rank},
    hash_state=lambda world: {"level": [world.resource(Rank).current, world.resource(Rank).best]},
    report=_report,
)
