"""A game in progress, of any mode: orders go in, ticks run, events come out."""

from __future__ import annotations

from collections.abc import Callable

from mmv_arcade.core.clock import Clock
from mmv_arcade.core.digest import digest
from mmv_arcade.core.events import Event
from mmv_arcade.core.orders import Order, Refusal
from mmv_arcade.core.world import World


class Session:
    def __init__(self, world: World, facts: Callable[[World], object]) -> None:
        """`facts` lists the state that the mode's hash covers."""
        self.world = world
        self._facts = facts

    @property
    def tick(self) -> int:
        return self.world.the(Clock).tick

    def obey(self, order: Order) -> list[Event] | Refusal:
        """Carry an order out now, before the next tick. A refused one changes nothing."""
        verdict = order.check(self.world)
        if isinstance(verdict, Refusal):
            return verdict
        order.apply(self.world)
        return self.world.take_events()

    def step(self) -> list[Event]:
        """Run one tick."""
        self.world.process()
        return self.world.take_events()

    def fork(self) -> Session:
        """The same game, to go on with separately."""
        return Session(self.world.fork(), self._facts)

    def hash(self) -> str:
        return digest(self._facts(self.world))
