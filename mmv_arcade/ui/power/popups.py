"""The popup of a city or plant. Its position is fixed, so its buttons never move under the pointer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Building, BuildingIndex
from mmv_arcade.sim.buildings.orders import Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.bulk_orders import STOCK_DAYS
from mmv_arcade.sim.economy.fuel import FuelUser, stock
from mmv_arcade.sim.economy.research import CARBON_CAPTURE, effect
from mmv_arcade.sim.grid.components import Rating
from mmv_arcade.sim.grid.plans import refund
from mmv_arcade.sim.routing.components import City, Plant, PowerUser, rated_output
from mmv_arcade.sim.town.units import Unit
from mmv_arcade.ui.common import stats, wording
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.common.stats import StatRows
from mmv_arcade.ui.game.layout import POPUP
from mmv_arcade.ui.game.state import GameUiState, PopupPage
from mmv_arcade.ui.power.fuel_popup import fuel_popup
from mmv_arcade.ui.power.preview_panel import outcome
from mmv_arcade.ui.power.shop_buildings import working_hours
from mmv_arcade.ui.power.supply_details import where_power_comes_from, where_power_goes
from mmv_arcade.ui.render.building_sprites import building_view
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import bar, button, icon_button, separator, switch
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.town.inspector import inspector
from mmv_arcade.ui.town.popups import tile_popup, unit_popup, vehicle_popup

Section = tuple[type[Building], Callable[[UiContext, Column, Any, Any], None]]  # given the state and the row
Status = tuple[str, Colour]

WIDE_BUTTON = 150  # has room for a price beside its label


def popup(
    ui: UiContext, state: GameUiState, more: Sequence[Section] = (), status: Status | None = None
) -> None:
    """Another mode gives `more` sections, and its own status of the building."""
    building, in_town = state.building, state.world_view.town is not None
    if not (building or state.vehicle is not None or (state.selected and in_town)):
        state.selected = None
        return
    with ui.panel(POPUP.x, POPUP.y, POPUP.w) as column:
        if state.vehicle is not None:
            vehicle_popup(ui, column, state, state.vehicle)
        elif building:
            _header(
                ui, column.row(52, 8), state, building, status or _status(state.game.shown_world, building)
            )
            _building(ui, column, state, building, [*more, *SECTIONS])
        elif state.selected:
            tile_popup(ui, column, state, state.selected)


def _building(
    ui: UiContext, column: Column, state: GameUiState, building: Building, sections: list[Section]
) -> None:
    if state.popup == "rules":
        inspector(ui, column, state, building.at)
    elif state.popup == "scrap":
        _confirm_scrap(ui, column, state, building)
    elif state.popup == "fuel":
        fuel_popup(ui, column, state, building.at)
    else:
        for row_type, section in sections:
            if row := state.game.shown_world.row(building.entity, row_type):
                section(ui, column, state, row)


def _header(ui: UiContext, row: Box, state: GameUiState, building: Building, status: Status) -> None:
    picture, x = row._replace(w=row.h), row.x + row.h + 12
    ui.box(picture, theme.MEADOW, 11)
    draw_portrait(ui, building_view(state.game.shown_world, building).sprite, picture.inset(3))
    ui.text(wording.building_name(building), x, row.y + 14, 19, max_width=row.right - x - 28)
    if building.kind.tiered:
        x += ui.text(f"Tier {building.tier}", x, row.y + 39, theme.BODY, theme.FAINT) + 12
        if state.world_view.town:
            page: PopupPage = "figures" if state.popup == "rules" else "rules"
            icon_button(
                ui,
                (row.right - 8, row.y + 40),
                "inspect",
                "Inspect",
                "search",
                partial(show_page, state, page),
            )
    x += 4
    words, ink = status
    ui.disc(x, row.y + 39, 4, ink)
    ui.text(words, x + 9, row.y + 39, theme.BODY, ink, max_width=row.right - x - 9)
    icon_button(ui, (row.right - 8, row.y + 10), "close", "Close", "close", state.dismiss)


def _status(world: World, building: Building) -> Status:
    if user := world.row(building.entity, PowerUser):
        if user.consumer.powered:
            return "Powered" if user.need else "Needs no power", theme.GOOD
        return "Short of power" if user.consumer.received else "No power", theme.BAD
    if not (plant := world.row(building.entity, FuelUser)):
        return "", theme.PANEL
    if plant.at in world.resource(BuildingIndex).broken:
        return "Broken", theme.BAD
    if not plant.switch.on:
        return "Switched off", theme.FAINT
    return ("Out of fuel", theme.BAD) if plant.dry else ("Running", theme.GOOD)


def _city(ui: UiContext, column: Column, state: GameUiState, city: City) -> None:
    got, lit = f"{wording.power(city.consumer.received)} of {wording.power(city.need)}", city.consumer.powered
    income = wording.daily(city.income) if lit else f"$0 of {wording.dollars(city.income)} / day"
    rows = StatRows(ui, column, 24)
    rows.add(stats.POWER, "Power", got, theme.INK if lit else theme.BAD)
    rows.add(stats.MONEY, "Income", income, theme.GOOD if lit else theme.FAINT)
    column.y += 8
    upgrade_button(ui, column.row(44), state, city)
    separator(ui, column)
    if not outcome(ui, column, state):
        where_power_comes_from(ui, column, state, city)


def _plant(ui: UiContext, column: Column, state: GameUiState, plant: Plant) -> None:
    _plant_stats(ui, StatRows(ui, column, 24), state, plant)
    ui.paragraph(column, working_hours(plant.kind), theme.SMALL, theme.FAINT, max_lines=2)
    on, tip = plant.switch.on, "A plant that is off burns and pays nothing."
    action = partial(state.order, [Switch(plant.at, not on)], f"switching the plant {'off' if on else 'on'}")
    switch(ui, column.row(30, 6), "switch", "Switch", on, action, tip)

    upgrade, scrap, fuel = column.row(68).columns(3, 7)
    upgrade_button(ui, upgrade, state, plant)
    scrap_button(ui, scrap, state, "No refund")
    if ui.is_on("scrap"):
        state.pending_order = Scrap(plant.at)
    if plant.burner.fuels:
        note = "Auto-buy on" if plant.burner.auto_buy else "Buy more"
        button(
            ui, fuel, "fuel", "Fuel", partial(show_page, state, "fuel"), theme.BLUE, icon="drop", note=note
        )
    else:
        explain = partial(state.notify, f"{plant.kind.name} plants need no fuel.", False)
        button(ui, fuel, "fuel", "Fuel", explain, icon="drop", note="Not needed", dim=True)
    separator(ui, column)
    if not outcome(ui, column, state):
        where_power_goes(ui, column, state, plant)


def _plant_stats(ui: UiContext, rows: StatRows, state: GameUiState, plant: Plant) -> None:
    world, made = state.game.world, plant.generator.made
    rated = rated_output(world, plant.kind, plant.tier)
    rows.add(
        stats.POWER, "Power", wording.power(made) + ("" if made == rated else f" of {wording.power(rated)}")
    )

    captured = effect(world, CARBON_CAPTURE) if plant.polluter.fossil else 0
    penalty = plant.polluter.cents(plant.tier, captured) // 100
    tip = "Paid while the plant runs, even if nobody takes its power."
    tip += f"\nCarbon capture takes {captured}% off {wording.dollars(plant.penalty)}." if captured else ""
    rows.add(
        stats.PENALTY,
        "Penalty",
        wording.penalty(penalty),
        theme.gain_colour(-penalty * plant.switch.active),
        tip,
    )

    if not plant.burn:
        rows.add(stats.FUEL, "Fuel", "Not needed", theme.FAINT)
        return
    row = rows.add(stats.FUEL, "Fuel", wording.fuel_left(world, plant), theme.BAD if plant.dry else theme.INK)
    full = (state.game.level.rules.tank_days or STOCK_DAYS) * TICKS_PER_DAY * plant.burn
    bar(ui, Box(row.x + 70, row.centre[1] - 5, 100, 10), stock(world, plant) / full, theme.BLUE)


def scrap_button(ui: UiContext, box: Box, state: GameUiState, note: str) -> None:
    action = partial(show_page, state, "scrap")
    button(ui, box, "scrap", "Scrap", action, theme.RED, icon="bin", note=note)


def upgrade_button(ui: UiContext, box: Box, state: GameUiState, building: Building) -> None:
    order = Upgrade(building.at)
    verdict = order.check(state.game.world)
    refused = isinstance(verdict, Refusal) and not (
        verdict.reason == "money" and state.can_pay(verdict.price)
    )
    reason = verdict.reason if isinstance(verdict, Refusal) and refused else None
    price = "Top tier" if reason == "max" else wording.dollars(building.kind.upgrade_price(building.tier))
    label, note = ("Upgrade", price) if box.w < WIDE_BUTTON else (f"Upgrade: {price}", "")
    action = partial(state.order, [order], f"upgrading the {wording.title(building.kind)}")
    icon = "lock" if reason == "locked" else "up"
    button(
        ui,
        box,
        "upgrade",
        "Upgrade",
        action,
        theme.GREEN,
        icon=icon,
        label=label,
        note=note,
        dim=reason is not None,
    )
    if ui.is_on("upgrade"):
        state.pending_order = order


def _confirm_scrap(ui: UiContext, column: Column, state: GameUiState, plant: Building) -> None:
    def scrap() -> None:
        state.order([Scrap(plant.at)], f"scrapping the {wording.title(plant.kind)}")
        state.dismiss()

    rating = state.game.world.find(plant.entity, Rating)
    back = (
        f"you get {wording.dollars(refund(state.game.world, rating))} back"
        if rating
        else "there is no refund"
    )
    ui.paragraph(column, f"Scrap it? What it holds goes with it, and {back}.", 15)
    column.y += 10
    confirm, keep = column.row(44).columns(2, 8)
    button(ui, confirm, "confirm_scrap", "Scrap it", scrap, theme.RED, icon="bin")
    button(ui, keep, "keep", "Keep it", partial(show_page, state, "figures"))
    separator(ui, column)
    state.pending_order = Scrap(plant.at)
    outcome(ui, column, state)


def show_page(state: GameUiState, page: PopupPage) -> None:
    state.popup = page


# A building's popup has the section of each query that it matches, in this order.
SECTIONS: list[Section] = [
    (City, _city),
    (Plant, _plant),
    (Unit, unit_popup),
]
