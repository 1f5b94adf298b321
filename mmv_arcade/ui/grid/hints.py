"""The grid bot's next move, in words. It takes a fraction of a second, so it needs no other process."""

from collections.abc import Sequence
from contextlib import suppress

from mmv_arcade.bots.grid import Proposal, next_plan
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.grid.lines import line_between
from mmv_arcade.sim.grid.loans import Borrow, Repay
from mmv_arcade.sim.grid.orders import Connect, KeepWarm
from mmv_arcade.sim.grid.perks import PERKS, ChoosePerk
from mmv_arcade.sim.grid.towns import AcceptContract
from mmv_arcade.sim.rules import Rules
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.game.hints import describe_order
from mmv_arcade.ui.grid.wording import name_at


class GridHint:
    def __init__(self, session: Session, revision: int) -> None:
        self.revision, self.shown = revision, False
        plan: Proposal | None = None
        with suppress(OverflowError):
            plan = next_plan(session.world)
        self.orders: Sequence[Order] = plan.orders if plan else ()
        places = (getattr(order, name, None) for order in self.orders for name in ("at", "start"))
        self.tile: Tile | None = next(filter(None, places), None)
        self._text = "Nothing is worth buying now. Let the clock run."
        if plan:
            builds = any(isinstance(order, Build) for order in plan.orders)
            moves = ", and ".join(
                _describe(session.world, o) for o in plan.orders if not (builds and isinstance(o, Connect))
            )
            self._text = f"{moves[0].upper()}{moves[1:]}. {plan.why}"

    def is_done(self) -> bool:
        return True

    def cancel(self) -> None:
        """There is nothing running to stop."""

    def describe(self, session: Session) -> str:
        return self._text


def _describe(world: World, order: Order) -> str:
    match order:
        case Connect():
            kind = world.resource(Rules).lines[order.kind].name.lower()
            ends = f"from {name_at(world, order.start)} to {name_at(world, order.end)}"
            return (
                f"make the line {ends} a {kind} line"
                if line_between(world, order.start, order.end)
                else f"build a {kind} line {ends}"
            )
        case Borrow() | Repay():
            return f"{order.verb} {wording.dollars(order.amount)}"
        case KeepWarm():
            return f"keep the marked plant warm at {order.percent}%"
        case ChoosePerk():
            return f'take the perk "{PERKS[order.perk].name}"'
        case AcceptContract():
            return "accept the contract"
    return describe_order(world, order)
