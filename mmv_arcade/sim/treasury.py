"""The player's money. It is held in 240ths, so that a day's amount is a whole number each tick."""

from collections.abc import Iterator
from dataclasses import dataclass

from mmv_arcade.engine.bins import Bin, BinTable, Resource
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.feature import Feature, Record
from mmv_arcade.engine.fields import Parts, SignedParts
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_, Dollars
from mmv_arcade.sim.level import Level

MONEY = Resource("money", TICKS_PER_DAY, overdraws=True)


@dataclass(frozen=True)
class Treasury:
    money: Bin
    donated: Bin


def money(world: World) -> int:
    return world.resource(BinTable).units(world.resource(Treasury).money)


def donated(world: World) -> int:
    return world.resource(BinTable).units(world.resource(Treasury).donated)


def can_afford(world: World, price: int) -> bool:
    """Whether the player can pay a price. A price of 0 is affordable even in debt."""
    return price == 0 or price <= money(world)


def pay(world: World, price: int, receive: dict[Bin, int] | None = None) -> None:
    """Pay whole dollars, in one transaction with the parts that they buy."""
    world.resource(BinTable).transact(
        {world.resource(Treasury).money: -price * MONEY.scale, **(receive or {})}
    )


def check_price(world: World, price: int) -> int | Refusal:
    if can_afford(world, price):
        return price
    return Refusal(
        "money", N_("Not enough money: you need {amount} more.", amount=Dollars(price - money(world))), price
    )


@dataclass
class _SavedTreasury:
    money: SignedParts
    donated: Parts


def _create(world: World, level: Level) -> None:
    table = world.resource(BinTable)
    world.set_resources(Treasury(money=table.open(MONEY, level.money), donated=table.open(MONEY)))


def _parts(world: World) -> list[int]:
    table, treasury = world.resource(BinTable), world.resource(Treasury)
    return [table.parts(treasury.money), table.parts(treasury.donated)]


def _load(world: World, records: Iterator[_SavedTreasury]) -> None:
    treasury = world.resource(Treasury)
    for saved in records:
        world.resource(BinTable).restore([treasury.money, treasury.donated], [saved.money, saved.donated])


TREASURY = Feature(
    create=_create,
    measures={"money": money, "donated": donated},
    records={
        "treasury": Record(_SavedTreasury, lambda world: [_SavedTreasury(*_parts(world))], _load, (Treasury,))
    },
    hash_state=lambda world: {"money": _parts(world)},
    report=lambda world: {"money": money(world), "donated": donated(world)},
)
