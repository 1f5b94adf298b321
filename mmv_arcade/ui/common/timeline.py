"""Finds the events of a replay, for the markers on its seek bar."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.recording import DesyncError, Playback, Recording
from mmv_arcade.runtime import live_game
from mmv_arcade.sim.board.dice import OutOfDice
from mmv_arcade.ui.toolkit.colour import Colour

BUDGET_SHARE = 0.08  # of a frame's time for ticks


class TimelineMarker(NamedTuple):
    tick: int
    icon: str
    tint: Colour
    text: str


class Timeline:
    """Plays a second copy of the game ahead, a little each frame, since a recording holds only orders."""

    def __init__(
        self, recording: Recording, mark_for: Callable[[Event, int], TimelineMarker | None] | None
    ) -> None:
        """`mark_for` is called with each event and its tick. If it is None, nothing is played."""
        self.marks: list[TimelineMarker] = []
        self._ticks = self._play(recording, mark_for) if mark_for else iter(())

    def scan_ahead(self) -> None:
        deadline = time.perf_counter() + live_game.TICK_BUDGET * BUDGET_SHARE
        for _ in self._ticks:
            if time.perf_counter() > deadline:
                return

    def _play(
        self, recording: Recording, mark_for: Callable[[Event, int], TimelineMarker | None]
    ) -> Iterator[None]:
        try:
            playback = Playback(recording)
            while True:
                events = playback.execute_due()
                stepped = playback.advance()
                found = (mark_for(event, playback.session.tick) for event in (*events, *(stepped or ())))
                self.marks += filter(None, found)
                if stepped is None:
                    return
                yield
        except (DesyncError, AmountOverflow, OutOfDice):
            return  # the replay screen reports it on reaching that tick
