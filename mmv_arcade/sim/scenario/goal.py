"""Winning and losing."""

from dataclasses import dataclass
from typing import Any

import esper

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature, measure
from mmv_arcade.engine.fields import Amount, Setting, Unhashed
from mmv_arcade.engine.world import World
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.level import Goal


@dataclass
class Outcome:
    goal: Setting[Goal | None]  # None in free play
    held: Amount = 0  # ticks in a row
    won_at: Amount | None = None
    lost: bool = False
    last_unmet: Unhashed[Amount | None] = None  # the first condition that failed when any last did


class CheckGoal(esper.Processor):
    def process(self, world: World) -> None:
        outcome, tick = world.resource(Outcome), world.resource(Clock).tick
        goal = outcome.goal
        if goal is None or outcome.won_at is not None or outcome.lost:
            return

        outcome.held += 1
        for place, condition in enumerate(goal.conditions):
            if not condition.holds(world):
                outcome.held, outcome.last_unmet = 0, place
                break
        if goal.no_blackouts and measure(world, "blackout"):
            outcome.lost = True
            world.emit(Event(EventName.LOST))
        elif outcome.held >= max(1, goal.hold_days * TICKS_PER_DAY):
            outcome.won_at = tick
            world.emit(Event(EventName.WON))
        elif goal.deadline_days is not None and tick >= goal.deadline_days * TICKS_PER_DAY:
            outcome.lost = True
            world.emit(Event(EventName.LOST))


def _hash_state(world: World) -> dict[str, Any]:
    outcome = world.resource(Outcome)
    return {"goal": [outcome.held, outcome.won_at, outcome.lost]}


GOAL = Feature(
    create=lambda world, level: world.set_resources(Outcome(level.goal)),
    systems=(CheckGoal(),),
    resources={"goal": Outcome},
    hash_state=_hash_state,
    report=lambda world: {"won_at": world.resource(Outcome).won_at, "lost": world.resource(Outcome).lost},
)
