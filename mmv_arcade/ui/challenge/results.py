"""The results panel of a ranked run."""

from __future__ import annotations

from functools import partial

from mmv_arcade.challenge.pars import Par
from mmv_arcade.challenge.race import Race
from mmv_arcade.challenge.records import Records, medal_for
from mmv_arcade.challenge.splits import game_time, stopwatch
from mmv_arcade.ui.challenge.panels import difference, medal_row, split_rows
from mmv_arcade.ui.challenge.records_table import records_table
from mmv_arcade.ui.common import keys, wording
from mmv_arcade.ui.common.loading import watch_replay
from mmv_arcade.ui.common.stats import MEDAL_TINTS
from mmv_arcade.ui.power.game_screen import GameScreen
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, separator
from mmv_arcade.ui.toolkit.layout import Box, Column


class RaceResults:
    confetti = True

    def __init__(self, screen: GameScreen, race: Race, earlier: Records) -> None:
        """`earlier` holds the records from before this run."""
        self._screen, self._race, self._earlier = screen, race, earlier
        self._ticks = race.splits.ticks[-1]
        self._records = Records(race.challenge)

    def cancel(self) -> None:
        self._screen.request_leave(partial(self._screen.window.show_title, self._race.challenge))

    def draw(self, ui: UiContext) -> None:
        screen, frame = self._screen, Box.around(*ui.screen.centre, 800, 500)
        par = screen.window.pars.of(self._race.challenge)
        with ui.panel(*frame, pad=24) as column:
            self._summary(ui, column.row(92), par)
            separator(ui, column)
            left, right = (Column(box.x, box.y + 4, box.w) for box in column.row(0).columns(2, 36))
            if par:
                medal_row(ui, left.row(40), par.ticks, self._race.level)
            else:
                ui.text(screen.window.pars.status(self._race.challenge), left.x, left.row(40).centre[1])
            separator(ui, left)
            split_rows(ui, left, self._race.splits, self._ticks, self._earlier, 26)
            watch, replay = partial(watch_replay, screen), screen.saving.autosaver.replay_path
            records_table(ui, right, self._records, par and par.ticks, watch, replay)

            cells = Box(column.x, frame.bottom - 72, column.w, 48).columns(4, 10)
            button(ui, cells[0], "challenges", "Challenges", self.cancel, icon="back")
            if replay:
                button(ui, cells[1], "watch_yours", "Watch yours", partial(watch, replay), icon="film")
            if par:
                button(ui, cells[2], "watch_bot", "Watch the bot", partial(watch, par.replay), icon="robot")
            label = f"Retry ({keys.key_label(screen.window.settings, 'retry')})"
            button(
                ui,
                cells[3],
                "retry",
                "Retry",
                screen.restart,
                theme.GREEN,
                icon="restart",
                label=label,
                size=17,
            )

    def _summary(self, ui: UiContext, row: Box, par: Par | None) -> None:
        medal, best = medal_for(self._ticks, par.ticks) if par else None, self._earlier.best
        badge(
            ui,
            (row.x + 44, row.y + 44),
            "medal" if medal else "flag",
            MEDAL_TINTS[medal] if medal else theme.PURPLE,
            radius=42,
        )
        headline = f"{medal} medal" if medal else "Finished"
        if best is None or self._ticks < best.ticks:
            headline += ": a personal best!"
        x, challenge = row.x + 104, self._race.challenge
        ui.text(headline, x, row.y + 18, theme.TITLE, max_width=440)
        ui.text(
            f"{challenge.level.name}, {challenge.fingerprint}", x, row.y + 48, 15, theme.FAINT, max_width=420
        )
        against = [f"{difference(self._ticks - par.ticks, challenge.level)} s on par"] if par else []
        against += [f"{difference(self._ticks - best.ticks, challenge.level)} s on your best"] if best else []
        ui.text(", ".join(against), x, row.y + 70, 15, theme.FAINT, max_width=420)
        ui.text(
            game_time(self._ticks, challenge.level), row.right, row.y + 22, 40, align="right", max_width=190
        )
        ui.text(
            f"{self._ticks:,} ticks, {wording.days(self._ticks)}",
            row.right,
            row.y + 54,
            tint=theme.FAINT,
            align="right",
        )
        ui.text(
            f"Real {stopwatch(self._race.real_time)}", row.right, row.y + 73, tint=theme.FAINT, align="right"
        )
