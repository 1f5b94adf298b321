"""A recording that can be wound to any tick."""

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.memory import UNDO_BYTES, total_bytes
from mmv_arcade.engine.recording import Playback, Recording
from mmv_arcade.engine.session import Session
from mmv_arcade.runtime.undo import session_blocks

KEYFRAMES = 24


class SeekableReplay:
    """Ticks only run forward, so it keeps a few forks along the way to start again from."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._playback = Playback(recording)
        self._bookmarks = {0: self.session.fork()}
        self._spacing = recording.ticks // KEYFRAMES + 1

    @property
    def session(self) -> Session:
        return self._playback.session

    @property
    def ended(self) -> bool:
        return self.session.tick == self.recording.ticks

    def advance(self) -> list[Event]:
        """One tick. The last is followed by any orders that came after it. Raises Differs."""
        events = self._playback.advance() or []
        if self.ended:
            events += self._playback.execute_due()
            self._playback.check_end()
            return events
        if self.session.tick % self._spacing == 0 and self.session.tick not in self._bookmarks:
            self._bookmarks[self.session.tick] = self.session.fork()
            self._thin_bookmarks()
        return events

    def _thin_bookmarks(self) -> None:
        while (
            len(self._bookmarks) > 2
            and total_bytes(map(session_blocks, self._bookmarks.values())) > UNDO_BYTES
        ):
            self._spacing *= 2
            self._bookmarks = {t: fork for t, fork in self._bookmarks.items() if t % self._spacing == 0}

    def restore_keyframe(self, tick: int) -> None:
        """To the nearest place known at or before that tick. `advance` goes the rest of the way."""
        nearest = max(bookmark for bookmark in self._bookmarks if bookmark <= tick)
        if not nearest <= self.session.tick <= tick:
            self._playback = Playback(self.recording, self._bookmarks[nearest].fork())
