"""A ranked run's screen."""

from __future__ import annotations

from functools import partial

from mmv_arcade.challenge.race import Race
from mmv_arcade.challenge.records import Records, folder_of
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import game_time
from mmv_arcade.challenge.verified import note_as_verified
from mmv_arcade.ui.challenge.panels import clocks, split_rows
from mmv_arcade.ui.challenge.results import RaceResults
from mmv_arcade.ui.common import keys
from mmv_arcade.ui.common.toolbar import HEIGHT as TOOLBAR_HEIGHT
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.power import toolbar
from mmv_arcade.ui.power.game_screen import GameScreen
from mmv_arcade.ui.power.sidebar import sidebar
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.notices import Choice

BARRED = {"undo": "undo", "hint": "hints", "quick_load": "loading"}


class RaceScreen(GameScreen):
    modal_commands = frozenset({"retry"})

    def __init__(self, window: BaseWindow, challenge: Challenge) -> None:
        self.race = Race(challenge)
        super().__init__(window, self.race)
        self.earlier_records = Records(challenge)  # the records from before this run
        autosaver = self.saving.autosaver
        autosaver.replay_folder, autosaver.attempt = folder_of(challenge), self.race.attempt
        autosaver.on_recorded = note_as_verified
        self._commands["retry"] = self.restart
        for command, what in BARRED.items():
            self._commands[command] = partial(self.notify, f"A ranked run has no {what}.", True)
        pause = keys.key_label(window.settings, "pause")
        self.notify(f"The clock waits for you. Build your opening, then press {pause}.", False)

    def restart(self) -> None:
        """Restart at once, without asking or autosaving."""
        error = self.saving.autosaver.record()
        self.window.race(self.race.challenge)
        if error and isinstance(retry := self.window.current_view, RaceScreen):
            retry.notify(error, True)

    def save_choices(self) -> list[Choice]:
        return super().save_choices()[:1]  # a save of it opens as an unranked game

    def on_update(self, delta_time: float) -> None:
        passed = len(self.race.splits.ticks)
        self.race.pass_real_time(delta_time)
        super().on_update(delta_time)
        if len(self.race.splits.ticks) > passed:
            self.window.sounds.play("split")

    def _on_game_over(self, won: bool) -> None:
        if not won:
            super()._on_game_over(won)
            return
        if error := self.saving.autosaver.record():
            self.notify(error, True)
        self.show(RaceResults(self, self.race, self.earlier_records))

    def draw_toolbar(self, ui: UiContext) -> None:
        right = toolbar.toolbar(ui, self.state, self._commands)
        width = min(164, ui.screen.w - toolbar.SHOP_ROOM - right - 16)
        box = Box(right + 10, ui.screen.h - theme.MARGIN - TOOLBAR_HEIGHT, width, TOOLBAR_HEIGHT)
        clocks(ui, box, self.game.session.tick, self.race.real_time, self.race.initial_level)

    def draw_sidebar(self, ui: UiContext) -> None:
        sidebar(ui, self.state, self._splits)

    def _splits(self, ui: UiContext, column: Column) -> None:
        row, challenge = column.row(22, 2), self.race.challenge
        ui.text(challenge.fingerprint, row.x, row.centre[1], tint=theme.PURPLE)
        ui.hit_region(
            row,
            "fingerprint",
            "Fingerprint",
            tip=f"The same fingerprint is the same level.\n{challenge.code}",
        )
        par = self.window.pars.of(challenge)
        ui.text(
            f"Par {game_time(par.ticks, challenge.level) if par else '–'}",
            row.right,
            row.centre[1],
            align="right",
        )
        split_rows(ui, column, self.race.splits, self.game.session.tick, self.earlier_records)
