"""The board game in the players' hands."""

from __future__ import annotations

from functools import partial

from mmv_arcade.engine.recording import record
from mmv_arcade.engine.session import Session
from mmv_arcade.saves.recordings import Replay, Save
from mmv_arcade.ui.board.play_screen import PlayScreen
from mmv_arcade.ui.board.presenter import Table
from mmv_arcade.ui.common.saving import Saving
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action
from mmv_arcade.ui.toolkit.notices import Choice, Dialog
from mmv_arcade.ui.toolkit.pages import paragraphs


class BoardScreen(PlayScreen):
    def __init__(self, window: BaseWindow, session: Session) -> None:
        super().__init__(window, Table(session))
        self.saving = Saving(self, self.game_in_play)
        self._commands |= self.saving.commands

    def game_in_play(self) -> Save:
        return Save(self.table.session)

    def leave_for(self, action: Action) -> None:
        self.saving.leave_for(action)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self.saving.tend(delta_time)

    def _menu(self) -> None:
        shown = self.table.shown
        choices = [
            *self.saving.choices(f"{shown.match.name}, round {shown.round}"),
            Choice("settings", "Settings", self.open_settings),
            Choice("new_game", "New game", self._new_game),
            Choice("title_screen", "Title screen", partial(self.leave_for, self.window.show_title)),
            Choice("quit", "Quit", self.window.on_close),
            Choice("resume", "Resume", partial(self.show, None), theme.GREEN),
        ]
        self.show(
            Dialog(
                "pause",
                theme.BLUE,
                shown.match.name,
                paragraphs(shown.match.board.description),
                choices,
            )
        )

    def _new_game(self) -> None:
        match = self.table.shown.match
        self.leave_for(partial(self.window.set_up_board, match.board, match))

    def _ways_on(self) -> list[Choice]:
        replay = Replay(record(self.table.session), None, sealed=True)
        return [
            Choice(
                "watch_replay",
                "Watch the replay",
                partial(self.leave_for, partial(self.window.watch, replay)),
            ),
            Choice("title_screen", "Title screen", partial(self.leave_for, self.window.show_title)),
            Choice("play_again", "Play again", self._new_game, theme.GREEN),
        ]
