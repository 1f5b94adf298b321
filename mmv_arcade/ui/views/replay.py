"""Watching a recorded power game."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from mmv_arcade.challenge.splits import game_time
from mmv_arcade.core.events import Event
from mmv_arcade.files.recordings import Save
from mmv_arcade.game.recording import Differs, Recording, mended
from mmv_arcade.glassbox.bins import AmountOverflow
from mmv_arcade.power.incidents import Incident
from mmv_arcade.ui import theme
from mmv_arcade.ui.paint.layout import Box
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.replayed_game import ReplayedGame
from mmv_arcade.ui.views.power import PowerScreen
from mmv_arcade.ui.widgets import toolbar
from mmv_arcade.ui.widgets.reel_bar import reel_bar

if TYPE_CHECKING:
    from mmv_arcade.ui.views.window import GameWindow


class ReplayScreen(PowerScreen):
    game: ReplayedGame

    def __init__(self, window: GameWindow, recording: Recording) -> None:
        super().__init__(window, ReplayedGame(recording))
        self._commands["menu"] = window.show_title

    def _advance(self, seconds: float, running: bool) -> None:
        game = self.game
        if running and game.reel.ended and game.sought is None:  # Play, at the end, starts again
            game.seek(0)
        try:
            if game.sought is None:
                super()._advance(seconds, running)
            else:
                game.wind()
        except Differs as difference:
            self._stop(f"This replay {difference}. From here on it is not the game that was played.")
        except AmountOverflow as overflow:
            self._halt(str(overflow))

    def _react(self, events: list[Event]) -> None:
        super()._react(events)
        for event in events:
            if isinstance(event.story, Incident) and event.story.message:
                self.say(" ".join(event.story.message.split()), False)

    def _halt(self, cause: str) -> None:
        self._stop(f"This replay cannot go on: {cause}.")
        self.game.seek(0)

    def _stop(self, why: str) -> None:
        self.game.paused, self.game.sought = True, None
        self.say(why, True)

    def _bottom_row(self, pen: Pen) -> None:
        game, left = self.game, toolbar.watching_tools(pen, self.desk, self._commands) + 10
        top, tick = pen.screen.h - theme.MARGIN - toolbar.HEIGHT, game.session.tick
        length = game.reel.recording.ticks
        reel_bar(
            pen,
            Box(left, top, pen.screen.w - theme.MARGIN - left, toolbar.HEIGHT),
            (tick if game.sought is None else game.sought) / max(length, 1),
            f"{game_time(tick)} of {game_time(length)}",
            lambda share: game.seek(round(share * length)),
            self._play_on,
            partial(self.leave_for, self.window.show_title),
        )

    def _play_on(self) -> None:
        session = mended(self.game.session)
        samples = [sample for sample in self.game.history.samples if sample.tick <= session.tick]
        self.leave_for(partial(self.window.resume, Save(session, samples)))
