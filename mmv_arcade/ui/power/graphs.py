"""Four graphs of the game so far."""

from collections.abc import Callable, Sequence
from itertools import cycle

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.i18n import _, listed
from mmv_arcade.sim.history import Sample
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.game.layout import middle_of
from mmv_arcade.ui.game.state import GameUiState
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.chart import Series, chart
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import icon_button
from mmv_arcade.ui.toolkit.layout import Box

MAX_LINES = 6

Chart = tuple[str, list[Series], Callable[[float], str]]  # its title, its lines, and how to format a value


def graphs(ui: UiContext, state: GameUiState) -> None:
    frame, samples = middle_of(ui.screen, 860), state.game.history.samples
    with ui.panel(*frame) as column:
        row = column.row(28, 6)
        ui.text(_("Graphs"), row.x + 4, row.centre[1], theme.LARGE)
        icon_button(ui, (row.right - 12, row.centre[1]), "close", _("Close"), "close", state.dismiss)
        if len(samples) < 2:
            ui.text(
                _("Let the clock run, and the graphs fill in."),
                *frame.centre,
                16,
                theme.FAINT,
                "centre",
                column.w,
            )
            return

        by_price: dict[int, list[str]] = {}
        for fuel, price in sorted(state.game.level.rules.fuel_prices.items(), key=lambda item: item[1]):
            by_price.setdefault(price, []).append(fuel)
        prices = [
            Series(
                listed([wording.fuel_name(fuels[0]), *map(_, fuels[1:])], ","),
                tint,
                [price + sample.fuel_demand for sample in samples],
            )
            for (price, fuels), tint in zip(
                by_price.items(), cycle((theme.SLATE, theme.BLUE, theme.PURPLE, theme.TEAL))
            )
        ]
        charts = [
            *_main_charts(samples),
            (_("Fuel prices"), prices[:MAX_LINES], _dollars),
            (_("Penalties a day"), [Series("", theme.BAD, [sample.penalty for sample in samples])], _dollars),
        ]
        _draw(ui, column.row(frame.bottom - 16 - column.y).grid(2, 2, 10), samples, charts)


def summary_charts(ui: UiContext, box: Box, samples: Sequence[Sample]) -> None:
    """Draw the money and supply charts side by side, for the end of a level. Needs two samples."""
    _draw(ui, box.columns(2, 10), samples, _main_charts(samples))


def money_chart(ui: UiContext, box: Box, samples: Sequence[Sample]) -> None:
    _draw(ui, [box], samples, _main_charts(samples)[:1])


def _main_charts(samples: Sequence[Sample]) -> list[Chart]:
    supply = [
        Series(_("Supply"), theme.ORANGE, [sample.output / MILLI for sample in samples]),
        Series(_("Delivered"), theme.TEAL, [sample.delivered / MILLI for sample in samples]),
        Series(_("Need"), theme.BLUE, [sample.need / MILLI for sample in samples]),
    ]
    return [
        (_("Money"), [Series("", theme.GOOD, [sample.money for sample in samples])], _dollars),
        (_("Supply against need"), supply, wording.number),
    ]


def _draw(ui: UiContext, cells: list[Box], samples: Sequence[Sample], charts: list[Chart]) -> None:
    ticks = [sample.tick for sample in samples]
    ends = day_label(ticks[0]), day_label(ticks[-1])
    for cell, (title, lines, format_value) in zip(cells, charts, strict=True):
        chart(ui, cell, title, ticks, ends, lines, format_value)


def day_label(tick: int) -> str:
    return _("Day {day}", day=tick // TICKS_PER_DAY + 1)


def _dollars(amount: float) -> str:
    return wording.dollars(round(amount))
