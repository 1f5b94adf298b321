"""The stacked chart of who supplied each hour, under the demand curve, with what was lacking in red."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mmv_arcade.engine.world import World
from mmv_arcade.i18n import _, listed
from mmv_arcade.sim.grid.summary import HourSummary
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, HOURS_PER_SEASON, SEASONS, season_of, time_of_day
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.grid import wording as grid_wording
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, Colour, colour, mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.draw_cache import cached_drawing
from mmv_arcade.ui.toolkit.layout import Box

# From the bottom of the stack up. A level's own kinds go on top.
KIND_TINTS = {
    "nuclear": colour("#8468D9"),
    "coal": colour("#6B625C"),
    "wind": colour("#58B9EC"),
    "solar": colour("#FFC93C"),
    "hydro": colour("#2F6FC4"),
    "gas": colour("#C79A6B"),
    "peaker": colour("#9B5A8C"),
    "pumped": colour("#2AA79B"),
    "battery": colour("#59C26A"),
}
OTHER_TINTS = colour("#C77DBA"), colour("#9AA83B"), colour("#7D8FB3"), colour("#D6B48A")
SHORT = colour("#F0261A")
AXIS = 26  # the width kept for the scale


@dataclass(frozen=True, eq=False)
class SupplyChart:
    hours: Sequence[HourSummary]  # in a row
    past: int  # how many of them have happened
    layers: list[tuple[int, str, Colour]]  # each kind that made any: its place in the rules, name and tint
    slots: int  # the hours that its width stands for

    @classmethod
    def of(
        cls, rules: Rules, past: Sequence[HourSummary], future: Sequence[HourSummary] = (), slots: int = 0
    ) -> "SupplyChart":
        hours, order = [*past, *future], [*KIND_TINTS, *rules.plants]
        kinds = sorted(enumerate(rules.plants.values()), key=lambda pair: order.index(pair[1].id))
        layers = [
            (place, _(kind.name), KIND_TINTS.get(kind.id, OTHER_TINTS[place % len(OTHER_TINTS)]))
            for place, kind in kinds
            if any(hour.made[place] for hour in hours)
        ]
        return cls(hours, len(past), layers, max(slots, len(hours), 1))

    def x_of(self, plot: Box, index: float) -> float:
        return plot.x + index / self.slots * plot.w

    def hour_at(self, plot: Box, x: float) -> HourSummary | None:
        index = int((x - plot.x) / plot.w * self.slots)
        return self.hours[index] if x >= plot.x and index < len(self.hours) else None


@cached_drawing
def draw_chart(ui: UiContext, plot: Box, chart: SupplyChart) -> None:
    """The scale goes to the left of `plot`, and the days under it. Forecast hours are paler."""
    if not chart.hours:
        return
    each = max(int(2 * chart.slots / plot.w + 0.999), 1)  # hours to a column, which is 2 points or more
    table = np.array(
        [(*(h.made[place] for place, *_ in chart.layers), h.dark, h.demand) for h in chart.hours], float
    )
    starts = np.arange(0, len(table), each)
    means = np.add.reduceat(table, starts) / np.diff([*starts, len(table)])[:, None]
    tops, top = means[:, :-1].cumsum(axis=1), _round_up(max(means[:, :-1].sum(axis=1).max() / MILLI, 1))
    heights, curve = (plot.bottom - values / MILLI / top * plot.h for values in (tops, means[:, -1]))

    for share in (0, 0.5, 1):
        ui.box(Box(plot.x, plot.bottom - share * plot.h, plot.w, 1), theme.TRACK)
        ui.text(
            wording.number(top * share),
            plot.x - 4,
            plot.bottom - share * plot.h,
            11,
            theme.FAINT,
            "right",
            AXIS,
        )
    _days(ui, plot, chart)
    edges = [round(chart.x_of(plot, start) * ui.scale) / ui.scale for start in (*starts, len(table))]
    tints = [tint for *_, tint in chart.layers]
    pale = [mix(tint, WHITE, 0.38) for tint in tints]
    for start, (left, right), own, dark in zip(
        starts, pairwise(edges), heights.tolist(), means[:, -2], strict=True
    ):
        ys = [round(y * ui.scale) / ui.scale for y in (plot.bottom, *own)]
        ys[-1] = min(ys[-1], ys[-2] - 3) if dark else ys[-1]  # so that the least shortage can be seen
        for tint, (low, high) in zip(
            [*(tints if start < chart.past else pale), SHORT], pairwise(ys), strict=True
        ):
            if high < low:
                ui.box(Box(left, high, right - left, low - high), tint)
        if dark:
            ui.box(Box(left, plot.bottom + 1, right - left, 3), SHORT)
    points = [
        ((left + right) / 2, y) for (left, right), y in zip(pairwise(edges), curve.tolist(), strict=True)
    ]
    for one, other in pairwise(points):
        ui.line(one, other, 1.6 if each == 1 else 1, theme.INK)


@cached_drawing
def draw_legend(ui: UiContext, row: Box, chart: SupplyChart, size: float = 11) -> None:
    """The largest suppliers are kept, if not all fit."""
    entries = [(_("Short"), SHORT)] * any(hour.dark for hour in chart.hours)
    by_size = sorted(chart.layers, key=lambda layer: -sum(hour.made[layer[0]] for hour in chart.hours))
    x, y = row.x, row.centre[1]
    for name, tint in [(_("Demand"), theme.INK), *entries, *((name, tint) for __, name, tint in by_size)]:
        width = min(ui.measure(name, size), 90)
        if x + 12 + width > row.right:
            break
        ui.box(Box.around(x + 4.5, y, 9, 2.5 if tint == theme.INK else 9), tint, 2)
        ui.text(name, x + 12, y, size, theme.FAINT, max_width=90)
        x += width + 20


def describe_hour(world: World, hour: HourSummary) -> str:
    """A tooltip's text."""
    kinds = world.resource(Rules).plants.values()
    made = [
        f"{_(kind.name)} {grid_wording.amount(own)}"
        for kind, own in zip(kinds, hour.made, strict=True)
        if own
    ]
    lines = [
        listed([grid_wording.when(hour.number), grid_wording.degrees(hour.temperature)], ","),
        _("Demand: {power}", power=grid_wording.mw(hour.demand)),
        _("Supply: {plants}", plants=listed(made, ",")) if made else _("Supply: none"),
    ]
    lines += [_("Into stores: {power}", power=grid_wording.mw(hour.charged))] if hour.charged else []
    return "\n".join(
        [
            *lines,
            *(
                wording.sentences(
                    _("{power} short.", power=grid_wording.mw(hour.dark)), grid_wording.cause(world, c)
                )
                for c in hour.causes
            ),
        ]
    )


