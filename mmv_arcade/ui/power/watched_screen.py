"""A game screen that restarts whenever its level's files are saved."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from mmv_arcade.content.file_watcher import FileWatcher
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic
from mmv_arcade.i18n import _, ngettext
from mmv_arcade.runtime.live_game import LiveGame
from mmv_arcade.saves.recordings import Save
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.power.game_screen import GameScreen
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext

MAX_LISTED = 4


class WatchedScreen(GameScreen):
    def __init__(self, window: BaseWindow, game: Save, watch: FileWatcher, load: Callable[[], Save]) -> None:
        """`load` may raise BadFile."""
        super().__init__(window, LiveGame(game))
        self._watch, self._load = watch, load
        self._errors: list[Diagnostic] = []

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self._watch.changed(delta_time):
            self.restart()

    def restart(self) -> None:
        try:
            game = self._load()
            if not isinstance(game.session.setup, Level):
                raise BadFile(Diagnostic(str(self._watch.path), "this is now a board game"))
        except BadFile as bad:
            self._errors = bad.diagnostics
            self.show(None)
            return
        with self.window.sharing_autosaves(even_if_edited=True):
            self.window.play_watched(game, self._watch, self._load)
        fresh = self.window.current_view
        assert isinstance(fresh, WatchedScreen)
        fresh.game.speed, fresh.game.paused = self.game.speed, self.game.paused
        fresh.show(None)  # the designer has read the briefing
        fresh.refresh_ui()
        if game.session.setup.ground.terrain.shape == self.game.level.ground.terrain.shape:
            fresh.world_view.camera.centre, fresh.world_view.camera.zoom = (
                self.world_view.camera.centre,
                self.world_view.camera.zoom,
            )
        fresh.notify(_("Reloaded {file}.", file=self._watch.path.name), False)

    def build_ui(self, ui: UiContext) -> None:
        super().build_ui(ui)
        if self._errors:
            self._list_errors(ui)

    def _list_errors(self, ui: UiContext) -> None:
        with ui.panel(ui.screen.w / 2 - 245, 98, 490) as column:
            row = column.row(26, 6)
            ui.icon("warning", row.x + 11, row.centre[1], 22, theme.RED)
            ui.text(
                _("Not reloaded. This is the last good level."),
                row.x + 32,
                row.centre[1],
                theme.HEADING,
                max_width=row.w - 32,
            )
            for error in self._errors[:MAX_LISTED]:
                ui.paragraph(
                    column, str(error._replace(file=Path(error.file).name)), tint=theme.BAD, max_lines=2
                )
                column.y += 4
            if (more := len(self._errors) - MAX_LISTED) > 0:
                ui.paragraph(
                    column,
                    ngettext(
                        "And {n} more, which level check lists.",
                        "And {n} more, which level check lists.",
                        more,
                    ),
                    tint=theme.FAINT,
                )
