"""How a host or a guest sees a connection: a line to speak into, and an inbox of what was heard."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

from mmv_arcade.net.disconnects import Parting
from mmv_arcade.net.messages import Farewell, Message

BACKLOG = 128  # messages; no more are read until some have been taken


class Line(Protocol):
    """None of these blocks or fails. However a line ends, the last thing heard on it is a Farewell."""

    def send(self, *messages: Message) -> None: ...

    def hang_up(self, reason: Parting) -> None: ...

    def excuse(self) -> None:
        """Do not count the last message toward a flood: it was asked for."""


class Heard(NamedTuple):
    line: Line
    message: Message


class Inbox(SimpleQueue[Heard]):
    def take(self, wait: float = 0) -> Iterator[Heard]:
        """What is there, but never so much as to hold up a frame. It waits only for the first."""
        with suppress(Empty):
            yield self.get(timeout=wait)
            for _ in range(BACKLOG):
                yield self.get_nowait()


class Shortcut:
    """One end of a line with no socket. By this the host's own window is a guest like any other."""

    def __init__(self, ours: Inbox, theirs: Inbox, far_end: Shortcut | None = None) -> None:
        self._theirs = theirs
        self.far_end: Shortcut = far_end or Shortcut(theirs, ours, self)

    def send(self, *messages: Message) -> None:
        for message in messages:
            self._theirs.put(Heard(self.far_end, message))

    def hang_up(self, reason: Parting) -> None:
        for end in (self, self.far_end):
            end.send(Farewell(reason=reason))

    def excuse(self) -> None: ...
