"""A connection as the game sees it: a channel to send on, and an inbox of received messages."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

from mmv_arcade.net.disconnects import DisconnectReason
from mmv_arcade.net.messages import DisconnectMessage, Message

BACKLOG = 128  # messages; reading pauses while the inbox holds more


class Channel(Protocol):
    """The sending end of a connection. No method blocks or fails.

    However a channel ends, the last message received from it is a `DisconnectMessage`.
    """

    def send(self, *messages: Message) -> None: ...

    def hang_up(self, reason: DisconnectReason) -> None: ...

    def exempt_from_rate_limit(self) -> None:
        """Exempt the last message received from the rate limit, since it was asked for."""


class Received(NamedTuple):
    line: Channel
    message: Message


class Inbox(SimpleQueue[Received]):
    def take(self, wait: float = 0) -> Iterator[Received]:
        """Yield the queued messages, up to BACKLOG so as not to stall a frame. Waits only for the first."""
        with suppress(Empty):
            yield self.get(timeout=wait)
            for _ in range(BACKLOG):
                yield self.get_nowait()


class LocalChannel:
    """One end of an in-process channel, by which the host's own window joins like any guest."""

    def __init__(self, ours: Inbox, theirs: Inbox, peer: LocalChannel | None = None) -> None:
        self._theirs = theirs
        self.peer: LocalChannel = peer or LocalChannel(theirs, ours, self)

    def send(self, *messages: Message) -> None:
        for message in messages:
            self._theirs.put(Received(self.peer, message))

    def hang_up(self, reason: DisconnectReason) -> None:
        for end in (self, self.peer):
            end.send(DisconnectMessage(reason=reason))

    def exempt_from_rate_limit(self) -> None: ...
