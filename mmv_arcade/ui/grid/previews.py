"""The panel that says what the planned orders cost, and what they would do over 48 hours either way."""

from functools import partial

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.i18n import N_, _, ngettext
from mmv_arcade.sim.buildings.orders import Build, Scrap, Upgrade
from mmv_arcade.sim.grid.components import Rating
from mmv_arcade.sim.grid.loans import daily_interest
from mmv_arcade.sim.grid.orders import Connect, Disconnect
from mmv_arcade.sim.grid.projection import Result
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from mmv_arcade.ui.common import keys, stats, wording
from mmv_arcade.ui.common.stats import StatRows
from mmv_arcade.ui.game.layout import POPUP
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.grid.bottleneck import bottleneck
from mmv_arcade.ui.grid.state import GridUiState
from mmv_arcade.ui.grid.symbols import BANK
from mmv_arcade.ui.grid.toolbar import kind_figures
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import icon_button, separator, switch
from mmv_arcade.ui.toolkit.layout import Column

HEADINGS = {
    Upgrade: N_("If you upgrade it"),
    Scrap: N_("If you scrap it"),
    Connect: N_("If you replace it"),
    Disconnect: N_("If you remove it"),
}


def placing_panel(ui: UiContext, state: GridUiState) -> None:
    assert state.placing
    kind, tier = state.game.level.rules.kind(state.placing.kind), state.placing.tier
    with ui.panel(POPUP.x, POPUP.y, POPUP.w, pad=14) as column:
        tool_title(ui, column, state, wording.tiered_title(kind, tier) if tier > 1 else wording.title(kind))
        ui.paragraph(column, kind_figures(state, kind, tier), theme.SMALL, theme.FAINT, max_lines=2)
        if (rating := kind.get(Rating)) and rating.build_days:
            ui.paragraph(
                column,
                ngettext("It takes {n} day to build.", "It takes {n} days to build.", rating.build_days),
                theme.SMALL,
                theme.BAD,
            )
        if state.line_kinds:
            toggle, key = (
                partial(setattr, state, "with_line", not state.with_line),
                keys.key_label(state.settings, "build_line"),
            )
            switch(
                ui,
                column.row(30),
                "with_line",
                _("With a line"),
                state.with_line,
                toggle,
                _("To the nearest building.") + "\n" + _("Key: {key}", key=key),
            )
        _outcome(ui, column, state, _("Point at the map."))
        if warning := _bottleneck_warning(state):
            ui.paragraph(column, warning, theme.SMALL, theme.BAD, max_lines=4)


def _bottleneck_warning(state: GridUiState) -> str:
    match state.plan:
        case Build() as build, Connect() as line:
            world, rating = state.game.world, state.game.level.rules.kind(build.kind).get(Rating)
            if rating and (carried := bottleneck(world, line.end, rating.output * build.tier * MILLI)):
                return _(
                    "It joins {building}, whose lines carry only {power}. Add a line, or use stronger ones.",
                    building=grid_wording.name_at(world, line.end),
                    power=grid_wording.mw(carried),
                )
    return ""


def line_panel(ui: UiContext, state: GridUiState) -> None:
    kind = state.game.level.rules.lines[state.line_kind]
    with ui.panel(POPUP.x, POPUP.y, POPUP.w, pad=14, solid=not state.line_start) as column:
        tool_title(ui, column, state, grid_wording.line_title(kind))
        text = N_("{amount} MW, {price} a step")
        if kind.water_cost:
            text = N_("{amount} MW, {price} a step, or {water_price} over water")
        price, water_price = wording.dollars(kind.cost), wording.dollars(kind.cost + kind.water_cost)
        figures = _(text, amount=kind.capacity, price=price, water_price=water_price)
        ui.paragraph(column, figures, theme.SMALL, theme.FAINT, max_lines=2)
        start = _("Drag from one building to another. An empty end gets a substation.")
        _outcome(ui, column, state, _("Now its other end.") if state.line_start else start)


def side_panel(ui: UiContext, state: GridUiState) -> None:
    """Beside a popup, for the button that the pointer is on."""
    if plan := state.plan:
        with ui.panel(POPUP.right + 8, POPUP.y, 290, pad=14, solid=False) as column:
            ui.paragraph(column, HEADINGS[type(plan[0])], 16)
            _outcome(ui, column, state, "")


def tool_title(ui: UiContext, column: Column, state: GridUiState, text: str) -> None:
    row = column.row(24, 2)
    ui.text(text, row.x, row.centre[1], theme.HEADING, max_width=row.w - 30)
    icon_button(ui, (row.right - 8, row.centre[1]), "cancel", _("Cancel"), "close", state.dismiss)


def _outcome(ui: UiContext, column: Column, state: GridUiState, with_no_plan: str) -> None:
    separator(ui, column)
    if not (plan := state.plan):
        ui.paragraph(column, with_no_plan, theme.SMALL, theme.FAINT)
        return
    verdict = state.verdict()
    if isinstance(verdict, Refusal):
        ui.paragraph(column, verdict.message, theme.SMALL, theme.BAD, max_lines=2)
        if verdict.reason != "money":
            return
    if price := verdict.price if isinstance(verdict, Refusal) else verdict:
        StatRows(ui, column, 22).add(
            stats.MONEY, _("With its line") if len(plan) > 1 else _("Price"), wording.dollars(price)
        )
    if loan := state.loan():
        interest = wording.dollars(daily_interest(state.game.world, loan))
        StatRows(ui, column, 22).add(
            BANK, _("Loan, at {amount} a day", amount=interest), wording.dollars(loan), theme.BAD
        )
    preview = state.forecasts.preview(plan)
    # Translators: shown in place of a figure that is still being worked out.
    waiting = _("…")
    head, darkness, dollars = (column.row(21) for __ in range(3))
    for row, name in ((darkness, _("Darkness")), (dollars, _("Money"))):
        ui.text(name, row.x, row.centre[1], theme.BODY, theme.FAINT, max_width=row.w - 184)
    for place, (name, x) in enumerate(
        ((N_("Last {hours} h"), head.right - 104), (N_("Next {hours} h"), head.right))
    ):
        result: Result | None = preview[place] if preview else None
        ui.text(
            _(name, hours=result.hours if result else 48), x, head.centre[1], 12, theme.FAINT, "right", 98
        )
        dark = (
            waiting
            if not result
            else _("Same")
            if not result.dark
            else "−+"[result.dark > 0] + grid_wording.mwh(abs(result.dark))
        )
        ui.text(
            dark,
            x,
            darkness.centre[1],
            theme.BODY,
            theme.gain_colour(-result.dark if result else 0),
            "right",
            98,
        )
        gain = wording.dollars(result.dollars, signed=True) if result else waiting
        ui.text(
            gain,
            x,
            dollars.centre[1],
            theme.BODY,
            theme.gain_colour(result.dollars if result else 0),
            "right",
            98,
        )
    note = ""
    if preview and price:
        hours, gain_in_all = (sum(getattr(part, name) for part in preview) for name in ("hours", "dollars"))
        days = -(-price * hours // HOURS_PER_DAY // gain_in_all) if gain_in_all > 0 else 0
        note = (
            ngettext(
                "At that rate it pays for itself in {n} day.",
                "At that rate it pays for itself in {n} days.",
                days,
            )
            if days
            else _("It keeps lights on, but does not pay for itself.")
            if preview.future.dark < 0
            else _("At that rate it never pays for itself.")
        )
    ui.label(note, column.row(20).inset(-2)._replace(x=column.x, w=column.w), 12, theme.FAINT)
