"""Detecting that a game's scripts will soon stop it, by running a fork with no orders."""

from typing import NamedTuple

from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.session import Session
from mmv_arcade.sim.level import Level

MIN_TICKS = 3
BUDGET = 2_000_000  # ticks, times rules, times tiles: a day of a small level, and a moment of a large one
RULE_TILES = 500  # what a rule costs on any map, in tiles


class EarlyStop(NamedTuple):
    tick: int
    cause: str

    def __str__(self) -> str:
        return f"the game stops at tick {self.tick:,}: {self.cause}"


def early_stop(session: Session) -> EarlyStop | None:
    """The tick and cause of a stop within a day at most, or None. The session is not changed."""
    level = session.setup
    if not isinstance(level, Level) or not level.rules.script.rules:
        return None
    cost = len(level.rules.script.rules) * (level.ground.terrain.size + RULE_TILES)
    copy = session.fork()
    try:
        for _ in range(max(MIN_TICKS, min(BUDGET // cost, TICKS_PER_DAY))):
            copy.step()
    except AmountOverflow as overflow:
        return EarlyStop(copy.tick, str(overflow))
    return None
