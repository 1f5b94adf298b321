"""What an order would do, found by doing it in a twin of the game."""

from typing import NamedTuple

from mmv_arcade.core.clock import TICKS_PER_DAY
from mmv_arcade.core.grid import Tile
from mmv_arcade.core.orders import Refusal
from mmv_arcade.core.world import World
from mmv_arcade.game.session import Session
from mmv_arcade.glassbox.bins import BinTable
from mmv_arcade.power.accounts import net_income
from mmv_arcade.power.buildings import Plant, building_at, consumers
from mmv_arcade.power.fuel import stock
from mmv_arcade.power.market import cheapest_fuel
from mmv_arcade.power.orders import Build, Scrap, Upgrade
from mmv_arcade.power.routing import Link
from mmv_arcade.power.supply import Supply


class Preview(NamedTuple):
    formed: list[Link]  # new, or carrying another amount
    lit: list[Tile]
    darkened: list[Tile]
    net_change: int  # dollars a day
    once_fuelled: bool  # the plant would have no fuel, so all this supposes that it is given some
    after: World


def outlook(session: Session) -> World:
    """The world as the next tick will leave it."""
    twin = session.fork()
    twin.step()
    return twin.world


def preview(session: Session, order: Build | Upgrade | Scrap) -> Preview | Refusal:
    if isinstance(verdict := order.check(session.world), Refusal):
        return verdict
    twin = session.fork()
    twin.obey(order)
    once_fuelled = _lend_fuel(twin.world, order.at)
    twin.step()

    before, after = outlook(session), twin.world
    old_links = set(before.the(Supply).links)
    was_lit, is_lit = _lit(before), _lit(after)
    return Preview(
        formed=[link for link in after.the(Supply).links if link not in old_links],
        lit=sorted(is_lit - was_lit),
        darkened=sorted(was_lit - is_lit),
        net_change=net_income(after) - net_income(before),
        once_fuelled=once_fuelled,
        after=after,
    )


def _lend_fuel(world: World, tile: Tile) -> bool:
    plant = building_at(world, tile)
    if not isinstance(plant, Plant) or not plant.generator.on or stock(world, plant) >= plant.burn:
        return False
    return world.the(BinTable).transact(
        {plant.stocks.named[cheapest_fuel(world, plant.kind)]: plant.burn * TICKS_PER_DAY}
    )


def _lit(world: World) -> set[Tile]:
    return {city.at for city in consumers(world) if city.consumer.powered}
