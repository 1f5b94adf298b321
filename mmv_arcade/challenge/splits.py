"""Splits: the milestones on the way to a goal, and the ticks at which a run passes them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mmv_arcade.engine.session import Session
from mmv_arcade.i18n import N_, NP_, Dollars, Nn_
from mmv_arcade.runtime.live_game import ticks_per_second
from mmv_arcade.sim.level import Condition, Level
from mmv_arcade.sim.scenario.goal import Outcome

Stages = dict[str, tuple[Callable[[int], str], int]]
# For each goal condition, its label and the number of equal steps that it is split into.
STAGES: Stages = {
    "cities_powered": (lambda n: Nn_("{n} lit", "{n} lit", n), 3),
    "level": (lambda n: NP_("rank", "Level {rank}", rank=n), 2),
    "income": (lambda n: N_("{amount} a day", amount=Dollars(n)), 2),
    "money": (lambda n: N_("{amount} banked", amount=Dollars(n)), 2),
    "donated": (lambda n: N_("{amount} given", amount=Dollars(n)), 2),
}
GRID_STAGES: Stages = {
    "cities_powered": (STAGES["cities_powered"][0], 1),
    "money": (lambda n: N_("{amount}", amount=Dollars(n)), 4),
}


class SplitMilestone(NamedTuple):
    """A point in a run at which a split is timed."""

    name: str
    condition: Condition | None  # None for the win


def milestones(level: Level) -> list[SplitMilestone]:
    """A level's milestones. They must never change, since replays hold splits and `verify` checks them."""
    targets = {c.name: c.target for c in level.goal.conditions} if level.goal else {}
    stages = list(_stages(targets, GRID_STAGES if level.rules.live_grid else STAGES))
    # The win replaces the last target, which it follows by a fixed time.
    return [*stages[:-1], SplitMilestone(N_("Goal"), None)]


def _stages(targets: dict[str, int], stages: Stages) -> Iterator[SplitMilestone]:
    for key, (name, steps) in stages.items():
        for amount in sorted({-(-targets.get(key, 0) * step // steps) for step in range(1, steps + 1)}):
            if amount > 0:
                yield SplitMilestone(name(amount), Condition(key, amount))


class Splits:
    """A run's split times. Milestones are passed in order, and the win passes all that are left."""

    def __init__(self, level: Level, ticks: Sequence[int] = ()) -> None:
        self.milestones = milestones(level)
        self.ticks = list(ticks[: len(self.milestones)])

    @property
    def finished(self) -> bool:
        return len(self.ticks) == len(self.milestones)

    def note(self, session: Session) -> None:
        """Record any milestones just passed. Call it after each tick."""
        won = session.world.resource(Outcome).won_at is not None
        for _, condition in self.milestones[len(self.ticks) :]:
            if not (won or (condition and condition.holds(session.world))):
                return
            self.ticks.append(session.tick)


def segments(splits: Sequence[int]) -> list[int]:
    return [end - start for start, end in pairwise([0, *splits])]


def best_segments(runs: Sequence[Sequence[int]]) -> list[int]:
    """The best time for each segment, as far as any run got."""
    lengths = [segments(run) for run in runs]
    furthest = max(map(len, lengths), default=0)
    return [min(run[index] for run in lengths if index < len(run)) for index in range(furthest)]


def stopwatch(milliseconds: int) -> str:
    """Format a time, as in 4:07.35."""
    minutes, hundredths = divmod(milliseconds // 10, 6000)
    return f"{minutes}:{hundredths // 100:02}.{hundredths % 100:02}"


def game_milliseconds(ticks: int, level: Level) -> int:
    """The time that these ticks of this level take at 1x."""
    return ticks * 1000 // ticks_per_second(level)


def game_time(ticks: int, level: Level) -> str:
    return stopwatch(game_milliseconds(ticks, level))
