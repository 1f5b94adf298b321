"""Asks the bot for its next move, and describes the answer."""

from collections.abc import Sequence
from typing import Protocol

from mmv_arcade.bots import power as bot
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.runtime.background_job import BackgroundJob, Progress
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.economy.fuel import AutoBuy, BuyFuel
from mmv_arcade.sim.economy.research import Research
from mmv_arcade.sim.rules import Rules
from mmv_arcade.ui.common import wording


class ShownHint(Protocol):
    """The bot's next move, for the game as it was when the player asked."""

    revision: int
    shown: bool

    @property
    def orders(self) -> Sequence[Order]: ...

    @property
    def tile(self) -> Tile | None: ...

    def is_done(self) -> bool: ...

    def cancel(self) -> None: ...

    def describe(self, session: Session) -> str: ...


class HintRequest:
    """A hint for a classic game, which is computed in the background."""

    def __init__(self, session: Session, revision: int) -> None:
        self.revision, self._asked_at = revision, session.tick
        self.shown = False
        self.job = BackgroundJob(_hint, session)

    @property
    def order(self) -> Order | None:
        return self.job.result.order if self.job.result else None

    @property
    def orders(self) -> Sequence[Order]:
        return [self.order] if self.order else []

    def is_done(self) -> bool:
        return self.job.is_done()

    def cancel(self) -> None:
        self.job.cancel()

    @property
    def tile(self) -> Tile | None:
        return getattr(self.order, "at", None)

    def describe(self, session: Session) -> str:
        hint = self.job.result
        if not self.job.is_done():
            return "The bot is thinking…"
        if hint is None:
            return "The bot sees no way on from here."
        if hint.order is None:
            return "Build nothing more. Let the clock run to the goal."
        move, wait = describe_order(session.world, hint.order), self._asked_at + hint.wait - session.tick
        if wait > 0 and not isinstance(hint.order.check(session.world), int):
            return f"Wait about {wording.days(wait + 23)}, then {move}."
        return f"{move[0].upper()}{move[1:]}."


def _hint(session: Session, progress: Progress) -> bot.Hint | None:
    return bot.hint(session)


def describe_order(world: World, order: Order) -> str:
    rules, tile = world.resource(Rules), getattr(order, "at", None)
    building = building_at(world, tile) if tile else None
    marked = f"the marked {wording.title(building.kind)}" if building else ""
    match order:
        case Build():
            return f"build a tier {order.tier} {wording.title(rules.kind(order.kind))} on the marked tile"
        case Upgrade():
            return f"upgrade {marked}"
        case Scrap():
            return f"scrap {marked}"
        case Switch():
            return f"switch {marked} {'on' if order.on else 'off'}"
        case AutoBuy():
            return f"turn auto-buy {'on' if order.on else 'off'} at {marked}"
        case BuyFuel():
            return f"buy {order.units:,} {wording.fuel_name(order.fuel).lower()} for {marked}"
        case Research():
            return f"research {rules.techs[order.tech].name.lower()}"
        case Donate():
            return f"donate {wording.dollars(order.amount)}"
    raise ValueError(order)
