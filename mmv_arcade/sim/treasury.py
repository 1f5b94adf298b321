"""The player's money. It is held in 240ths, so that a day's amount is a whole number each tick."""

from dataclasses import dataclass

from mmv_arcade.engine.bins import Bin, BinTable, Resource
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.world import World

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
    """What is free can be had in debt too."""
    return price == 0 or price <= money(world)


def pay(world: World, price: int, receive: dict[Bin, int] | None = None) -> None:
    """Pay whole dollars, in one transaction with the parts that they buy."""
    world.resource(BinTable).transact(
        {world.resource(Treasury).money: -price * MONEY.scale, **(receive or {})}
    )
