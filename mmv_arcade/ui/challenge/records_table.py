"""A challenge's best runs, each with its replay."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mmv_arcade.challenge.records import Records, medal_for
from mmv_arcade.challenge.splits import game_time, stopwatch
from mmv_arcade.i18n import _, ngettext
from mmv_arcade.ui.common.stats import MEDAL_TINTS
from mmv_arcade.ui.common.wording import MEDALS
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import icon_button
from mmv_arcade.ui.toolkit.layout import Box, Column

ROWS = 5


def records_table(
    ui: UiContext,
    column: Column,
    records: Records,
    par: int | None,
    watch: Callable[[Path], object],
    latest: Path | None = None,
) -> None:
    row = column.row(26)
    ui.text(_("Your records"), row.x, row.centre[1], 16)
    ui.text(
        ngettext("{n} attempt", "{n} attempts", len(records.attempts)),
        row.right,
        row.centre[1],
        theme.SMALL,
        theme.FAINT,
        "right",
    )
    if not records.ranking:
        ui.paragraph(
            column,
            _("Finish a ranked run, and it stands here. Drop a friend's replay on the window to race it."),
            tint=theme.FAINT,
        )
    for place, run in enumerate(records.ranking[:ROWS], 1):
        row = column.row(30)
        y = row.centre[1]
        if run.replay == latest:
            ui.box(Box(row.x - 6, row.y, row.w + 12, row.h), theme.MEADOW, 8)
        ui.text(str(place), row.x + 2, y, tint=theme.FAINT)
        if medal := par and medal_for(run.ticks, par):
            ui.icon("medal", row.x + 28, y, 19, MEDAL_TINTS[medal])
            ui.hit_region(
                Box.around(row.x + 28, y, 22, 22), f"medal.{place}", MEDALS[medal], tip=MEDALS[medal]
            )
        ui.text(game_time(run.ticks, records.level), row.x + 44, y, 15, max_width=70)
        ui.text(
            _("Real {time}", time=stopwatch(run.attempt.real_time)),
            row.x + 120,
            y,
            theme.SMALL,
            theme.FAINT,
            max_width=92,
        )
        ui.text(run.attempt.began[:10], row.right - 36, y, theme.SMALL, theme.FAINT, "right", 72)
        icon_button(
            ui,
            (row.right - 14, y),
            f"watch_run.{place}",
            _("Watch run {place}", place=place),
            "play",
            partial(watch, run.replay),
        )
