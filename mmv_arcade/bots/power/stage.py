"""A plan is a chain of stages: each waits for the money, then makes one move."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from mmv_arcade.bots.power.model import sketch
from mmv_arcade.bots.power.move import Move
from mmv_arcade.bots.power.target import Aim, Outlook, outlook_of
from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.world import World
from mmv_arcade.sim.rank import Standing, rung
from mmv_arcade.sim.treasury import money


class Option(NamedTuple):
    move: Move
    outlook: Outlook  # after the move
    outlay: int  # its price and its first fuel
    wait: int  # ticks until that can be paid


@dataclass(eq=False)
class Stage:
    before: Stage | None
    move: Move
    outlook: Outlook
    tick: int
    money: int
    best_level: int
    purse: int = 0  # what must be in hand before the move
    moves: int = 0  # since the opening

    @property
    def top_tier(self) -> int:
        return min(self.best_level, self.move.valley.atlas.rules.max_tier)

    def wait_for(self, purse: int) -> int | None:
        """The ticks until so much is in hand; None for never."""
        if purse <= max(0, self.money):
            return 0
        net = self.outlook.books.net
        return -((self.money - purse) * TICKS_PER_DAY // net) if net > 0 else None

    def weigh(self, move: Move, aim: Aim) -> Option | None:
        """None for a move that can never be paid for."""
        if self.wait_for(move.price) is None:
            return None
        outlook = outlook_of(move.valley, aim)
        # Tanks hold half a day's fuel on average, and that money is tied up for good.
        outlay = move.price + max(0, outlook.books.fuel - self.outlook.books.fuel) // 2
        wait = self.wait_for(outlay)
        return None if wait is None else Option(move, outlook, outlay, wait)

    def then(self, option: Option) -> Stage:
        move, outlook, outlay, wait = option
        level = max(self.best_level, rung(outlook.books.day.lit).level)
        left = self.money + self.outlook.books.net * wait // TICKS_PER_DAY - outlay
        return Stage(self, move, outlook, self.tick + wait, left, level, move.price, self.moves + 1)

    def chain(self) -> list[Stage]:
        """From the opening position to this stage."""
        stages = [self]
        while before := stages[-1].before:
            stages.append(before)
        return stages[::-1]


def opening(world: World, aim: Aim, prepaid: frozenset[str] = frozenset()) -> Stage:
    valley = sketch(world, prepaid)
    outlook = outlook_of(valley, aim)
    best_level = max(world.the(Standing).best, rung(outlook.books.day.lit).level)
    return Stage(None, Move(valley), outlook, world.the(Clock).tick, money(world), best_level)
