"""Graceful shutdown: handles every way that the window can be made to close, and saves first."""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import pyglet

from mmv_arcade.ui.app.session_end import on_session_end

if TYPE_CHECKING:
    from mmv_arcade.ui.app.window import GameWindow

SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
POLL_SECONDS = 0.05
HUNG_SECONDS = 20  # the slowest tick that a script may cause takes about half of that


class Shutdown:
    """Runs the event loop, and ends it between two frames, where no tick is half done."""

    def __init__(self, window: GameWindow) -> None:
        self.signal: int | None = None
        self._window = window
        self._signalled_at = 0.0
        self._error: Exception | None = None
        self._saving = False

    def run(self) -> None:
        """Return when the window is closed or a signal has come. Raises what an event's handler raised."""
        self._window.on_error = self._fail
        pyglet.clock.schedule_interval(self._poll, POLL_SECONDS)
        try:
            self._window.run()
        finally:
            self._window.on_error = None
            pyglet.clock.unschedule(self._poll)
        if self._error:
            raise self._error

    @contextmanager
    def watching(self) -> Iterator[None]:
        """A context in which a signal is only recorded, and the end of the desktop session saves at once."""
        # After pyglet's own, which on macOS end the process. Under nohup, SIGHUP stays ignored.
        wanted = [number for number in SIGNALS if signal.getsignal(number) is not signal.SIG_IGN]
        before = {number: signal.signal(number, self._on_signal) for number in wanted}
        try:
            with on_session_end(self._window, self._save_without_drawing, self._ask_to_end):
                yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def save(self, can_draw: bool = True) -> None:
        """Save the draft or autosave the game, without asking."""
        from mmv_arcade.runtime.crash_report import rescue_draft

        self._saving, window = True, self._window
        messages = rescue_draft(window.current_draft)
        if window.autosaver and (error := window.autosaver.autosave(can_draw)):
            messages.append(error)
        with suppress(OSError):  # the terminal may be what has gone
            for line in messages:
                print(line, file=sys.stderr)

    def _save_without_drawing(self) -> None:
        self.save(can_draw=False)

    def _ask_to_end(self) -> None:
        self._on_signal(signal.SIGTERM, None)

    def _on_signal(self, number: int, frame: object) -> None:
        if self.signal is None:
            self.signal, self._signalled_at = number, time.monotonic()
        elif number == signal.SIGINT and not self._saving and self._is_hung():
            raise KeyboardInterrupt

    def _is_hung(self) -> bool:
        return time.monotonic() - self._signalled_at > HUNG_SECONDS

    def _poll(self, seconds: float) -> None:
        if self.signal is not None:
            pyglet.app.exit()

    def _fail(self, error: Exception) -> None:
        """Stop the loop on a handler's error. On Windows and macOS, ctypes would print it and carry on."""
        self._error = self._error or error
        pyglet.app.exit()
