"""Sends a ranked run's start, splits, game time and reset to LiveSplit's TCP server."""

import queue
import socket
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mmv_arcade.i18n import N_

QUEUE_SIZE = 64
TIMEOUT = 2.0  # seconds, to connect or to send
CLOCK_INTERVAL = 100  # real milliseconds between updates of the game time

Address = tuple[str, int]


class _Message(NamedTuple):
    run: int
    text: str
    connect_to: Address | None = None  # set on a run's first message


class LiveSplitClient:
    """Only `close` waits for anything: a thread does the connecting and sending.

    Each run gets a new connection. After a failure the rest of that run is dropped, since a timer that has
    missed one split would show all later ones on the wrong row.
    """

    def __init__(self) -> None:
        self._queue = queue.Queue[_Message | None](QUEUE_SIZE)
        self._errors = queue.SimpleQueue[str]()
        self._thread = threading.Thread(target=self._send_queued, name="LiveSplit", daemon=True)
        self._run = self._splits_sent = self._clock_due = self._clock_sent = 0
        self._sending = False

    def start(self, address: Address) -> None:
        if not self._thread.ident:
            self._thread.start()
        self._run += 1
        self._sending, self._splits_sent, self._clock_due, self._clock_sent = True, 0, 0, 0
        # LiveSplit's own game clock stays paused, so that it shows only the times that it is given.
        self._put(f"reset\nstarttimer\npausegametime\n{_set_game_time(0)}", address)

    def update(self, splits: Sequence[int], game_time: int, real_time: int) -> None:
        """Send what is new. `splits` holds the game time of each so far. All are in milliseconds."""
        for split in splits[self._splits_sent :]:
            self._put(f"{_set_game_time(split)}split\n")
            self._splits_sent, self._clock_sent = self._splits_sent + 1, split
        # The clock can be skipped, so it leaves the queue to the splits when the server is slow.
        if game_time != self._clock_sent and real_time >= self._clock_due and self._queue.empty():
            self._put(_set_game_time(game_time))
            self._clock_sent, self._clock_due = game_time, real_time + CLOCK_INTERVAL

    def reset(self) -> None:
        self._put("reset\n")
        self.stop()

    def stop(self) -> None:
        """Send no more of this run."""
        self._sending = False

    def take_error(self) -> str | None:
        """A message for the player, once for each run that failed."""
        return None if self._errors.empty() else self._errors.get_nowait()

    def close(self) -> None:
        """Reset the run, if there is one, and give the thread a moment to send that before it ends."""
        self.reset()
        if self._thread.is_alive():
            with suppress(queue.Full):
                self._queue.put_nowait(None)
                self._thread.join(0.25)

    def _put(self, text: str, connect_to: Address | None = None) -> None:
        try:
            if self._sending:
                self._queue.put_nowait(_Message(self._run, text, connect_to))
        except queue.Full:
            self._sending = False
            self._errors.put(N_("LiveSplit is too slow, so the rest of this run is not sent to it."))

    def _send_queued(self) -> None:
        connection: socket.socket | None = None
        while True:
            message = self._queue.get()
            if connection and (message is None or message.connect_to):
                connection.close()
                connection = None
            if message is None:
                return
            try:
                if message.connect_to and message.run == self._run:  # a run that is over needs none
                    connection = socket.create_connection(message.connect_to, TIMEOUT)
                    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                if connection:
                    connection.sendall(message.text.encode("ascii"))
            except (OSError, UnicodeError):  # the second is for a malformed host name
                if connection:
                    connection.close()
                connection = None
                self._errors.put(N_("LiveSplit does not answer. Start its TCP server before your next run."))


def _set_game_time(milliseconds: int) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"setgametime {seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{rest:03}\n"
