"""The grid bot's next move, in words. It takes a fraction of a second, so it needs no other process."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from mmv_arcade.bots.grid import Proposal, next_plan
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import _, percent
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
        self._why = plan.why if plan else ""

    def is_done(self) -> bool:
        return True

    def cancel(self) -> None:
        """There is nothing running to stop."""

    def describe(self, session: Session) -> str:
        if not self.orders:
            return _("Nothing is worth buying now. Let the clock run.")
        builds = any(isinstance(order, Build) for order in self.orders)
        moves = (_describe(session.world, o) for o in self.orders if not (builds and isinstance(o, Connect)))
        joined = reduce(lambda move, then: _("{move}, and {next_move}", move=move, next_move=then), moves)
        return wording.sentences(wording.as_sentence(joined), _(self._why))


def _describe(world: World, order: Order) -> str:
    match order:
        case Connect():
            kind = _(world.resource(Rules).lines[order.kind].name.lower())
            start, end = name_at(world, order.start), name_at(world, order.end)
            if line_between(world, order.start, order.end):
                return _("make the line from {start} to {end} a {kind} line", start=start, end=end, kind=kind)
            return _("build a {kind} line from {start} to {end}", kind=kind, start=start, end=end)
        case Borrow():
            return _("borrow {amount}", amount=wording.dollars(order.amount))
        case Repay():
            return _("repay {amount}", amount=wording.dollars(order.amount))
        case KeepWarm():
            return _("keep the marked plant warm at {percent}", percent=percent(order.percent))
        case ChoosePerk():
            return _('take the perk "{perk}"', perk=PERKS[order.perk].name)
        case AcceptContract():
            return _("accept the contract")
    return describe_order(world, order)
