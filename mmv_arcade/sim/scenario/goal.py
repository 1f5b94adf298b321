"""Winning and losing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import esper

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import cities
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.glassbox.rule_context import Globals
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.routing.settlement import Accounts
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.treasury import donated, money

MEASURES: Mapping[str, Callable[[World], int]] = {
    "level": lambda world: world.resource(Rank).level,
    "cities_powered": lambda world: world.resource(Supply).cities_powered,
    "money": money,
    "income": lambda world: world.resource(Accounts).income,
    "donated": donated,
    "max_penalty": lambda world: world.resource(Accounts).penalty,
}


class Condition(NamedTuple):
    name: str
    target: int
    resource: str = ""  # for a script's global, which is named "global" or "max_global"

    def measure(self, world: World) -> int:
        if self.resource:
            return world.resource(BinTable).units(world.resource(Globals).named[self.resource])
        return MEASURES[self.name](world)

    def holds(self, world: World) -> bool:
        now = self.measure(world)
        return now <= self.target if self.name.startswith("max_") else now >= self.target


class Goal(NamedTuple):
    conditions: tuple[Condition, ...]
    hold_days: int = 0
    deadline_days: int | None = None
    no_blackouts: bool = False


@dataclass
class Outcome:
    goal: Goal | None  # None in free play
    held: int = 0  # ticks in a row
    won_at: int | None = None
    lost: bool = False


class CheckGoal(esper.Processor):
    def process(self, world: World) -> None:
        outcome, tick = world.resource(Outcome), world.resource(Clock).tick
        goal = outcome.goal
        if goal is None or outcome.won_at is not None or outcome.lost:
            return
        met = all(condition.holds(world) for condition in goal.conditions)
        outcome.held = outcome.held + 1 if met else 0
        if goal.no_blackouts and _has_blackout(world, tick):
            outcome.lost = True
            world.emit(Event(EventName.LOST))
        elif outcome.held >= max(1, goal.hold_days * TICKS_PER_DAY):
            outcome.won_at = tick
            world.emit(Event(EventName.WON))
        elif goal.deadline_days is not None and tick >= goal.deadline_days * TICKS_PER_DAY:
            outcome.lost = True
            world.emit(Event(EventName.LOST))


def _has_blackout(world: World, tick: int) -> bool:
    """The cities of the first tick count as lit before it, or their plants could be stopped unnoticed."""
    supply = world.resource(Supply)
    return supply.blackout_at == tick or (tick == 1 and supply.cities_powered < len(cities(world)))
