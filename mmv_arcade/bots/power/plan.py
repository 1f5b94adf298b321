"""Plans. A plan is a chain of steps, each of which waits for the money and then makes one move."""

from typing import NamedTuple

from mmv_arcade.bots.power.move import PlanMove
from mmv_arcade.bots.power.stage import Option, PlanStep
from mmv_arcade.bots.power.target import Target, evaluate
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.sim.economy.donations import Donate

NEVER = 10**18
LONGEST_WIN = 2000 * TICKS_PER_DAY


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


def finish(step: PlanStep, target: Target) -> Plan:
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
