"""How a plan ends, and which of two plans is the better."""

from typing import NamedTuple

from mmv_arcade.bots.power.move import Move
from mmv_arcade.bots.power.stage import Option, Stage
from mmv_arcade.bots.power.target import Aim, outlook_of
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.sim.buildings.orders import Donate

NEVER = 10**18
LONGEST_WIN = 2000 * TICKS_PER_DAY


class Plan(NamedTuple):
    last: Stage
    won_at: int = NEVER  # a forecast

    @property
    def rank(self) -> tuple[int, int, int, int]:
        """The lower the better."""
        return self.won_at, -self.last.outlook.progress, -self.last.outlook.books.net, self.last.tick

    def wins_in_time(self, now: int) -> bool:
        """Whether the win is near enough to be played out."""
        return self.won_at - now <= LONGEST_WIN


def finish(stage: Stage, aim: Aim) -> Plan:
    """Build no more: save what the goal asks for, stop the plants that are too dirty, donate, and hold."""
    if not stage.outlook.met:
        return Plan(stage)
    clean_up, books = stage.outlook.clean_up, stage.outlook.clean_books
    gifts = (Donate(aim.gift),) if aim.gift else ()
    closing = Move(clean_up.valley, clean_up.orders + gifts, aim.gift)
    # Penalties can be paid on credit, but fuel cannot.
    losses = max(0, -books.net * aim.hold_days - aim.fuel_in_hand) if books.fuel or aim.money else 0

    saver = stage
    if stage.wait_for(aim.gift + aim.money + losses) is None and stage.before:
        # The finished valley earns nothing, so the saving has to come before its last move.
        saver = stage.before
        closing = Move(closing.valley, stage.move.orders + closing.orders, stage.move.price + aim.gift)
    purse = closing.price + aim.money + losses
    wait = saver.wait_for(purse)
    if wait is None:
        return Plan(stage)
    last = saver.then(Option(closing, outlook_of(closing.valley, aim), closing.price, wait))
    last.purse = purse
    return Plan(last, last.tick + aim.hold_ticks)
