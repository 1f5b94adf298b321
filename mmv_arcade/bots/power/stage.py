from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from mmv_arcade.bots.power.model import model_of
from mmv_arcade.bots.power.move import PlanMove
from mmv_arcade.bots.power.target import Evaluation, Target, evaluate
from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.world import World
from mmv_arcade.sim.rank import Rank, rank_for
from mmv_arcade.sim.treasury import money


class Option(NamedTuple):
    move: PlanMove
    evaluation: Evaluation  # after the move
    outlay: int  # its price and its first fuel
    wait: int  # ticks until that can be paid


@dataclass(eq=False)
class PlanStep:
    before: PlanStep | None
    move: PlanMove
    evaluation: Evaluation
    tick: int
    money: int
    best_rank: int
    cash: int = 0  # needed before the move
    moves: int = 0  # since the opening

    @property
    def top_tier(self) -> int:
        return min(self.best_rank, self.move.model.analysis.rules.max_tier)

    def wait_for(self, cash: int) -> int | None:
        """The ticks until this much money is in hand; None for never."""
        if cash <= max(0, self.money):
            return 0
        net = self.evaluation.forecast.net
        return -((self.money - cash) * TICKS_PER_DAY // net) if net > 0 else None

    def option_for(self, move: PlanMove, target: Target) -> Option | None:
        """Evaluate a move from here; None if it can never be paid for."""
        if self.wait_for(move.price) is None:
            return None
        evaluation = evaluate(move.model, target)
        # Tanks hold half a day's fuel on average, and that money stays tied up.
        outlay = move.price + max(0, evaluation.forecast.fuel - self.evaluation.forecast.fuel) // 2
        wait = self.wait_for(outlay)
        return None if wait is None else Option(move, evaluation, outlay, wait)

    def then(self, option: Option) -> PlanStep:
        move, evaluation, outlay, wait = option
        rank = max(self.best_rank, rank_for(evaluation.forecast.day.lit).rank)
        left = self.money + self.evaluation.forecast.net * wait // TICKS_PER_DAY - outlay
        return PlanStep(self, move, evaluation, self.tick + wait, left, rank, move.price, self.moves + 1)

    def chain(self) -> list[PlanStep]:
        """The steps from the opening position to this one."""
        steps = [self]
        while before := steps[-1].before:
            steps.append(before)
        return steps[::-1]


def opening(world: World, target: Target, prepaid: frozenset[str] = frozenset()) -> PlanStep:
    model = model_of(world, prepaid)
    evaluation = evaluate(model, target)
    best_rank = max(world.resource(Rank).best, rank_for(evaluation.forecast.day.lit).rank)
    return PlanStep(None, PlanMove(model), evaluation, world.resource(Clock).tick, money(world), best_rank)
