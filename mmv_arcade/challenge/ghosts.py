"""A rival's buildings and lines, as they stood at a tick of its run."""

from collections.abc import Sequence
from dataclasses import replace

from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.session import StampedOrder
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Build, Scrap, Upgrade
from mmv_arcade.sim.grid.orders import Connect, Disconnect


class RivalGhost:
    """What a rival has built. It follows a verified run's orders, so it needs no second simulation."""

    def __init__(self, orders: Sequence[StampedOrder]) -> None:
        self.buildings: dict[Tile, Build] = {}
        self.lines: dict[frozenset[Tile], Connect] = {}
        self.newest: Tile | None = None  # the last building that was built, if it still stands
        self._orders, self._next = orders, 0

    def advance_to(self, tick: int) -> bool:
        """Apply the orders up to and including this tick's. Returns whether there were any."""
        first = self._next
        while self._next < len(self._orders) and self._orders[self._next].tick <= tick:
            self._apply(self._orders[self._next].order)
            self._next += 1
        return self._next > first

    def _apply(self, order: Order) -> None:
        if isinstance(order, Build):
            self.buildings[order.at], self.newest = order, order.at
        elif isinstance(order, Upgrade) and (built := self.buildings.get(order.at)):
            self.buildings[order.at] = replace(built, tier=built.tier + 1)
        elif isinstance(order, Scrap):
            self.buildings.pop(order.at, None)
            self.lines = {ends: line for ends, line in self.lines.items() if order.at not in ends}
            self.newest = None if self.newest == order.at else self.newest
        elif isinstance(order, Connect):
            self.lines[frozenset((order.start, order.end))] = order
        elif isinstance(order, Disconnect):
            self.lines.pop(frozenset((order.start, order.end)), None)
