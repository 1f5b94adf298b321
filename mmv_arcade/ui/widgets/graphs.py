"""Four graphs of the game so far."""

import math
from collections.abc import Callable, Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

from mmv_arcade.core.clock import TICKS_PER_DAY
from mmv_arcade.power.rules import MILLI
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.paint.colour import Colour, mix
from mmv_arcade.ui.paint.layout import Box
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.widgets.controls import bare_button
from mmv_arcade.ui.widgets.shop import middle_of

MOST_LINES = 6
LABELS = 112  # the width kept for naming each line at its end, so that colour is not the only key


class Series(NamedTuple):
    name: str
    tint: Colour
    values: list[float]


def graphs(pen: Pen, desk: Desk) -> None:
    frame, samples = middle_of(pen.screen, 860), desk.game.history.samples
    with pen.panel(*frame) as column:
        row = column.row(28, 6)
        pen.text("Graphs", row.x + 4, row.centre[1], theme.FIGURE)
        bare_button(pen, (row.right - 12, row.centre[1]), "Close", "close", desk.put_away)
        if len(samples) < 2:
            pen.text("Let the clock run, and the graphs fill in.", *frame.centre, 16, theme.FAINT, "centre")
            return

        by_price: dict[int, list[str]] = {}
        for fuel, price in sorted(desk.game.level.rules.fuel_prices.items(), key=lambda item: item[1]):
            by_price.setdefault(price, []).append(fuel)
        prices = [
            Series(
                words.fuel_name(", ".join(fuels)), tint, [price + sample.fuel_demand for sample in samples]
            )
            for (price, fuels), tint in zip(
                by_price.items(), cycle((theme.SLATE, theme.BLUE, theme.PURPLE, theme.TEAL))
            )
        ]
        supply = [
            Series("Supply", theme.ORANGE, [sample.output / MILLI for sample in samples]),
            Series("Delivered", theme.TEAL, [sample.delivered / MILLI for sample in samples]),
            Series("Need", theme.BLUE, [sample.need / MILLI for sample in samples]),
        ]
        charts = (
            ("Money", [Series("", theme.GOOD, [sample.money for sample in samples])], _dollars),
            ("Supply against need", supply, words.number),
            ("Fuel prices", prices[:MOST_LINES], _dollars),
            ("Penalties a day", [Series("", theme.BAD, [sample.penalty for sample in samples])], _dollars),
        )
        cells = column.row(frame.bottom - 16 - column.y).grid(2, 2, 10)
        for cell, (title, lines, spell) in zip(cells, charts, strict=True):
            _chart(pen, cell, title, [sample.tick for sample in samples], lines, spell)


def _dollars(amount: float) -> str:
    return words.dollars(round(amount))


def _chart(
    pen: Pen, cell: Box, title: str, ticks: list[int], lines: Sequence[Series], spell: Callable[[float], str]
) -> None:
    pen.box(cell, theme.WELL, 12)
    pen.text(title, cell.x + 12, cell.y + 18, 15)
    plot = Box(cell.x + 68, cell.y + 44, cell.w - 68 - LABELS, cell.h - 72)
    low = -_round_up(-min(0, *(min(line.values) for line in lines)))
    high = _round_up(max(1, *(max(line.values) for line in lines)))

    def height(value: float) -> float:
        return plot.bottom - (value - low) / (high - low) * plot.h

    for value in (low, (low + high) / 2, high):
        pen.box(Box(plot.x, height(value), plot.w, 1), mix(theme.TRACK, theme.FAINT, 0.15))
        pen.text(spell(value), plot.x - 8, height(value), 12, theme.FAINT, "right", 56)
    pen.text(f"Day {ticks[0] // TICKS_PER_DAY + 1:,}", plot.x, plot.bottom + 15, 12, theme.FAINT)
    pen.text(
        f"Day {ticks[-1] // TICKS_PER_DAY + 1:,}", plot.right, plot.bottom + 15, 12, theme.FAINT, "right"
    )

    across = [plot.x + (tick - ticks[0]) / (ticks[-1] - ticks[0]) * plot.w for tick in ticks]
    floor = plot.bottom + 14
    for line in sorted(lines, key=lambda line: line.values[-1]):
        for start, end in pairwise(zip(across, map(height, line.values), strict=True)):
            pen.line(start, end, 2.5, line.tint)
        pen.disc(plot.right, height(line.values[-1]), 4, line.tint)
        floor = min(height(line.values[-1]), floor - 14)
        label = f"{line.name} {spell(line.values[-1])}".strip()
        pen.text(label, plot.right + 8, floor, 12, mix(line.tint, theme.INK, 0.25), within=LABELS - 12)


def _round_up(value: float) -> float:
    """To a figure that halves neatly."""
    if value <= 0:
        return 0
    unit = 10.0 ** math.floor(math.log10(value))
    return next(step * unit for step in (1, 2, 4, 6, 8, 10) if step * unit >= max(value, 2))
