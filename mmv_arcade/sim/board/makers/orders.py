"""The orders that only Makers has. Each answers the one open question."""

from dataclasses import dataclass
from typing import ClassVar

from mmv_arcade.engine.fields import Parts
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.board.events import Offered, Passed, emit
from mmv_arcade.sim.board.makers import alliances, auctions, facilities
from mmv_arcade.sim.board.makers.draft import ask, end_turn
from mmv_arcade.sim.board.rules import SeatNumber
from mmv_arcade.sim.board.turns import MAKERS_PHASES, Phase, Turn, check_asked


@dataclass(frozen=True)
class Bid:
    """Bid for the repair of a broken task."""

    verb: ClassVar[str] = "bid"
    seat: SeatNumber
    amount: Parts

    def check(self, world: World) -> int | Refusal:
        if refusal := check_asked(world, self.seat, Phase.BID):
            return refusal
        if self.amount not in auctions.bids_for(world, self.seat):
            return Refusal("not_offered", N_("You cannot bid that amount."))
        return self.amount

    def apply(self, world: World) -> None:
        auctions.bid(world, self.seat, self.amount)


@dataclass(frozen=True)
class Mend:
    """Mend a worn facility, whoever owns it."""

    verb: ClassVar[str] = "mend"
    seat: SeatNumber

    def check(self, world: World) -> int | Refusal:
        return check_asked(world, self.seat, Phase.MEND) or facilities.movers_site(world).facility.cost

    def apply(self, world: World) -> None:
        facilities.mend(world)


@dataclass(frozen=True)
class Share:
    """Pay half of another's mend, and so keep the facility."""

    verb: ClassVar[str] = "share"
    seat: SeatNumber

    def check(self, world: World) -> int | Refusal:
        return check_asked(world, self.seat, Phase.SHARE) or facilities.movers_site(world).share

    def apply(self, world: World) -> None:
        facilities.share(world, self.seat)


@dataclass(frozen=True)
class UpgradeFacility:
    """Add a level to one's own facility, or an ally's."""

    verb: ClassVar[str] = "upgrade"
    seat: SeatNumber

    def check(self, world: World) -> int | Refusal:
        return check_asked(world, self.seat, Phase.UPGRADE) or facilities.movers_site(world).facility.cost

    def apply(self, world: World) -> None:
        facilities.upgrade(world)


@dataclass(frozen=True)
class Offer:
    """Offer an alliance."""

    verb: ClassVar[str] = "offer"
    seat: SeatNumber
    to: SeatNumber

    def check(self, world: World) -> int | Refusal:
        if refusal := check_asked(world, self.seat, Phase.OFFER):
            return refusal
        if self.to not in alliances.possible_allies(world, self.seat):
            return Refusal("not_offered", N_("That seat is not free to ally with you."))
        return 0

    def apply(self, world: World) -> None:
        emit(world, Offered(self.seat, self.to))
        ask(world, self.to, Phase.ACCEPT)


@dataclass(frozen=True)
class AcceptAlliance:
    """Accept an alliance."""

    verb: ClassVar[str] = "accept"
    seat: SeatNumber

    def check(self, world: World) -> int | Refusal:
        return check_asked(world, self.seat, Phase.ACCEPT) or 0

    def apply(self, world: World) -> None:
        alliances.accept(world, self.seat)


@dataclass(frozen=True)
class Pass:
    """Say no to any of the above."""

    verb: ClassVar[str] = "pass"
    seat: SeatNumber

    def check(self, world: World) -> int | Refusal:
        return check_asked(world, self.seat, *MAKERS_PHASES) or 0

    def apply(self, world: World) -> None:
        emit(world, Passed(self.seat))
        match world.resource(Turn).phase:
            case Phase.BID:
                auctions.pass_on(world, self.seat)
            case Phase.SHARE:
                facilities.take_over(world)
            case _:
                end_turn(world)


Answer = Bid | Mend | Share | UpgradeFacility | Offer | AcceptAlliance | Pass


def offered(world: World) -> list[Answer]:
    """Those of these orders that are valid now. The cheapest yes comes first, and passing last."""
    turn = world.resource(Turn)
    seat = turn.seat
    match turn.phase:
        case Phase.BID:
            return [*(Bid(seat, amount) for amount in auctions.bids_for(world, seat)), Pass(seat)]
        case Phase.MEND:
            return [Mend(seat), Pass(seat)]
        case Phase.SHARE:
            return [Share(seat), Pass(seat)]
        case Phase.UPGRADE:
            return [UpgradeFacility(seat), Pass(seat)]
        case Phase.OFFER:
            return [*(Offer(seat, other) for other in alliances.possible_allies(world, seat)), Pass(seat)]
        case Phase.ACCEPT:
            return [AcceptAlliance(seat), Pass(seat)]
    return []
