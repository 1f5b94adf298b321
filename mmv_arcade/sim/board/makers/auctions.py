"""Open, once-around auctions for the repair of a broken task. The mover bids last, and need only match."""

from dataclasses import dataclass

from mmv_arcade.engine.fields import Parts
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.events import BidMade, emit
from mmv_arcade.sim.board.funds import funds
from mmv_arcade.sim.board.makers.draft import ask, end_turn, mover
from mmv_arcade.sim.board.makers.facilities import movers_site, repair
from mmv_arcade.sim.board.makers.numbers import BID_CHOICES, BID_STEP
from mmv_arcade.sim.board.rules import SeatNumber
from mmv_arcade.sim.board.turns import Phase


@dataclass
class Auction:
    bidder: SeatNumber | None = None  # who has bid the most so far
    amount: Parts = 0


def bids_for(world: World, seat: int) -> list[int]:
    """The amounts that a seat may bid now, the least first."""
    auction, last = world.resource(Auction), seat == mover(world)
    least = auction.amount + BID_STEP * (not last) if auction.bidder else movers_site(world).facility.cost
    amounts = (least + BID_STEP * step for step in range(1 if last else BID_CHOICES))
    return [amount for amount in amounts if amount <= funds(world)[seat].money]


def open_auction(world: World) -> None:
    _ask_from(world, _left_of(world, mover(world)))


def bid(world: World, seat: int, amount: int) -> None:
    auction = world.resource(Auction)
    auction.bidder, auction.amount = seat, amount
    emit(world, BidMade(seat, amount))
    pass_on(world, seat)


def pass_on(world: World, seat: int) -> None:
    """Ask the next player who can bid or, after the mover, close the auction."""
    if seat != mover(world):
        _ask_from(world, _left_of(world, seat))
        return
    auction = world.resource(Auction)
    if auction.bidder:
        repair(world, auction.bidder, auction.amount)
    auction.bidder, auction.amount = None, 0
    end_turn(world)


def _ask_from(world: World, seat: int) -> None:
    if bids_for(world, seat):
        ask(world, seat, Phase.BID)
    else:
        pass_on(world, seat)


def _left_of(world: World, seat: int) -> int:
    return seat % len(funds(world)) + 1
