"""The panels of a timed run: its clocks, its splits, and its medal times."""

from collections.abc import Sequence

from mmv_arcade.challenge.records import Records, medal_times
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import Splits, game_milliseconds, game_time, segments, stopwatch
from mmv_arcade.i18n import _, decimal, ngettext
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.medals import Medal
from mmv_arcade.ui.common.stats import MEDAL_TINTS
from mmv_arcade.ui.common.wording import MEDALS
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box, Column

BEST_SEGMENT = colour("#B97F00")


def clocks(ui: UiContext, box: Box, ticks: int, real_time: int, level: Level) -> None:
    with ui.panel(*box):
        x = box.x + 14
        if box.w >= 160:  # in a narrow window the numbers need all the room
            ui.icon("stopwatch", box.x + 28, box.centre[1], 28, theme.PURPLE)
            x += 38
        room = box.right - x - 8
        ui.text(game_time(ticks, level), x, box.y + 22, theme.LARGE, max_width=room)
        ui.text(
            _("Real {time}", time=stopwatch(real_time)),
            x + 1,
            box.y + 45,
            theme.SMALL,
            theme.FAINT,
            max_width=room,
        )
        ui.hit_region(
            box,
            "clocks",
            _("Clocks"),
            tip=ngettext(
                "{n} tick. Runs rank by game time, so pausing costs nothing.",
                "{n} ticks. Runs rank by game time, so pausing costs nothing.",
                ticks,
            ),
        )


def fingerprint(ui: UiContext, row: Box, challenge: Challenge) -> None:
    ui.text(challenge.fingerprint, row.x, row.centre[1], tint=theme.PURPLE)
    tip = _("The same fingerprint is the same level.\n{code}", code=challenge.code)
    ui.hit_region(row, "fingerprint", _("Fingerprint"), tip=tip)


def highlight(ui: UiContext, row: Box) -> None:
    ui.box(Box(row.x - 5, row.y, row.w + 10, row.h), theme.TRACK, 6)


def split_rows(
    ui: UiContext,
    column: Column,
    splits: Splits,
    now: int,
    records: Records,
    compared: Sequence[int],
    height: float = 21,
) -> None:
    """Draw the splits: times so far, and then those `compared` with. A star marks a best segment."""
    lengths = segments(splits.ticks)
    for index, milestone in enumerate(splits.milestones):
        row, passed, running = column.row(height), index < len(lengths), index == len(lengths)
        y, ink = row.centre[1], theme.INK if passed or running else theme.FAINT
        if running:
            highlight(ui, row)
        ui.text(milestone.name, row.x, y, theme.SMALL, ink, max_width=row.w - 122)
        other = compared[index] if index < len(compared) else None
        shown = splits.ticks[index] if passed else other
        ui.text(
            "–" if shown is None else game_time(shown, records.level),
            row.right,
            y,
            theme.SMALL,
            ink,
            "right",
            54,
        )

        gold = passed and index < len(records.best_segments) and lengths[index] < records.best_segments[index]
        if gold:
            ui.icon("star", row.right - 113, y, 13, BEST_SEGMENT)
        if other is not None and (passed or running):
            lead = (splits.ticks[index] if passed else now) - other
            tint = BEST_SEGMENT if gold else theme.gain_colour(-lead)
            ui.text(difference(lead, records.level), row.right - 60, y, theme.SMALL, tint, "right", 44)


def medal_row(ui: UiContext, row: Box, par: int, level: Level) -> None:
    for cell, (medal, ticks) in zip(row.columns(len(Medal), 4), medal_times(par).items(), strict=True):
        ui.icon("medal", cell.x + 12, cell.centre[1], 26, MEDAL_TINTS[medal])
        name = _("Gold, par") if medal is Medal.GOLD else MEDALS[medal]
        ui.text(name, cell.x + 30, cell.centre[1] - 9, 12, theme.FAINT, max_width=cell.w - 32)
        ui.text(game_time(ticks, level), cell.x + 30, cell.centre[1] + 8, 15, max_width=cell.w - 32)


def difference(ticks: int, level: Level) -> str:
    return ("−" if ticks < 0 else "+") + decimal(game_milliseconds(abs(ticks), level) / 1000, fixed=True)
