"""An order in a few words, for the viewer's list."""

from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.orders import order_data
from mmv_arcade.i18n import N_, NP_, Dollars, _, percent
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.economy.fuel import BuyFuel
from mmv_arcade.sim.grid.components import Priority
from mmv_arcade.sim.grid.orders import Connect
from mmv_arcade.sim.rules import Rules
from mmv_arcade.ui.common import wording

# By verb, and by whether it switches on. The placeholders are the order's keys.
ORDERS = {
    ("upgrade", None): N_("Upgrade at {at}"),
    ("scrap", None): N_("Scrap at {at}"),
    ("switch", True): N_("Switch at {at} on"),
    ("switch", False): N_("Switch at {at} off"),
    ("auto_buy", True): N_("Auto buy at {at} on"),
    ("auto_buy", False): N_("Auto buy at {at} off"),
    ("research", None): N_("Research {tech}"),
    ("donate", None): NP_("order", "Donate {amount}"),
    ("borrow", None): N_("Borrow {amount}"),
    ("repay", None): N_("Repay {amount}"),
    ("accept_contract", None): N_("Accept contract"),
    ("choose_perk", None): N_("Choose a perk"),
    ("disconnect", None): N_("Disconnect from {from} to {to}"),
    ("set_store", None): N_("Store at {at}: charge below {charge_below}, release above {release_above}"),
    ("set_priority", None): N_("Priority at {at}: {priority}"),
    ("keep_warm", None): N_("Keep warm at {at}: {percent}"),
}


def describe_order(order: Order, rules: Rules) -> str:
    if isinstance(order, Build):
        return _(
            "{kind}, tier {tier}, at {tile}",
            kind=_(rules.kind(order.kind).name),
            tier=order.tier,
            tile=_tile(order.at),
        )
    if isinstance(order, Connect):
        return _("Line from {start} to {end}", start=_tile(order.start), end=_tile(order.end))
    if isinstance(order, BuyFuel):
        return _(
            "Buy {units} {fuel} at {tile}",
            units=order.units,
            fuel=wording.fuel_name(order.fuel).lower(),
            tile=_tile(order.at),
        )
    values = {key: _shown(key, value, rules) for key, value in order_data(order).items()}
    text = ORDERS.get((order.verb, getattr(order, "on", None)))
    if text and None not in values.values():
        return _(text, **values)
    return _("Store at {at} sets its own prices", **values) if order.verb == "set_store" else order.verb


def _tile(tile: Tile) -> str:
    return f"{tile.x},{tile.y}"


def _shown(key: str, value: object, rules: Rules) -> object:
    if isinstance(value, Tile):
        return _tile(value)
    if key == "percent" and isinstance(value, int):
        return percent(value)
    if key == "tech" and isinstance(value, str):
        return _(rules.techs[value].name)
    if key == "priority" and isinstance(value, str):
        return wording.PRIORITIES[Priority(value)]
    return Dollars(value) if key == "amount" and isinstance(value, int) else value
