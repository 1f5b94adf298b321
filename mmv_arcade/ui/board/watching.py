"""Watching a recorded board game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mmv_arcade.files.recordings import Save
from mmv_arcade.game.recording import Recording, mended
from mmv_arcade.ui import theme
from mmv_arcade.ui.board import app
from mmv_arcade.ui.board.screen import TableScreen
from mmv_arcade.ui.board.table import ReplayedTable
from mmv_arcade.ui.paint.layout import Box
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.widgets import toolbar
from mmv_arcade.ui.widgets.notices import Choice
from mmv_arcade.ui.widgets.reel_bar import reel_bar

if TYPE_CHECKING:
    from mmv_arcade.ui.views.window import GameWindow


class BoardReplayScreen(TableScreen):
    table: ReplayedTable

    def __init__(self, window: GameWindow, recording: Recording) -> None:
        super().__init__(window, ReplayedTable(recording))
        self._commands["menu"] = window.show_title

    def _ways_on(self) -> list[Choice]:
        return [
            Choice("Title screen", self.window.show_title),
            Choice("Watch again", self._rewind, theme.GREEN),
        ]

    def _rewind(self) -> None:
        self.table.seek(0)
        self.show(None)

    def _bottom_row(self, pen: Pen) -> float:
        table, top = self.table, pen.screen.h - theme.MARGIN - toolbar.HEIGHT
        pace = [toolbar.pause_tool(table.paused), *self._speed_tools()]
        left = toolbar.tool_groups(pen, self.window.settings, self._commands, pace) + 10
        length = table.reel.recording.ticks
        reel_bar(
            pen,
            Box(left, top, pen.screen.w - theme.MARGIN - app.WIDTH - 10 - left, toolbar.HEIGHT),
            table.session.tick / max(length, 1),
            f"Round {table.shown.round}",
            lambda share: table.seek(round(share * length)),
            lambda: self.window.resume(Save(mended(table.session))),
            self.window.show_title,
        )
        return top - 10
