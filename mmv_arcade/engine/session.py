"""A game in progress, of any mode: orders go in, ticks run, events come out."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

from mmv_arcade.engine.digest import digest
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.rules import Match
from mmv_arcade.sim.level import Level

# Raise this when the same orders would end another way, and keep the old way for old recordings.
SIMULATION = 1

Setup = Level | Match


class Mode(NamedTuple):
    name: str
    create_world: Callable[[Any], World]  # from its kind of set-up
    facts: Callable[[World], object]  # the state that its hash covers
    report: Callable[[World], dict[str, Any]]
    checkpoint_ticks: int


class StampedOrder(NamedTuple):
    tick: int
    order: Order
    line: int = 0  # of the file that it came from


class Session:
    """It notes each order that it obeys, and its hash now and then, so every game can be played back."""

    def __init__(self, mode: Mode, setup: Setup, world: World | None = None) -> None:
        self.mode, self.setup = mode, setup
        self.world = world or mode.create_world(setup)
        self.tick = 0  # how many are done
        self.orders: list[StampedOrder] = []
        self.checkpoints: list[str] = []
        self.torn = False  # true only in the middle of a change, or after an error struck there
        self.restore_point: Session | None = None  # a recent fork, to play on from if it is torn

    def execute(self, order: Order) -> list[Event] | Refusal:
        """Carry an order out now, before the next tick. A refused one changes nothing."""
        verdict = order.check(self.world)
        if isinstance(verdict, Refusal):
            return verdict
        self.torn = True
        order.apply(self.world)
        self.orders.append(StampedOrder(self.tick, order))
        self.torn = False
        return self.world.take_events()

    def step(self) -> list[Event]:
        """Run one tick."""
        self.torn = True
        self.world.process()
        if (self.tick + 1) % self.mode.checkpoint_ticks == 0:
            self.checkpoints.append(self.hash())
        self.tick, self.torn = self.tick + 1, False
        return self.world.take_events()

    def fork(self) -> Session:
        """The same game, to go on with separately."""
        twin = copy.copy(self)
        twin.world, twin.orders, twin.checkpoints = self.world.fork(), [*self.orders], [*self.checkpoints]
        twin.restore_point = None
        return twin

    def set_restore_point(self) -> None:
        self.restore_point = self.fork()

    @gc_paused()
    def hash(self) -> str:
        return digest(self.mode.facts(self.world))

    def report(self) -> dict[str, Any]:
        """Its keys are public: add, but never rename or drop."""
        return {**self.mode.report(self.world), "hash": self.hash()}
