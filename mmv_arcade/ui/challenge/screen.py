"""A ranked run's screen."""

from __future__ import annotations

from functools import partial

from mmv_arcade.challenge.livesplit_client import LiveSplitClient
from mmv_arcade.challenge.race import Race
from mmv_arcade.challenge.records import Records, folder_of
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import game_milliseconds, game_time
from mmv_arcade.challenge.verified import note_as_verified
from mmv_arcade.i18n import N_, _
from mmv_arcade.profile.settings import split_address
from mmv_arcade.ui.challenge.comparison_picker import ComparisonPicker
from mmv_arcade.ui.challenge.ghost_layer import GhostLayer
from mmv_arcade.ui.challenge.panels import clocks, fingerprint, split_rows
from mmv_arcade.ui.challenge.results import RaceResults
from mmv_arcade.ui.common import keys
from mmv_arcade.ui.common.toolbar import HEIGHT as TOOLBAR_HEIGHT
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.power import toolbar
from mmv_arcade.ui.power.game_screen import GameScreen
from mmv_arcade.ui.power.sidebar import sidebar
from mmv_arcade.ui.render.rows import join
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.notices import Choice
from mmv_arcade.ui.toolkit.quads import Floats

BARRED = {
    "undo": N_("A ranked run has no undo."),
    "hint": N_("A ranked run has no hints."),
    "quick_load": N_("A ranked run has no loading."),
}


class RaceScreen(GameScreen):
    modal_commands = frozenset({"retry"})

    def __init__(self, window: BaseWindow, challenge: Challenge) -> None:
        self.race = Race(challenge)
        super().__init__(window, self.race)
        self.earlier_records = Records(challenge)  # the records from before this run
        self.comparisons = ComparisonPicker(self, challenge, self.earlier_records)
        self.ghost_layer: GhostLayer | None = None
        self._livesplit: LiveSplitClient | None = None  # set while this run is being sent
        self._has_started = False
        autosaver = self.saving.autosaver
        autosaver.replay_folder = folder_of(challenge)
        autosaver.attempt = lambda: self.race.attempt(window.settings.runner)
        autosaver.on_recorded = note_as_verified
        self._commands["retry"] = self.restart
        for command, why in BARRED.items():
            self._commands[command] = partial(self.notify, why, True)
        pause = keys.key_label(window.settings, "pause")
        self.notify(_("The clock waits for you. Build your opening, then press {key}.", key=pause), False)

    def restart(self) -> None:
        """Restart at once, without asking or autosaving."""
        error = self.saving.autosaver.record()
        self.window.race(self.race.challenge)
        if isinstance(retry := self.window.current_view, RaceScreen):
            retry.comparisons.continue_from(self.comparisons)
            if error:
                retry.notify(error, True)

    def save_choices(self) -> list[Choice]:
        return super().save_choices()[:1]  # a save of it opens as an unranked game

    def on_update(self, delta_time: float) -> None:
        passed = len(self.race.splits.ticks)
        self.race.pass_real_time(delta_time, in_menu=self.modal is not None)
        super().on_update(delta_time)
        if len(self.race.splits.ticks) > passed:
            self.window.sounds.play("split")
        self._update_livesplit()

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self._livesplit:
            self._livesplit.reset()

    def marks(self) -> tuple[Floats, Floats]:
        (under, over), rival = super().marks(), self.comparisons.chosen
        if not rival.orders:
            self.ghost_layer = None
            return under, over
        if not self.ghost_layer or self.ghost_layer.rival.id != rival.id:
            self.ghost_layer = GhostLayer(rival, self.state)
        ghosts_under, ghosts_over = self.ghost_layer.marks(self.window.gpu.sprites)
        return join([ghosts_under, under]), join([ghosts_over, over])

    def draw_map_labels(self, ui: UiContext) -> None:
        super().draw_map_labels(ui)
        if self.ghost_layer:
            self.ghost_layer.draw_name(ui)

    def _update_livesplit(self) -> None:
        """A run is sent only if the option is on as it starts, and only until it is turned off."""
        race, settings = self.race, self.window.settings
        if race.started and not self._has_started:
            self._has_started = True
            if settings.livesplit:
                self._livesplit = self.window.livesplit
                self._livesplit.start(split_address(settings.livesplit_address))
        if self._livesplit and not settings.livesplit:
            self._livesplit.stop()
            self._livesplit = None
        if self._livesplit:
            *splits, now = (
                game_milliseconds(tick, race.initial_level)
                for tick in (*race.splits.ticks, race.session.tick)
            )
            self._livesplit.update(splits, now, race.real_time)
            if error := self._livesplit.take_error():
                self.notify(error, True)

    def _on_game_over(self, won: bool) -> None:
        if not won:
            super()._on_game_over(won)
            return
        if error := self.saving.autosaver.record():
            self.notify(error, True)
        self.show(RaceResults(self, self.race, self.earlier_records, self.comparisons.with_times()))

    def draw_toolbar(self, ui: UiContext) -> None:
        right = toolbar.toolbar(ui, self.state, self._commands)
        width = min(164, ui.screen.w - toolbar.SHOP_ROOM - right - 16)
        box = Box(right + 10, ui.screen.h - theme.MARGIN - TOOLBAR_HEIGHT, width, TOOLBAR_HEIGHT)
        clocks(ui, box, self.game.session.tick, self.race.real_time, self.race.initial_level)

    def draw_sidebar(self, ui: UiContext) -> None:
        sidebar(ui, self.state, self._splits)

    def _splits(self, ui: UiContext, column: Column) -> None:
        row, challenge = column.row(22, 2), self.race.challenge
        fingerprint(ui, row, challenge)
        par = self.window.pars.of(challenge)
        ui.text(
            _("Par {time}", time=game_time(par.ticks, challenge.level) if par else "–"),
            row.right,
            row.centre[1],
            align="right",
        )
        self.comparisons.draw(ui, column.row(22, 3))
        compared = self.comparisons.chosen.splits
        split_rows(ui, column, self.race.splits, self.game.session.tick, self.earlier_records, compared)
