"""The screen of a board game that is played on this machine."""

from __future__ import annotations

from functools import partial

from mmv_arcade.engine.recording import record
from mmv_arcade.engine.session import Session
from mmv_arcade.i18n import _
from mmv_arcade.saves.recordings import Replay, Save
from mmv_arcade.ui.board.play_screen import BoardPlayScreen
from mmv_arcade.ui.board.presenter import BoardPresenter
from mmv_arcade.ui.common.saving import SaveController
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action
from mmv_arcade.ui.toolkit.notices import Choice, Dialog
from mmv_arcade.ui.toolkit.pages import paragraphs


class LocalBoardScreen(BoardPlayScreen):
    def __init__(self, window: BaseWindow, session: Session) -> None:
        super().__init__(window, BoardPresenter(session))
        self.saving = SaveController(self, self.current_game)
        self._commands |= self.saving.commands

    def current_game(self) -> Save:
        return Save(self.presenter.session)

    def request_leave(self, action: Action) -> None:
        self.saving.request_leave(action)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self.saving.update(delta_time)

    def _menu(self) -> None:
        shown = self.presenter.shown
        choices = [
            *self.saving.choices(_("{board}, round {round}", board=_(shown.match.name), round=shown.round)),
            Choice("settings", _("Settings"), self.open_settings),
            self._tips_choice(),
            Choice("new_game", _("New game"), self._new_game),
            Choice("title_screen", _("Title screen"), partial(self.request_leave, self.window.show_title)),
            Choice("quit", _("Quit"), self.window.on_close),
            Choice("resume", _("Resume"), partial(self.show, None), theme.GREEN),
        ]
        self.show(
            Dialog(
                "pause",
                theme.BLUE,
                _(shown.match.name),
                paragraphs(_(shown.match.board.description)),
                choices,
            )
        )

    def _new_game(self) -> None:
        match = self.presenter.shown.match
        self.request_leave(partial(self.window.set_up_board, match.board, match))

    def _end_choices(self) -> list[Choice]:
        replay = Replay(record(self.presenter.session), None, checksum_ok=True)
        return [
            Choice(
                "watch_replay",
                _("Watch the replay"),
                partial(self.request_leave, partial(self.window.watch, replay)),
            ),
            Choice("title_screen", _("Title screen"), partial(self.request_leave, self.window.show_title)),
            Choice("play_again", _("Play again"), self._new_game, theme.GREEN),
        ]
