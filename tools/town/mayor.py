"""The planner's view of a game, and its way of giving orders."""

import numpy as np

from mmv_arcade.engine.orders import Order, Refusal
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.complaints import all_complaints
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.rule_context import RuleContext, global_amount
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.grid.loans import Borrow, credit_left
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.town.grid_host import GridHost
from mmv_arcade.sim.treasury import money


class Mayor:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.grid = self.layers.grid
        self.y, self.x = np.divmod(np.arange(self.grid.size), self.grid.width)
        self.complaints: dict[str, Ints] = {}

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def layers(self) -> Layers:
        return self.world.resource(Layers)

    @property
    def rules(self) -> Rules:
        return self.world.resource(Rules)

    @property
    def rank(self) -> int:
        return self.world.resource(Rank).best

    @property
    def cash(self) -> int:
        return money(self.world)

    def listen(self) -> None:
        """Read the alerts, as a player would."""
        self.complaints = {
            one.rule.name: one.cells for one in all_complaints(RuleContext(self.world, GridHost()))
        }

    def complaining(self, name: str) -> Ints:
        return self.complaints.get(name.casefold(), np.zeros(0, dtype=np.int64))

    def figure(self, name: str) -> int:
        return global_amount(self.world, name.casefold())

    def cells_of(self, *families: str) -> Ints:
        units = self.world.resource(UnitTable)
        return np.concatenate([units.cells[units.of_family(name.casefold())] for name in families])

    def mask_of(self, cells: Ints) -> Mask:
        mask = np.zeros(self.grid.size, dtype=bool)
        mask[cells] = True
        return mask

    def distance(self, cell: int) -> Ints:
        """By cell, the steps to this one."""
        steps: Ints = abs(self.x - self.x[cell]) + abs(self.y - self.y[cell])
        return steps

    def is_on_sale(self, kind: str) -> bool:
        return self.rules.kind(kind).buildable and self.rules.kind(kind).rank <= self.rank

    def can_pay(self, price: int, on_credit: bool = True) -> bool:
        """A third of the credit is kept for running costs."""
        return price <= self.cash + on_credit * credit_left(self.world) * 2 // 3

    def order(self, order: Order, on_credit: bool = True) -> bool:
        verdict = self.session.check(order)
        if (
            isinstance(verdict, Refusal)
            and verdict.reason == "money"
            and self.can_pay(verdict.price, on_credit)
        ):
            self.session.execute(Borrow(verdict.price - self.cash))
        return not isinstance(self.session.execute(order), Refusal)
