"""Comparing a run's orders with the bot's, to flag a run that copied them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mmv_arcade.challenge.pars import solve_par
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.session import StampedOrder
from mmv_arcade.runtime.background_job import Progress
from mmv_arcade.saves.recordings import read_replay
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.grid.orders import Connect

FLAGGED_PERCENT = 80


class BotSimilarity(NamedTuple):
    orders: int  # how many of the bot's were looked for
    matched: int  # how many of those the run has, at any tick
    same_tick: int

    @property
    def flagged(self) -> bool:
        return self.matched > 0 and self.matched * 100 >= self.orders * FLAGGED_PERCENT


def bot_orders(
    challenge: Challenge, progress: Progress = lambda done, total: None
) -> Sequence[StampedOrder] | None:
    """The orders of the bot's run, or None if it finds no win. It solves the level unless that is cached."""
    par = solve_par(challenge, progress)
    return read_replay(par.replay).recording.orders if par else None


def match_with_bot(run: Sequence[StampedOrder], bot: Sequence[StampedOrder]) -> BotSimilarity:
    """Look for the bot's buildings and lines in a run, or for all its orders if it built nothing.

    Other ticks, other tiers and extra orders do not hide a copy.
    """
    wanted = [stamped for stamped in bot if isinstance(stamped.order, Build | Connect)] or bot
    theirs, ours = ([(_key(order), tick) for tick, order, _ in orders] for orders in (wanted, run))
    matched = Counter(key for key, _ in theirs) & Counter(key for key, _ in ours)
    return BotSimilarity(len(wanted), matched.total(), (Counter(theirs) & Counter(ours)).total())


def _key(order: Order) -> object:
    if isinstance(order, Build):
        return order.kind, order.at
    return frozenset((order.start, order.end)) if isinstance(order, Connect) else order
