"""Buying fuel for one plant."""

from functools import partial

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.components import Plant, building_at
from mmv_arcade.sim.buildings.orders import AutoBuy, BuyFuel
from mmv_arcade.sim.economy.bulk_orders import STOCK_DAYS, auto_buy_all, buy_days
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.economy.market import Market, fuel_price
from mmv_arcade.sim.treasury import money
from mmv_arcade.ui.common import facts, wording
from mmv_arcade.ui.common.facts import Facts
from mmv_arcade.ui.power.state import Desk
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.controls import bare_button, button, rule, switch
from mmv_arcade.ui.toolkit.layout import Box, Column

FUELS_SHOWN = 2


def fuel_popup(pen: Pen, column: Column, desk: Desk, tile: Tile) -> None:
    world = desk.game.world
    plant = building_at(world, tile)
    assert isinstance(plant, Plant)

    def back() -> None:
        desk.popup = "figures"

    def more() -> None:
        desk.first_fuel = first + FUELS_SHOWN

    row, fuels = column.row(28, 4), plant.kind.fuels
    first = desk.first_fuel if desk.first_fuel < len(fuels) else 0
    bare_button(pen, (row.x + 8, row.centre[1]), "Back", "back", back)
    left = f"{wording.fuel_left(world, plant)} of fuel left" if plant.burn else "Fuel"
    pen.text(left, row.x + 28, row.centre[1], 16, within=row.w - 90)
    if len(fuels) > FUELS_SHOWN:
        button(pen, Box(row.right - 56, row.y, 56, 28), "More", more, theme.ORANGE, size=theme.SMALL)
    for fuel in fuels[first : first + FUELS_SHOWN]:
        _fuel(pen, column.row(78, 8), desk, plant, fuel)

    auto = plant.generator.auto_buy
    action = partial(desk.order, [AutoBuy(tile, not auto)], f"turning auto-buy {'off' if auto else 'on'}")
    switch(
        pen,
        column.row(30, 2),
        "Auto-buy",
        auto,
        action,
        "When it runs out, it buys a day of its cheapest fuel.",
    )
    if others := desk.finding("auto-buy", lambda grid: auto_buy_all(grid, auto), about=auto):
        label = f"Turn it {'on' if auto else 'off'} at {wording.count(len(others), 'other plant')} too"
        action = partial(desk.order, others, "changing auto-buy at all plants")
        button(pen, column.row(32, 2), "Auto-buy at all plants", action, label=label, size=theme.SMALL)
    rule(pen, column)
    Facts(pen, column, 22).add(facts.MONEY, "Your money", wording.dollars(money(world)))


def _fuel(pen: Pen, box: Box, desk: Desk, plant: Plant, fuel: str) -> None:
    world, price = desk.game.world, fuel_price(desk.game.world, fuel)
    pen.box(box, theme.WELL, 10)
    row, demand = Box(box.x + 10, box.y + 5, box.w - 20, 26), world.the(Market).demand
    held = f"{wording.fuel_name(fuel)}: {wording.number(stock(world, plant, fuel) * 10 // TICKS_PER_DAY / 10)} held"
    width = pen.text(
        f"{wording.dollars(price)} a unit",
        row.right,
        row.centre[1],
        tint=theme.FAINT,
        align="right",
        within=110,
    )
    pen.text(held, row.x, row.centre[1], within=row.w - width - 8)
    tip = f"{wording.dollars(price - demand)}, plus $1 for each unit burned yesterday: {demand:,}."
    pen.spot(row, f"Price of {fuel}", tip=tip)

    days = buy_days(world, plant, fuel)
    name = "Fill the tank" if days.units < STOCK_DAYS * plant.burn else f"Buy {STOCK_DAYS} days"
    offers = ("Buy 1 unit", BuyFuel(plant.at, fuel)), (name, days)
    for cell, (label, order) in zip(Box(row.x, row.bottom + 3, row.w, 36).columns(2, 8), offers, strict=True):
        verdict, action = order.check(world), partial(desk.order, [order], f"buying {fuel}")
        refused = isinstance(verdict, Refusal)
        tip = f"{wording.count(order.units, 'unit')} for {wording.dollars(order.units * price)}"
        tip = verdict.words if isinstance(verdict, Refusal) else tip
        button(pen, cell, label, action, theme.BLUE, size=theme.BODY, tip=tip, dim=refused)
