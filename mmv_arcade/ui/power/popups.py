"""The popup of a city or plant. It keeps to one place, so its buttons never move under the pointer."""

from functools import partial

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.sim.buildings.components import Building, City, Plant, Unit
from mmv_arcade.sim.buildings.orders import Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.bulk_orders import STOCK_DAYS
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.economy.research import CARBON_CAPTURE, effect
from mmv_arcade.sim.routing.supply import rated_output
from mmv_arcade.sim.rules import upgrade_price
from mmv_arcade.ui.common import facts, wording
from mmv_arcade.ui.common.facts import Facts
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.power import hud
from mmv_arcade.ui.power.fuel_popup import fuel_popup
from mmv_arcade.ui.power.preview_panel import outcome
from mmv_arcade.ui.power.shop_buildings import working_hours
from mmv_arcade.ui.power.state import Desk, Page
from mmv_arcade.ui.power.supply_details import where_power_comes_from, where_power_goes
from mmv_arcade.ui.render.building_sprites import figure
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.controls import bar, bare_button, button, rule, switch
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.town.inspector import inspector
from mmv_arcade.ui.town.popups import tile_popup, unit_popup, vehicle_popup

PLACE = Box(theme.MARGIN, hud.BOTTOM + 10, 312, 460)


def popup(pen: Pen, desk: Desk) -> None:
    building, in_town = desk.building, desk.valley.town is not None
    if not (building or desk.vehicle is not None or (desk.selected and in_town)):
        desk.selected = None
        return
    with pen.panel(PLACE.x, PLACE.y, PLACE.w) as column:
        if desk.vehicle is not None:
            vehicle_popup(pen, column, desk, desk.vehicle)
        elif building:
            _header(pen, column.row(52, 8), desk, building)
            _building(pen, column, desk, building)
        elif desk.selected:
            tile_popup(pen, column, desk, desk.selected)


def _building(pen: Pen, column: Column, desk: Desk, building: Building) -> None:
    if desk.popup == "rules":
        inspector(pen, column, desk, building.at)
    elif isinstance(building, City):
        _city(pen, column, desk, building)
    elif desk.popup == "scrap":
        _confirm_scrap(pen, column, desk, building)
    elif isinstance(building, Unit):
        unit_popup(pen, column, desk, building)
    elif desk.popup == "fuel":
        fuel_popup(pen, column, desk, building.at)
    else:
        _plant(pen, column, desk, building)


def _header(pen: Pen, row: Box, desk: Desk, building: Building) -> None:
    picture, x = row._replace(w=row.h), row.x + row.h + 12
    pen.box(picture, theme.MEADOW, 11)
    draw_portrait(pen, figure(building, desk.game.level.ground).sprite, picture.inset(3))
    pen.text(wording.named(building), x, row.y + 14, 19, within=row.right - x - 28)
    if not isinstance(building, Unit):
        x += pen.text(f"Tier {building.tier}", x, row.y + 39, theme.BODY, theme.FAINT) + 12
        if desk.valley.town:
            page: Page = "figures" if desk.popup == "rules" else "rules"
            bare_button(pen, (row.right - 8, row.y + 40), "Inspect", "search", partial(_turn, desk, page))
    x += 4
    status, ink = _status(building)
    pen.disc(x, row.y + 39, 4, ink)
    pen.text(status, x + 9, row.y + 39, theme.BODY, ink)
    bare_button(pen, (row.right - 8, row.y + 10), "Close", "close", desk.put_away)


def _status(building: Building) -> tuple[str, Colour]:
    if not isinstance(building, Plant):
        if building.consumer.powered:
            return "Powered" if building.need else "Needs no power", theme.GOOD
        return "Short of power" if building.consumer.received else "No power", theme.BAD
    if not building.generator.on:
        return "Switched off", theme.FAINT
    return ("Out of fuel", theme.BAD) if building.dry else ("Running", theme.GOOD)


def _city(pen: Pen, column: Column, desk: Desk, city: City) -> None:
    got, lit = f"{wording.power(city.consumer.received)} of {wording.power(city.need)}", city.consumer.powered
    income = wording.daily(city.income) if lit else f"$0 of {wording.dollars(city.income)} / day"
    rows = Facts(pen, column, 24)
    rows.add(facts.POWER, "Power", got, theme.INK if lit else theme.BAD)
    rows.add(facts.MONEY, "Income", income, theme.GOOD if lit else theme.FAINT)
    column.y += 8
    _upgrade(pen, column.row(44), desk, city)
    rule(pen, column)
    if not outcome(pen, column, desk):
        where_power_comes_from(pen, column, desk, city)


