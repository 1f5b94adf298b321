"""Loans: the player's debt, its limit and its interest."""

from dataclasses import dataclass
from typing import Any, ClassVar

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.fields import Count, Parts
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_, Dollars
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.perks import perk_percent
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.treasury import check_price, money, pay

LEAST_MW = 10  # credit is given for this much, however few cities have a line


@dataclass
class Loan:
    owed: Parts = 0  # dollars


def debt(world: World) -> int:
    """The loan, and any overdraft."""
    return world.resource(Loan).owed + max(-money(world), 0)


def debt_limit(world: World) -> int:
    if milestones := world.resource(Rules).milestones:
        return milestones[min(world.resource(Rank).best, len(milestones)) - 1].credit
    return world.resource(Rules).credit * max(grid_model(world).connected_demand // MILLI, LEAST_MW)


def credit_left(world: World) -> int:
    return max(debt_limit(world) - world.resource(Loan).owed, 0)


def is_past_debt_limit(world: World) -> bool:
    """Cash in hand counts against the loan, since it could repay it."""
    owed = world.resource(Loan).owed - money(world)
    return owed > 0 and owed > debt_limit(world)


def daily_interest(world: World, on: int) -> int:
    """In dollars, rounded up."""
    return -(-on * world.resource(Rules).interest * perk_percent(world, "interest") // 100_000)


@dataclass(frozen=True)
class Borrow:
    verb: ClassVar[str] = "borrow"
    amount: Count

    def check(self, world: World) -> int | Refusal:
        if self.amount > (left := credit_left(world)):
            return Refusal(
                "max",
                N_("The bank will lend only {amount} more.", amount=Dollars(left))
                if left
                else N_("The bank will lend no more."),
            )
        return 0

    def apply(self, world: World) -> None:
        pay(world, -self.amount)
        world.resource(Loan).owed += self.amount
        world.emit(Event(EventName.LOAN))


@dataclass(frozen=True)
class Repay:
    verb: ClassVar[str] = "repay"
    amount: Count

    def check(self, world: World) -> int | Refusal:
        if self.amount > (owed := world.resource(Loan).owed):
            return Refusal("max", N_("You owe only {amount}.", amount=Dollars(owed)))
        return check_price(world, self.amount)

    def apply(self, world: World) -> None:
        pay(world, self.amount)
        world.resource(Loan).owed -= self.amount
        world.emit(Event(EventName.LOAN))


def _report(world: World) -> dict[str, Any]:
    return {"loan": world.resource(Loan).owed, "debt_limit": debt_limit(world)}


LOANS = Feature(
    create=lambda world, _: world.set_resources(Loan()),
    orders=(Borrow, Repay),
    measures={"money": lambda world: money(world) - world.resource(Loan).owed},  # so a loan wins no goal
    resources={"loan": Loan},
    report=_report,
)