def _days(ui: UiContext, plot: Box, chart: SupplyChart) -> None:
    width = HOURS_PER_DAY / chart.slots * plot.w
    now = chart.x_of(plot, chart.past) if chart.past < chart.slots else math.inf  # it has its own label
    for index, hour in enumerate(chart.hours):
        x, clock = chart.x_of(plot, index), time_of_day(hour.number)
        if width < 50:  # too narrow for each day, so the seasons are named
            if hour.number % HOURS_PER_SEASON == 0 and x + 44 < plot.right:
                ui.box(Box(x, plot.y, 1, plot.h + 16), theme.TRACK)
                ui.text(SEASONS[season_of(hour.number)], x + 4, plot.bottom + 12, 11, theme.FAINT)
        elif clock == 0:
            ui.box(Box(x, plot.y, 1, plot.h + 16), mix(theme.TRACK, theme.FAINT, 0.2))
        elif clock == 12 and plot.x + 12 < x < plot.right - 12 and abs(x - now) > 30:
            ui.text(grid_wording.short_weekday(hour.number), x, plot.bottom + 12, 11, theme.FAINT, "centre")


def _round_up(value: float) -> float:
    """To a figure that halves neatly, in finer steps than a line chart's."""
    unit = 10.0 ** math.floor(math.log10(value))
    return next(step * unit for step in (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10) if step * unit >= value)
