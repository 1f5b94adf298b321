"""The player's rank, which follows the number of powered cities along 1, 2, 3, 5, 8, 13...

In a town it follows the population instead, along the ruleset's milestones. Files and reports call it
`level`.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import esper

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature, measure
from mmv_arcade.engine.fields import Tier
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.glassbox.rule_context import global_amount
from mmv_arcade.sim.rules import Rules

POPULATION = "population"  # the global in which a town's scripts count its people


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


def rank_now(world: World) -> tuple[int, float]:
    """The rank that the game has earned as it stands, and the share of the way to the next."""
    if not (milestones := world.resource(Rules).milestones):
        return rank_for(measure(world, "cities_powered"))[:2]
    people = global_amount(world, POPULATION)
    rank = max(sum(milestone.people <= people for milestone in milestones), 1)
    if rank == len(milestones):
        return rank, 1.0
    this, following = milestones[rank - 1].people, milestones[rank].people
    return rank, max(people - this, 0) / max(following - this, 1)


def locked(world: World, what: str, rank: int) -> Refusal:
    milestones = world.resource(Rules).milestones
    if rank <= len(milestones):
        return Refusal(
            "locked",
            N_(
                "{what} is locked until {people} people live here.",
                what=what,
                people=milestones[rank - 1].people,
            ),
        )
    return Refusal("locked", N_("{what} is locked until you reach rank {rank}.", what=what, rank=rank))


def _populate(world: World, _: object) -> None:
    """A town starts with the milestones that its people have earned."""
    if world.resource(Rules).is_town:
        world.resource(Rank).current = world.resource(Rank).best = rank_now(world)[0]


class UpdateRank(esper.Processor):
    def process(self, world: World) -> None:
        rank = world.resource(Rank)
        rank.current = rank_now(world)[0]
        if rank.current > rank.best:
            rank.best = rank.current
            world.emit(Event(EventName.RANK_UP))


def _report(world: World) -> dict[str, Any]:
    rank, progress = world.resource(Rank), rank_now(world)[1]
    return {"level": rank.current, "best_level": rank.best, "progress": round(progress, 4)}


RANK = Feature(
    create=lambda world, _: world.set_resources(Rank()),
    populate=_populate,
    systems=(UpdateRank(),),
    measures={"level": lambda world: world.resource(Rank).current},
    resources={"rank": Rank},
    hash_state=lambda world: {"level": [world.resource(Rank).current, world.resource(Rank).best]},
    report=_report,
)
