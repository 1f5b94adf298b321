"""The client: a guest's view of the lobby and the game, with automatic reconnection."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic

from mmv_arcade.content.boards import board_from
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.i18n import N_
from mmv_arcade.net import chat
from mmv_arcade.net.channel import Channel, Inbox
from mmv_arcade.net.connection import connect
from mmv_arcade.net.disconnects import DisconnectReason, ProtocolError
from mmv_arcade.net.invite import Invite
from mmv_arcade.net.messages import (
    Began,
    DisconnectMessage,
    Finished,
    Message,
    OrderMessage,
    Played,
    Refused,
    Roster,
    Said,
    Welcome,
)
from mmv_arcade.net.replica import Replica
from mmv_arcade.net.tickets import Ticket, ticket_for
from mmv_arcade.sim.board.orders import Answer, offered
from mmv_arcade.sim.board.rules import Board

REDIAL = 1.0  # seconds
REFUSALS = {
    "out_of_turn": N_("It is not your turn."),
    "not_offered": N_("That is not on offer now."),
    "over": N_("The game is over."),
    "taken": N_("That seat is not free."),
    "too_fast": N_(
        "That was not sent: the limit is {burst} lines in {seconds} seconds.",
        burst=chat.BURST,
        seconds=chat.SECONDS,
    ),
}
NO_SEAT_THERE = (
    DisconnectReason.FULL,
    DisconnectReason.BEGUN,
    DisconnectReason.REMOVED,
    DisconnectReason.CLOSED,
)


class Guest:
    def __init__(self, open_channel: Callable[[Inbox], Channel], ticket: Ticket | None = None) -> None:
        self.board: Board | None = None
        self.roster: Roster | None = None
        self.mirror: Replica | None = None  # rebuilt after each reconnection
        self.proven: Session | None = None  # the finished game, with its seed
        self.parting: DisconnectReason | None = None  # None while connected
        self.disconnected_at = monotonic()
        self.complaints: deque[str] = deque(maxlen=20)  # drained by the caller
        self.chat: deque[Said] = deque(maxlen=chat.KEPT)
        self.heard = 0  # lines of chat, not counting those that are sent again on reconnecting
        self._repeats: list[Said] = []
        self.stays = False  # connected after the game, for a rematch, if the host may start one
        self._open_channel, self._ticket, self._inbox = open_channel, ticket, Inbox()
        self._channel: Channel | None = None
        self.call_again()

    @classmethod
    def join(cls, invite: Invite, names: Sequence[str] = ()) -> Guest:
        ticket = ticket_for(invite, names)
        return cls(partial(connect, invite, ticket.hello), ticket)

    @property
    def given_up(self) -> bool:
        """Whether automatic reconnection has stopped. A failed first connection is not retried."""
        will_reconnect = self.board and self.parting and self.parting.is_transient
        return not (self._channel or self.proven or will_reconnect)

    @property
    def answers(self) -> list[Answer]:
        """The orders that this guest may give now."""
        mirror, roster = self._following, self.roster
        if self.parting or self._asked or not (roster and mirror and mirror.caught_up):
            return []
        return [answer for answer in offered(mirror.session.world) if answer.seat in roster.yours]

    def answer(self, answer: Answer) -> None:
        """Send an order. The replica changes only when the host reports the result."""
        assert self.mirror
        self._asked = True
        self.send(OrderMessage.of(self.mirror.session.tick, answer))

    def send(self, message: Message) -> None:
        if self._channel and self._welcomed:
            self._channel.send(message)

    def call_again(self) -> None:
        self._following: Replica | None = None
        self._welcomed = self._asked = False
        self._channel = self._open_channel(self._inbox)

    def tend(self, wait: float = 0) -> None:
        """Handle received messages, waiting up to `wait` seconds for the first."""
        for line, message in self._inbox.take(wait):
            try:
                if line is self._channel:
                    self._handle(message)
            except ProtocolError as error:
                line.hang_up(error.reason)
                self._on_disconnect(error.reason)
        if not (self._channel or self.given_up or self.proven) and monotonic() >= self._reconnect_at:
            self.call_again()

    def close(self) -> None:
        """Disconnect. The ticket is kept if there is still a game to rejoin."""
        if self._channel:
            self._channel.hang_up(DisconnectReason.LEFT)
        if self._ticket:
            in_lobby = self.roster and not self.mirror and not self.parting
            spent = self.proven or in_lobby or self.parting in NO_SEAT_THERE
            if spent:
                self._ticket.delete()
            else:
                self._ticket.release()
        self._channel, self._ticket, self.parting = None, None, DisconnectReason.LEFT

    def _handle(self, message: Message) -> None:
        following = self._following
        match message:
            case DisconnectMessage(reason=reason):
                self._on_disconnect(reason)
            case Welcome(board=text) if not self._welcomed:
                self._on_welcome(text)
            case Roster() if self._welcomed:
                self.roster, self.parting = message, None
            case Began() if self._welcomed and self.board and self.roster and (not following or self.proven):
                self._following, self.proven = Replica(self.board, self.roster, message), None
            case Said() if self._welcomed:
                self._on_chat(message)
            case Played() if following:
                following.follow(message)
                self._asked = False
            case Refused(reason=reason):
                self.complaints.append(REFUSALS[reason])
                self._asked = False
            case Finished(seed=seed, rematch=rematch) if following:
                self.proven = following.verify(seed)
                if not (self.stays and rematch):
                    self.close()
            case _:
                raise ProtocolError(DisconnectReason.MALFORMED)
        if self._following and self._following.caught_up:
            self.mirror = self._following

    def _on_welcome(self, text: str) -> None:
        try:
            self.board = self.board or board_from(TomlFile("the host's board", text))
        except BadFile:
            raise ProtocolError(DisconnectReason.MALFORMED) from None
        self._welcomed = True
        self._repeats = list(self.chat)
        self.chat.clear()  # the host sends it again
        try:
            if self._ticket:
                self._ticket.save()
        except OSError as error:
            self.complaints.append(
                N_(
                    "If you quit, you cannot rejoin: your ticket was not saved ({cause}).",
                    cause=error.strerror,
                )
            )

    def _on_chat(self, said: Said) -> None:
        self.chat.append(said)
        if said in self._repeats:
            del self._repeats[: self._repeats.index(said) + 1]
        else:
            self._repeats, self.heard = [], self.heard + 1

    def _on_disconnect(self, reason: DisconnectReason) -> None:
        if not self.parting:
            self.disconnected_at = monotonic()
        # Keep the original reason, which says more than a failed reconnection.
        if not (self.parting and self.parting.is_transient and reason is DisconnectReason.UNREACHABLE):
            self.parting = reason
        self._channel, self._reconnect_at = None, monotonic() + REDIAL
