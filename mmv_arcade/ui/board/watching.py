"""Watching a recorded board game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mmv_arcade.board import news
from mmv_arcade.core.events import Event
from mmv_arcade.files.recordings import Save
from mmv_arcade.game.recording import Recording, mended
from mmv_arcade.ui import theme
from mmv_arcade.ui.board import app
from mmv_arcade.ui.board.screen import TableScreen
from mmv_arcade.ui.board.table import ReplayedTable
from mmv_arcade.ui.board.wording import SEAT_SIGNS
from mmv_arcade.ui.paint.layout import Box
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.timeline import Mark, Timeline
from mmv_arcade.ui.widgets import toolbar
from mmv_arcade.ui.widgets.notices import Choice
from mmv_arcade.ui.widgets.reel_bar import Scale, reel_bar

if TYPE_CHECKING:
    from mmv_arcade.ui.views.window import GameWindow


class BoardReplayScreen(TableScreen):
    table: ReplayedTable

    def __init__(self, window: GameWindow, recording: Recording) -> None:
        super().__init__(window, ReplayedTable(recording))
        self._commands["menu"] = window.show_title
        self._rounds: list[int] = []  # the tick at which each begins
        self._timeline = Timeline(recording, self._note)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self._timeline.look_ahead()

    def _note(self, event: Event, tick: int) -> Mark | None:
        """Notes where a round begins, and returns the event's mark if it is worth one."""
        name, when = self.table.shown.name, f"Round {len(self._rounds)}"
        match event.story:
            case news.TurnBegan(_, number) | news.TurnMissed(_, number) if number > len(self._rounds):
                self._rounds.append(tick if self._rounds else 0)
            case news.Repaired(seat, stop) if stop.facility:
                return Mark(
                    tick, "wrench", SEAT_SIGNS[seat].tint, f"{when}, {name(seat)}: {stop.facility.name}"
                )
            case news.Allied(seat, ally):
                return Mark(
                    tick, "handshake", theme.TEAL, f"{when}: {name(seat)} and {name(ally)} are allies"
                )
            case news.Ended():
                return Mark(tick, "trophy", theme.AMBER, "The end")
        return None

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
            Scale(length, self._rounds, (), self._timeline.marks),
            table.session.tick,
            f"Round {table.shown.round}",
            table.seek,
            lambda: self.window.resume(Save(mended(table.session))),
            self.window.show_title,
        )
        return top - 10
