"""A plan of the bot's, and the settings that decide how it plans."""

from collections.abc import Sequence
from typing import NamedTuple

from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.sim.grid.components import Dispatchable
from mmv_arcade.sim.grid.loans import Loan, debt_limit
from mmv_arcade.sim.grid.plans import price_of_plan, with_loan
from mmv_arcade.sim.treasury import money

NEARLY_FREE = 25_00  # cents a MWh


class Proposal(NamedTuple):
    orders: tuple[Order, ...]  # a loan comes first
    why: str  # a sentence, for a hint


class Style(NamedTuple):
    payback_days: int = 55  # it buys what pays for itself within so many
    dark_value: int = 1200  # dollars that it would pay to serve one more MWh
    margin: float = 1.08  # on the demand that it plans for
    carbon_value: int = 0  # dollars a tonne, on top of the price
    credit_share: float = 0.75  # of its debt limit that it will use, outside an emergency


def stays_warm(unit: Dispatchable, offer: int) -> bool:
    """Whether it keeps a plant at full power: one that is slow, and whose offer in cents is very low."""
    return offer < NEARLY_FREE and unit.ramp < 20


def budget(world: World, style: Style, urgent: bool = False) -> int:
    """What it may spend now, with a loan."""
    share = 0.95 if urgent else style.credit_share
    return max(int(debt_limit(world) * share) - world.resource(Loan).owed, 0) + money(world)


def financed(
    world: World, style: Style, orders: Sequence[Order], why: str, urgent: bool = False
) -> Proposal | None:
    """None if the orders would be refused, or cost more than the budget."""
    verdict = price_of_plan(world, orders)
    if isinstance(verdict, Refusal) and (
        verdict.reason != "money" or verdict.price > budget(world, style, urgent)
    ):
        return None
    return Proposal(with_loan(world, orders), why)


def price(world: World, orders: Sequence[Order]) -> int | None:
    """Whether or not they can be paid for. None if they would be refused for another reason."""
    verdict = price_of_plan(world, orders)
    if isinstance(verdict, Refusal):
        return verdict.price if verdict.reason == "money" else None
    return verdict
