"""An order in a few words, for the viewer's list."""

from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.orders import order_data
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.economy.fuel import BuyFuel
from mmv_arcade.sim.grid.loans import Borrow, Repay
from mmv_arcade.sim.grid.orders import Connect
from mmv_arcade.sim.rules import Rules
from mmv_arcade.ui.common import wording


def describe_order(order: Order, rules: Rules) -> str:
    if isinstance(order, Build):
        return f"{rules.kind(order.kind).name}, tier {order.tier}, at {_tile(order.at)}"
    if isinstance(order, Connect):
        return f"Line from {_tile(order.start)} to {_tile(order.end)}"
    if isinstance(order, BuyFuel):
        return f"Buy {order.units:,} {wording.fuel_name(order.fuel).lower()} at {_tile(order.at)}"
    if isinstance(order, Donate | Borrow | Repay):
        return f"{order.verb.capitalize()} {wording.dollars(order.amount)}"
    words = (_field(key, value) for key, value in order_data(order).items() if value is not None)
    return " ".join(words).replace("_", " ").capitalize()


def _tile(tile: Tile) -> str:
    return f"{tile.x},{tile.y}"


def _field(key: str, value: object) -> str:
    if isinstance(value, Tile):
        return f"{key} {_tile(value)}"
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else f"{key} {value:,}"
