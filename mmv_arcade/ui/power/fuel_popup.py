"""The popup page for buying one plant's fuel."""

from functools import partial

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.economy.bulk_orders import STOCK_DAYS, auto_buy_all, buy_days
from mmv_arcade.sim.economy.fuel import AutoBuy, BuyFuel, FuelUser, stock
from mmv_arcade.sim.economy.market import Market, fuel_price
from mmv_arcade.sim.treasury import money
from mmv_arcade.ui.common import stats, wording
from mmv_arcade.ui.common.stats import StatRows
from mmv_arcade.ui.game.state import GameUiState
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button, icon_button, separator, switch
from mmv_arcade.ui.toolkit.layout import Box, Column

FUELS_SHOWN = 2


def fuel_popup(ui: UiContext, column: Column, state: GameUiState, tile: Tile) -> None:
    world = state.game.world
    plant = building_at(world, tile, FuelUser)
    assert plant

    def back() -> None:
        state.popup = "figures"

    def more() -> None:
        state.first_fuel = first + FUELS_SHOWN

    row, fuels = column.row(28, 4), plant.burner.fuels
    first = state.first_fuel if state.first_fuel < len(fuels) else 0
    icon_button(ui, (row.x + 8, row.centre[1]), "back", "Back", "back", back)
    left = f"{wording.fuel_left(world, plant)} of fuel left" if plant.burn else "Fuel"
    ui.text(left, row.x + 28, row.centre[1], 16, max_width=row.w - 90)
    if len(fuels) > FUELS_SHOWN:
        button(ui, Box(row.right - 56, row.y, 56, 28), "more", "More", more, theme.ORANGE, size=theme.SMALL)
    for fuel in fuels[first : first + FUELS_SHOWN]:
        _fuel(ui, column.row(78, 8), state, plant, fuel)

    auto = plant.burner.auto_buy
    buys = "what it burns" if state.game.level.rules.live_grid else "a day of its cheapest fuel"
    action = partial(state.order, [AutoBuy(tile, not auto)], f"turning auto-buy {'off' if auto else 'on'}")
    switch(
        ui,
        column.row(30, 2),
        "auto_buy",
        "Auto-buy",
        auto,
        action,
        f"When it runs out, it buys {buys}.",
    )
    if others := state.cached("auto-buy", lambda world: auto_buy_all(world, auto), about=auto):
        label = f"Turn it {'on' if auto else 'off'} at {wording.count(len(others), 'other plant')} too"
        action = partial(state.order, others, "changing auto-buy at all plants")
        button(
            ui,
            column.row(32, 2),
            "auto_buy_all",
            "Auto-buy at all plants",
            action,
            label=label,
            size=theme.SMALL,
        )
    separator(ui, column)
    StatRows(ui, column, 22).add(stats.MONEY, "Your money", wording.dollars(money(world)))


def _fuel(ui: UiContext, box: Box, state: GameUiState, plant: FuelUser, fuel: str) -> None:
    world, price = state.game.world, fuel_price(state.game.world, fuel)
    ui.box(box, theme.WELL, 10)
    row, demand = Box(box.x + 10, box.y + 5, box.w - 20, 26), world.resource(Market).demand
    units = stock(world, plant, fuel) * 10 // TICKS_PER_DAY / 10
    held = f"{wording.fuel_name(fuel)}: {wording.number(units)} held"
    width = ui.text(
        f"{wording.dollars(price)} a unit",
        row.right,
        row.centre[1],
        tint=theme.FAINT,
        align="right",
        max_width=110,
    )
    ui.text(held, row.x, row.centre[1], max_width=row.w - width - 8)
    tip = f"{wording.dollars(price - demand)}, plus $1 for each unit burned yesterday: {demand:,}."
    ui.hit_region(row, f"price_of.{fuel}", f"Price of {fuel}", tip=tip)

    days = buy_days(world, plant, fuel)
    fills = days.units < STOCK_DAYS * plant.burn
    more = ("buy_fuel.tank", "Fill the tank") if fills else ("buy_fuel.days", f"Buy {STOCK_DAYS} days")
    offers = ("buy_fuel.unit", "Buy 1 unit", BuyFuel(plant.at, fuel)), (*more, days)
    cells = Box(row.x, row.bottom + 3, row.w, 36).columns(2, 8)
    for cell, (id, label, order) in zip(cells, offers, strict=True):
        verdict, action = order.check(world), partial(state.order, [order], f"buying {fuel}")
        refused = isinstance(verdict, Refusal)
        tip = f"{wording.count(order.units, 'unit')} for {wording.dollars(order.units * price)}"
        tip = verdict.message if isinstance(verdict, Refusal) else tip
        button(ui, cell, id, label, action, theme.BLUE, size=theme.BODY, tip=tip, dim=refused)
