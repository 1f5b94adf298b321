"""The four players' funds. Money and points are kept in bins, and never fall below 0."""

from dataclasses import dataclass
from typing import NamedTuple

from mmv_arcade.engine.bins import Bin, Bins, BinTable, Resource
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.events import Paid, Scored, emit

MONEY, POINTS = Resource("money"), Resource("points")


@dataclass
class Pawn:
    seat: int
    stop: int = 0
    ally: int | None = None
    turns_to_miss: int = 0


class Fund(NamedTuple):
    pawn: Pawn
    money_bin: Bin
    points_bin: Bin
    table: BinTable

    @property
    def money(self) -> int:
        return self.table.parts(self.money_bin)

    @property
    def points(self) -> int:
        return self.table.parts(self.points_bin)


def open_fund(world: World, seat: int, money: int) -> None:
    table = world.resource(BinTable)
    world.spawn(Pawn(seat), Bins({MONEY.name: table.open(MONEY, money), POINTS.name: table.open(POINTS)}))


def funds(world: World) -> dict[int, Fund]:
    """Each seat's fund."""
    return world.cached(_funds)


def pay(world: World, payer: int | None, payee: int | None, amount: int) -> None:
    """Transfer money, where None is the bank. A player who has less pays all that they have."""
    by_seat = funds(world)
    if amount := min(amount, by_seat[payer].money) if payer else amount:
        changes = ((payer, -amount), (payee, amount))
        world.resource(BinTable).transact(
            {by_seat[seat].money_bin: change for seat, change in changes if seat}
        )
        emit(world, Paid(payer, payee, amount))


def gain(world: World, seat: int, *, money: int = 0, points: int = 0) -> None:
    """Give a seat money or points from the bank; negative amounts take them."""
    if money > 0:
        pay(world, None, seat, money)
    elif money:
        pay(world, seat, None, -money)
    fund = funds(world)[seat]
    if points and (points := max(points, -fund.points)):
        fund.table.transact({fund.points_bin: points})
        emit(world, Scored(seat, points))


def _funds(world: World) -> dict[int, Fund]:
    found = {}
    for entity, pawn in world.components(Pawn).items():
        bins = world.get(entity, Bins).named
        found[pawn.seat] = Fund(pawn, bins[MONEY.name], bins[POINTS.name], world.resource(BinTable))
    return found
