"""Audio output through pyglet, on a thread of its own so that a dead or frozen sound server is only silence.

pyglet's PulseAudio driver waits for the server in every call, with no timeout.
"""

import atexit
import threading
import time
import wave
from collections import deque
from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from pyglet import media
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.player_worker_thread import PlayerWorkerThread

TIMEOUT = 0.25  # seconds that the game waits for the driver before it goes on without it
TAIL = 1.0  # seconds that a stream stays open after its clip, for a device that starts late
MAX_EFFECTS = 32  # at once; PulseAudio allows 256 streams among all programs


class Clip(NamedTuple):
    samples: bytes
    format: AudioFormat

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.format.bytes_per_second


def read_clip(path: Path) -> Clip | None:
    """A 16-bit WAV file, or None if it is missing, damaged or of a format that a driver could refuse."""
    try:
        with wave.open(str(path)) as file:
            form = AudioFormat(file.getnchannels(), 8 * file.getsampwidth(), file.getframerate())
            if form.sample_size != 16 or form.channels > 2 or not 8_000 <= form.sample_rate <= 96_000:
                return None
            samples = file.readframes(file.getnframes())
    except (OSError, EOFError, RuntimeError, wave.Error):  # RuntimeError: a chunk of the wrong size
        return None
    whole = samples[: form.align(len(samples))]
    return Clip(whole, form) if whole else None


class EndlessSource(media.Source):
    """A clip that repeats, or is followed by silence.

    PulseAudio starts a stream only when its buffer is full, which a short clip alone never makes it.
    And pyglet would handle the end of a source on the main thread, with a gap in a loop.
    """

    def __init__(self, clip: Clip, repeat: bool) -> None:
        self.audio_format = clip.format  # type: ignore[assignment]
        self._clip, self._repeat, self._position = clip, repeat, 0

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        samples, data = self._clip.samples, b""
        while len(data) < num_bytes and self._position < len(samples):
            part = samples[self._position : self._position + num_bytes - len(data)]
            data += part
            self._position += len(part)
            if self._repeat:
                self._position %= len(samples)
        return AudioData(data.ljust(num_bytes, b"\0"), num_bytes)


class _Player(media.Player):
    def __del__(self) -> None:
        """Do nothing. pyglet's version would call the driver from whichever thread collects garbage."""


class AudioOutput:
    """The open streams, and the thread that makes every call to the driver."""

    def __init__(self) -> None:
        self.broken = False  # permanent: pyglet connects to the server only once
        self._effects: deque[tuple[float, media.Player]] = deque()  # each with when to close it
        self._loops: dict[str, media.Player] = {}
        self._calls: SimpleQueue[tuple[Callable[[], None], threading.Event] | None] = SimpleQueue()
        self._last_call = threading.Event()
        self._last_call.set()
        self._thread: threading.Thread | None = None

    def play(self, clip: Clip, volume: float) -> None:
        def start() -> None:
            if len(self._effects) >= MAX_EFFECTS:
                self._effects.popleft()[1].delete()
            player = _Player()
            self._effects.append((time.monotonic() + clip.seconds + TAIL, player))
            _start(player, EndlessSource(clip, repeat=False), volume)

        self._call(start)

    def loop(self, name: str, clip: Clip, volume: float) -> bool:
        """Start a loop, or change its volume. Returns whether the driver took the call."""

        def adjust() -> None:
            if name in self._loops:
                self._loops[name].volume = volume
            else:
                player = self._loops[name] = _Player()
                _start(player, EndlessSource(clip, repeat=True), volume)

        return self._call(adjust)

    def close(self) -> None:
        if (thread := self._thread) is None:
            return
        self._thread = None
        atexit.unregister(self.close)
        self._calls.put(None)
        thread.join(4 * TIMEOUT)
        if thread.is_alive() or self.broken:
            self.broken = True
            atexit.unregister(media.drivers._delete_audio_driver)  # it would wait for the server too

    def _call(self, call: Callable[[], None]) -> bool:
        """Run a call on the audio thread, or drop it if one is stuck, so that no sound plays late."""
        if self.broken or not self._last_call.is_set():
            return False
        if self._thread is None:
            self._catch_driver_errors()
            self._thread = threading.Thread(target=self._serve, name="audio", daemon=True)
            self._thread.start()
            atexit.register(self.close)
        self._last_call = threading.Event()
        self._calls.put((call, self._last_call))
        self._last_call.wait(TIMEOUT)
        return True

    def _catch_driver_errors(self) -> None:
        """Silence the traceback with which pyglet's streaming thread dies when the server goes."""
        previous = threading.excepthook

        def hook(failure: threading.ExceptHookArgs) -> None:
            if isinstance(failure.thread, PlayerWorkerThread):
                self.broken = True
            else:
                previous(failure)

        threading.excepthook = hook

    def _serve(self) -> None:
        while True:
            try:
                request = self._calls.get(timeout=0.1 if self._effects else None)
            except Empty:
                self._attempt(self._close_finished)
                continue
            if request is None:
                break
            call, done = request
            self._attempt(call)
            done.set()
            self._attempt(self._close_finished)
        while self._effects:
            self._attempt(self._effects.pop()[1].delete)
        while self._loops:
            self._attempt(self._loops.popitem()[1].delete)

    def _attempt(self, call: Callable[[], None]) -> None:
        try:
            call()
        except Exception:  # each driver has its own errors, and none should end the game
            self.broken = True

    def _close_finished(self) -> None:
        for effect in list(self._effects):
            until, player = effect
            if until <= time.monotonic():
                self._effects.remove(effect)
                player.delete()


def _start(player: media.Player, source: media.Source, volume: float) -> None:
    player.volume = volume
    player.queue(source)
    player.play()
