"""A line chart."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from mmv_arcade.i18n import translated
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour, mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box

LABELS = 112  # the width kept for a label at each line's end, so that colour is not the only cue


class Series(NamedTuple):
    name: str
    tint: Colour
    values: Sequence[float]
    icon: str = "seat-1"  # at its end; this one is a plain dot


def chart(
    ui: UiContext,
    cell: Box,
    title: str,
    times: Sequence[int],
    ends: tuple[str, str],
    lines: Sequence[Series],
    format_value: Callable[[float], str],
) -> None:
    """Draw a line chart. `ends` are the labels of the first and last times."""

    def label(line: Series) -> str:
        return f"{translated(line.name)} {format_value(line.values[-1])}".strip()

    ui.box(cell, theme.WELL, 12)
    ui.text(title, cell.x + 12, cell.y + 18, 15, max_width=cell.w - 24)
    low = -round_up(-min(0, *(min(line.values) for line in lines)))
    high = round_up(max(1, *(max(line.values) for line in lines)))

    axis = min(max(56, *(ui.measure(format_value(value), 10) for value in (low, high))), 80)
    room = min(max(LABELS, *(ui.measure(label(line), 10) + 14 for line in lines)), 1.4 * LABELS)
    plot = Box(cell.x + axis + 12, cell.y + 44, cell.w - axis - 12 - room, cell.h - 72)

    def height(value: float) -> float:
        return plot.bottom - (value - low) / (high - low) * plot.h

    for value in (low, (low + high) / 2, high):
        ui.box(Box(plot.x, height(value), plot.w, 1), mix(theme.TRACK, theme.FAINT, 0.15))
        ui.text(format_value(value), plot.x - 8, height(value), 12, theme.FAINT, "right", axis)
    ui.text(ends[0], plot.x, plot.bottom + 15, 12, theme.FAINT)
    ui.text(ends[1], plot.right, plot.bottom + 15, 12, theme.FAINT, "right")

    across = [plot.x + (time - times[0]) / (times[-1] - times[0]) * plot.w for time in times]
    floor = plot.bottom + 14
    for line in sorted(lines, key=lambda line: line.values[-1]):
        for start, end in pairwise(zip(across, map(height, line.values), strict=True)):
            ui.line(start, end, 2.5, line.tint)
        ui.icon(line.icon, plot.right, height(line.values[-1]), 12, line.tint)
        floor = min(height(line.values[-1]), floor - 14)
        ui.text(label(line), plot.right + 8, floor, 12, mix(line.tint, theme.INK, 0.25), max_width=room - 12)


def round_up(value: float) -> float:
    """Round up to an axis limit that halves neatly."""
    if value <= 0:
        return 0
    unit = 10.0 ** math.floor(math.log10(value))
    return next(step * unit for step in (1, 2, 4, 6, 8, 10) if step * unit >= max(value, 2))
