"""How a host or a guest sees a connection: a line to speak into, and an inbox of what was heard."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

from mmv_arcade.net.disconnects import DisconnectReason
from mmv_arcade.net.messages import Disconnect, Message

BACKLOG = 128  # messages; no more are read until some have been taken


class Channel(Protocol):
    """None of these blocks or fails. However a line ends, the last thing heard on it is a Farewell."""

    def send(self, *messages: Message) -> None: ...

    def hang_up(self, reason: DisconnectReason) -> None: ...

    def excuse(self) -> None:
        """Do not count the last message toward a flood: it was asked for."""


class Received(NamedTuple):
    line: Channel
    message: Message


class Inbox(SimpleQueue[Received]):
    def take(self, wait: float = 0) -> Iterator[Received]:
        """What is there, but never so much as to hold up a frame. It waits only for the first."""
        with suppress(Empty):
            yield self.get(timeout=wait)
            for _ in range(BACKLOG):
                yield self.get_nowait()


class LocalChannel:
    """One end of a line with no socket. By this the host's own window is a guest like any other."""

    def __init__(self, ours: Inbox, theirs: Inbox, far_end: LocalChannel | None = None) -> None:
        self._theirs = theirs
        self.far_end: LocalChannel = far_end or LocalChannel(theirs, ours, self)

    def send(self, *messages: Message) -> None:
        for message in messages:
            self._theirs.put(Received(self.far_end, message))

    def hang_up(self, reason: DisconnectReason) -> None:
        for end in (self, self.far_end):
            end.send(Disconnect(reason=reason))

    def excuse(self) -> None: ...