def _plant(pen: Pen, column: Column, desk: Desk, plant: Plant) -> None:
    _plant_figures(pen, Facts(pen, column, 24), desk, plant)
    pen.paragraph(column, working_hours(plant.kind), theme.SMALL, theme.FAINT, most=2)
    on, tip = plant.generator.on, "A plant that is off burns and pays nothing."
    action = partial(desk.order, [Switch(plant.at, not on)], f"switching the plant {'off' if on else 'on'}")
    switch(pen, column.row(30, 6), "Switch", on, action, tip)

    upgrade, scrap, fuel = column.row(68).columns(3, 7)
    _upgrade(pen, upgrade, desk, plant)
    button(pen, scrap, "Scrap", partial(_turn, desk, "scrap"), theme.RED, icon="bin", note="No refund")
    if pen.is_on("Scrap"):
        desk.considered = Scrap(plant.at)
    if plant.kind.fuels:
        note = "Auto-buy on" if plant.generator.auto_buy else "Buy more"
        button(pen, fuel, "Fuel", partial(_turn, desk, "fuel"), theme.BLUE, icon="drop", note=note)
    else:
        excuse = partial(desk.say, f"{plant.kind.name} plants need no fuel.", False)
        button(pen, fuel, "Fuel", excuse, icon="drop", note="Not needed", dim=True)
    rule(pen, column)
    if not outcome(pen, column, desk):
        where_power_goes(pen, column, desk, plant)


def _plant_figures(pen: Pen, rows: Facts, desk: Desk, plant: Plant) -> None:
    world, made = desk.game.world, plant.generator.output
    rated = rated_output(world, plant.kind, plant.tier)
    rows.add(
        facts.POWER, "Power", wording.power(made) + ("" if made == rated else f" of {wording.power(rated)}")
    )

    captured = effect(world, CARBON_CAPTURE) if plant.kind.fossil else 0
    penalty = plant.penalty * (100 - captured) // 100
    tip = "Paid while the plant runs, even if nobody takes its power."
    tip += f"\nCarbon capture takes {captured}% off {wording.dollars(plant.penalty)}." if captured else ""
    rows.add(
        facts.PENALTY,
        "Penalty",
        wording.penalty(penalty),
        theme.of_gain(-penalty * plant.generator.active),
        tip,
    )

    if not plant.burn:
        rows.add(facts.FUEL, "Fuel", "Not needed", theme.FAINT)
        return
    row = rows.add(facts.FUEL, "Fuel", wording.fuel_left(world, plant), theme.BAD if plant.dry else theme.INK)
    full = (desk.game.level.rules.tank_days or STOCK_DAYS) * TICKS_PER_DAY * plant.burn
    bar(pen, Box(row.x + 70, row.centre[1] - 5, 100, 10), stock(world, plant) / full, theme.BLUE)


def _upgrade(pen: Pen, box: Box, desk: Desk, building: Plant | City) -> None:
    order = Upgrade(building.at)
    verdict = order.check(desk.game.world)
    reason = verdict.reason if isinstance(verdict, Refusal) else None
    price = "Top tier" if reason == "max" else wording.dollars(upgrade_price(building.kind, building.tier))
    label, note = ("Upgrade", price) if isinstance(building, Plant) else (f"Upgrade: {price}", "")
    action = partial(desk.order, [order], f"upgrading the {wording.title(building.kind)}")
    icon = "lock" if reason == "locked" else "up"
    button(
        pen, box, "Upgrade", action, theme.GREEN, icon=icon, label=label, note=note, dim=reason is not None
    )
    if pen.is_on("Upgrade"):
        desk.considered = order


def _confirm_scrap(pen: Pen, column: Column, desk: Desk, plant: Plant | Unit) -> None:
    def scrap() -> None:
        desk.order([Scrap(plant.at)], f"scrapping the {wording.title(plant.kind)}")
        desk.put_away()

    pen.paragraph(column, "Scrap it? What it holds goes with it, and there is no refund.", 15)
    column.y += 10
    confirm, keep = column.row(44).columns(2, 8)
    button(pen, confirm, "Scrap it", scrap, theme.RED, icon="bin")
    button(pen, keep, "Keep it", partial(_turn, desk, "figures"))
    rule(pen, column)
    desk.considered = Scrap(plant.at)
    outcome(pen, column, desk)


def _turn(desk: Desk, page: Page) -> None:
    desk.popup = page
