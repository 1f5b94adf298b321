"""The part of the results that shows where the time went."""

from mmv_arcade.challenge.comparisons import Comparison, time_lost
from mmv_arcade.challenge.splits import Splits, game_milliseconds, segments, stopwatch
from mmv_arcade.challenge.timing import ticks_by_speed, time_paused
from mmv_arcade.i18n import N_, _, decimal, listed, percent
from mmv_arcade.saves.header import Attempt
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.challenge.panels import difference
from mmv_arcade.ui.common.wording import sentences
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box, Column


def segment_rows(
    ui: UiContext, column: Column, splits: Splits, comparison: Comparison, level: Level, height: float
) -> None:
    """Each segment's length, and a bar for the time that it lost, to the right, or gained, to the left."""
    lost = time_lost(splits.ticks, comparison)
    largest = max([1, *map(abs, lost)])
    for index, length in enumerate(segments(splits.ticks)):
        row = column.row(height)
        y, track = row.centre[1], Box(row.x + 66, row.y, row.w - 126, row.h)
        ui.text(_seconds(length, level), row.x + 56, y, theme.SMALL, theme.FAINT, "right", 56)
        ui.box(Box(track.centre[0] - 0.75, row.y, 1.5, row.h), theme.TRACK)
        if index < len(lost):
            width = max(abs(lost[index]) / largest * track.w / 2, 2)
            if lost[index]:
                x = track.centre[0] - width * (lost[index] < 0)
                ui.box(
                    Box(x, y - 5, width, 10), theme.RED if lost[index] > 0 else theme.GREEN, min(width / 2, 3)
                )
            ui.text(
                difference(lost[index], level),
                row.right,
                y,
                theme.SMALL,
                theme.gain_colour(-lost[index]),
                "right",
                54,
            )


def game_time_summary(splits: Splits, comparison: Comparison, level: Level) -> str:
    if not (lost := time_lost(splits.ticks, comparison)):
        return _("This comparison has no times yet.")
    parts = [
        _(
            text,
            seconds=_seconds(abs(ticks), level),
            milestone=splits.milestones[lost.index(ticks)].name,
        )
        for text, ticks in (
            (N_("Most lost: {seconds}, up to {milestone}."), max(max(lost), 0)),
            (N_("Most gained: {seconds}, up to {milestone}."), min(min(lost), 0)),
        )
        if ticks
    ]
    return sentences(*parts) or _("Every segment is level with this comparison.")


def real_time_summary(attempt: Attempt) -> str:
    ticks = attempt.splits[-1]
    speeds = [
        _("{share} at {speed}x", share=percent(100 * part / ticks), speed=speed)
        for speed, part in ticks_by_speed(attempt, ticks).items()
    ]
    paused = _("Paused for {time}.", time=stopwatch(time_paused(attempt)))
    return sentences(
        paused if attempt.pauses else _("No pause."), _("Played {speeds}.", speeds=listed(speeds, ","))
    )


def _seconds(ticks: int, level: Level) -> str:
    return _(
        "{seconds} s",
        seconds=decimal(game_milliseconds(ticks, level) / 1000, 2, fixed=True),
    )
