"""What happens when in a replay, for the marks on its bar."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.recording import DesyncError, Playback, Recording
from mmv_arcade.runtime import live_game
from mmv_arcade.sim.board.dice import OutOfDice
from mmv_arcade.ui.toolkit.colour import Colour

SHARE = 0.08  # of a frame's time for ticks


class TimelineMarker(NamedTuple):
    tick: int
    icon: str
    tint: Colour
    text: str


class Timeline:
    """A recording holds only orders. So a second copy of the game is played ahead, a little in each frame."""

    def __init__(
        self, recording: Recording, mark_for: Callable[[Event, int], TimelineMarker | None] | None
    ) -> None:
        """`mark_for` is given each event and its tick. Without it, nothing is played."""
        self.marks: list[TimelineMarker] = []
        self._ticks = self._play(recording, mark_for) if mark_for else iter(())

    def scan_ahead(self) -> None:
        out_of_time = time.perf_counter() + live_game.TICK_BUDGET * SHARE
        for _ in self._ticks:
            if time.perf_counter() > out_of_time:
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
            return  # the viewer says why, when it gets there
