"""The live grid's graphs: the supply chart at length, the ledger, and the money."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_, _
from mmv_arcade.sim.grid.summary import DOLLAR, GridLog, HourSummary
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from mmv_arcade.ui.common import stats, wording
from mmv_arcade.ui.common.stats import StatRows, TintedIcon
from mmv_arcade.ui.game.layout import HUD_BOTTOM
from mmv_arcade.ui.game.state import GameUiState
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.grid.state import GridUiState
from mmv_arcade.ui.grid.supply_chart import AXIS, SupplyChart, describe_hour, draw_chart, draw_legend
from mmv_arcade.ui.grid.symbols import BANK, CARBON, CONTRACT, UPKEEP
from mmv_arcade.ui.power.graphs import money_chart
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button, icon_button
from mmv_arcade.ui.toolkit.layout import Box, Column

Tab = TypeVar("Tab")

RANGES = {2: N_("Two days"), 7: N_("Week"), 28: N_("Year")}
LEDGER_ICONS: dict[str, TintedIcon] = {
    N_("Cities"): stats.CITIES,
    N_("Fuel"): stats.FUEL,
    N_("Carbon"): CARBON,
    N_("Line losses"): TintedIcon("pylon", theme.SLATE),
    N_("Upkeep"): UPKEEP,
    N_("Penalties"): CONTRACT,
    N_("Interest"): BANK,
}


def ledger(hours: Sequence[HourSummary]) -> dict[str, int]:
    """Dollars earned and spent, apart from what was bought."""
    rows = [
        (h.income, -h.fuel, -h.carbon, -h.tolls, -h.upkeep - h.running, -h.penalties, -h.interest)
        for h in hours
    ]
    return {name: round(sum(row[place] for row in rows) / DOLLAR) for place, name in enumerate(LEDGER_ICONS)}


def heaviest_cost(world: World, hours: int = HOURS_PER_DAY) -> str | None:
    """The ledger's largest line, if these last hours lost money in all."""
    last = world.resource(GridLog).summaries[-hours:]
    dollars = ledger(last)
    return (
        _(min(dollars, key=dollars.__getitem__)).lower()
        if len(last) >= HOURS_PER_DAY and sum(dollars.values()) < 0
        else None
    )


def graphs_heading(
    ui: UiContext,
    column: Column,
    state: GameUiState,
    prefix: str,
    tabs: Mapping[Tab, str],
    current: Tab,
    choose: Callable[[Tab], None],
) -> None:
    """The title, a button for each tab, whose id begins with `prefix`, and the button that closes it."""
    row, width = column.row(32, 8), 110 * len(tabs)
    ui.text(_("Graphs"), row.x + 4, row.centre[1], theme.LARGE)
    cells = Box(row.right - 40 - width, row.y, width, row.h).columns(len(tabs), 6)
    for cell, (tab, name) in zip(cells, tabs.items(), strict=True):
        tint = theme.BLUE if tab == current else theme.TRACK
        button(ui, cell, f"{prefix}.{tab}", name, partial(choose, tab), tint)
    icon_button(ui, (row.right - 12, row.centre[1]), "close", _("Close"), "close", state.dismiss)


def graphs(ui: UiContext, state: GridUiState) -> None:
    frame = Box.around(ui.screen.w / 2, (HUD_BOTTOM + ui.screen.h - 78) / 2, 960, 464)
    chart, totals = state.hourly("graphs", partial(_read, days=state.graph_days), state.graph_days)
    with ui.panel(*frame) as column:
        graphs_heading(
            ui, column, state, "range", RANGES, state.graph_days, partial(setattr, state, "graph_days")
        )
        supply_panel(ui, column.row(222, 10), state.game.shown_world, chart)

        left, middle, right = column.row(frame.bottom - 16 - column.y).columns(3, 10)
        for box, rows in zip((left, middle), totals, strict=True):
            ui.box(box, theme.WELL, 12)
            table = StatRows(ui, Column(box.x + 12, box.y + 6, box.w - 24), min(24, (box.h - 12) / len(rows)))
            for symbol, label, value in rows:
                table.add(symbol, label, value)
        if len(state.game.history.samples) > 1:
            money_chart(ui, right, state.game.history.samples)


def supply_panel(ui: UiContext, box: Box, world: World, chart: SupplyChart) -> None:
    """The chart with its title and legend, and a tooltip for each hour."""
    left = box.x + ui.text(_("Supply, MW"), box.x + 4, box.y + 9, 15) + 24
    draw_legend(ui, Box(left, box.y, box.right - left, 18), chart, 12)
    plot = Box(box.x + AXIS + 8, box.y + 30, box.w - AXIS - 12, box.h - 50)
    draw_chart(ui, plot, chart)
    if ui.pointer and plot.contains(ui.pointer) and (hour := chart.hour_at(plot, ui.pointer[0])):
        ui.hit_region(plot, "supply_chart", _("Supply chart"), tip=describe_hour(world, hour))


def summary_rows(hours: Sequence[HourSummary]) -> list[tuple[TintedIcon, str, str]]:
    served, cost = sum(hour.served for hour in hours), sum(hour.cost for hour in hours)
    return [
        (stats.POWER, _("Served"), grid_wording.mwh(served)),
        (stats.DARKENS, _("Not served"), grid_wording.mwh(sum(hour.dark for hour in hours))),
        (stats.TIME, _("Dark hours"), wording.out_of(sum(hour.dark > 0 for hour in hours), len(hours))),
        (stats.MONEY, _("Running cost"), grid_wording.price(cost * 100_000 / DOLLAR / max(served, 1))),
        (
            CARBON,
            _("Carbon"),
            _("{amount} kg / MWh", amount=sum(hour.grams for hour in hours) // max(served, 1)),
        ),
    ]


def _read(world: World, days: int) -> tuple[SupplyChart, list[list[tuple[TintedIcon, str, str]]]]:
    hours = world.resource(GridLog).summaries[-days * HOURS_PER_DAY :]
    dollars = ledger(hours)
    money = [
        (LEDGER_ICONS[name], name, wording.dollars(own, signed=True)) for name, own in dollars.items() if own
    ]
    money.append((stats.MONEY, _("In all"), wording.dollars(sum(dollars.values()), signed=True)))
    return SupplyChart.of(world.resource(Rules), hours, slots=days * HOURS_PER_DAY), [
        summary_rows(hours),
        money,
    ]
