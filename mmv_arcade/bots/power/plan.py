"""Plans. A plan is a chain of steps, each of which waits for the money and then makes one move."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from mmv_arcade.bots.power.model import model_of
from mmv_arcade.bots.power.move import PlanMove
from mmv_arcade.bots.power.target import Evaluation, PlanTarget, evaluate
from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.world import World
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.rank import Rank, rank_for
from mmv_arcade.sim.treasury import money

NEVER = 10**18
LONGEST_WIN = 2000 * TICKS_PER_DAY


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

    def option_for(self, move: PlanMove, target: PlanTarget) -> Option | None:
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


def opening(world: World, target: PlanTarget, prepaid: frozenset[str] = frozenset()) -> PlanStep:
    model = model_of(world, prepaid)
    evaluation = evaluate(model, target)
    best_rank = max(world.resource(Rank).best, rank_for(evaluation.forecast.day.lit).rank)
    return PlanStep(None, PlanMove(model), evaluation, world.resource(Clock).tick, money(world), best_rank)


class Plan(NamedTuple):
    last: PlanStep
    won_at: int = NEVER  # a forecast

    @property
    def sort_key(self) -> tuple[int, int, int, int]:
        """The sort key: lower is better."""
        return self.won_at, -self.last.evaluation.progress, -self.last.evaluation.forecast.net, self.last.tick

    def wins_in_time(self, now: int) -> bool:
        """Whether the win is near enough to be played out."""
        return self.won_at - now <= LONGEST_WIN


def finish(step: PlanStep, target: PlanTarget) -> Plan:
    """End a plan at this step: save what the goal asks for, stop dirty plants, donate, and hold."""
    if not step.evaluation.met:
        return Plan(step)
    clean_up, forecast = step.evaluation.clean_up, step.evaluation.clean_forecast
    donations = (Donate(target.donation),) if target.donation else ()
    closing = PlanMove(clean_up.model, clean_up.orders + donations, target.donation)
    # Penalties can be paid on credit, but fuel cannot.
    losses = (
        max(0, -forecast.net * target.hold_days - target.fuel_in_hand) if forecast.fuel or target.money else 0
    )

    saver = step
    if step.wait_for(target.donation + target.money + losses) is None and step.before:
        # The final layout earns nothing, so the saving has to come before the last move.
        saver = step.before
        closing = PlanMove(
            closing.model, step.move.orders + closing.orders, step.move.price + target.donation
        )
    cash = closing.price + target.money + losses
    wait = saver.wait_for(cash)
    if wait is None:
        return Plan(step)
    last = saver.then(Option(closing, evaluate(closing.model, target), closing.price, wait))
    last.cash = cash
    return Plan(last, last.tick + target.hold_ticks)
