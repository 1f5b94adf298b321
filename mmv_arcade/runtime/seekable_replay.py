"""A replay that can seek to any tick."""

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.memory import UNDO_BYTES, total_bytes
from mmv_arcade.engine.recording import Playback, Recording
from mmv_arcade.engine.session import Session
from mmv_arcade.runtime.undo import session_blocks

KEYFRAMES = 24


class SeekableReplay:
    """Plays a recording. Ticks only run forward, so it keeps a few forks as keyframes."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._playback = Playback(recording)
        self._keyframes = {0: self.session.fork()}
        self._spacing = recording.ticks // KEYFRAMES + 1

    @property
    def session(self) -> Session:
        return self._playback.session

    @property
    def ended(self) -> bool:
        return self.session.tick == self.recording.ticks

    def advance(self) -> list[Event]:
        """Run one tick, and after the last one any remaining orders. Raises DesyncError."""
        events = self._playback.advance() or []
        if self.ended:
            events += self._playback.execute_due()
            self._playback.check_end()
            return events
        if self.session.tick % self._spacing == 0 and self.session.tick not in self._keyframes:
            self._keyframes[self.session.tick] = self.session.fork()
            self._thin_keyframes()
        return events

    def _thin_keyframes(self) -> None:
        while (
            len(self._keyframes) > 2
            and total_bytes(map(session_blocks, self._keyframes.values())) > UNDO_BYTES
        ):
            self._spacing *= 2
            self._keyframes = {t: fork for t, fork in self._keyframes.items() if t % self._spacing == 0}

    def restore_keyframe(self, tick: int) -> None:
        """Go to the nearest known state at or before the tick. `advance` covers the rest."""
        nearest = max(keyframe for keyframe in self._keyframes if keyframe <= tick)
        if not nearest <= self.session.tick <= tick:
            self._playback = Playback(self.recording, self._keyframes[nearest].fork())
