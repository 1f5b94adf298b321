"""The server: it seats guests, validates their orders and broadcasts the results."""

from __future__ import annotations

import secrets
from collections import deque
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from mmv_arcade.bots.board import BOTS
from mmv_arcade.i18n import N_
from mmv_arcade.net import autosave, connection, messages
from mmv_arcade.net.addresses import Address, reachable_at
from mmv_arcade.net.channel import Channel, Inbox, LocalChannel
from mmv_arcade.net.chat import Chat
from mmv_arcade.net.disconnects import DisconnectReason, NetworkError
from mmv_arcade.net.host_game import HostGame
from mmv_arcade.net.invite import Invite
from mmv_arcade.net.keys import Keys
from mmv_arcade.net.listener import Listener
from mmv_arcade.net.messages import (
    DisconnectMessage,
    Hello,
    Message,
    OrderMessage,
    Ready,
    Refused,
    Roster,
    Say,
    Sit,
    Stand,
    Welcome,
)
from mmv_arcade.net.seating import STAND_IN, Member, Seating
from mmv_arcade.sim.board.rules import SEED_BITS, Board, Match

BOT_ANSWERS = 8  # so that a table of bots cannot stall a frame


class _Sent(NamedTuple):
    """How much a connection has been sent."""

    roster: Roster | None = None
    game: HostGame | None = None
    tick: int = 0
    chat: int = 0


class Host:
    def __init__(
        self,
        board: Board,
        seating: Seating,
        at: Address,
        public: Address | None = None,
        keys: Keys | None = None,
    ) -> None:
        """Start listening. A `public` port of 0 means the listening port. Raises NetworkError."""
        self.board, self.seating = board, seating
        self.umpire: HostGame | None = None  # None in the lobby
        self.log: deque[str] = deque(maxlen=100)  # joins and leaves, drained by the caller
        self.chat = Chat()
        self.trouble: str | None = None
        self._welcome = Welcome(board=board.text)
        if len(messages.write(self._welcome)) > connection.HOST_LIMITS.max_bytes:
            raise NetworkError(N_("This board is too large to send: the limit over the network is 1 MB."))
        self._keys, self._public, self._inbox = keys or Keys.generate(), public, Inbox()
        self._lock = autosave.GameLock(autosave.path_for(self._keys))
        if keys and not self._lock.acquire():
            raise NetworkError(N_("Another copy of Makers Valley is hosting that game now."))
        try:
            self._listener = Listener(at, self._keys, self._inbox)
        except NetworkError:
            self._lock.release()
            raise
        self._sent: dict[Channel, _Sent] = {}
        self._saved: object = None

        near = reachable_at(self._listener.address)
        address = public._replace(port=public.port or near.port) if public else near
        self.invite = Invite(address, self._keys.fingerprint, self._keys.secret)

    @classmethod
    def resume(cls, hosted: autosave.SavedHost) -> Host:
        """Host a saved game with the same keys and port, so the old invite works and guests reconnect."""
        host = cls(hosted.umpire.match.board, hosted.seating, hosted.listening, hosted.public, hosted.keys)
        host.umpire, host.chat, host.seating.begun = hosted.umpire, Chat(hosted.chat), True
        return host

    def shortcut(self, inbox: Inbox) -> Channel:
        """Open an in-process channel for the host's own window."""
        own = next((member for member in self.seating.members if member.hosting), None)
        own = own or self.seating.seat_the_host({})
        line = LocalChannel(inbox, self._inbox)
        own.line, own.covered = line.peer, False
        return line

    def begin(self) -> None:
        """Begin a game, or a rematch. The seating must have enough players."""
        self.seating.close_gaps()
        self.seating.begun = True
        for member in self.seating.members:
            member.ready = False
        match = Match(self.board, self.seating.seats, self.seating.house, secrets.randbits(SEED_BITS))
        self.umpire = HostGame(match)
        if not self._lock.held:
            self._lock.acquire()

    def remove(self, member: Member) -> None:
        """Remove a member from the lobby."""
        self._drop(member, DisconnectReason.REMOVED)

    def hand_to_a_bot(self, member: Member) -> None:
        """Let a bot play a member's seats until they rejoin."""
        self._drop(member, DisconnectReason.HANDED_OVER)
        member.covered = True
        self.log.append(f"A bot is playing for {self.seating.describe(member)}.")

    def tend(self, wait: float = 0) -> None:
        """Handle received messages, waiting up to `wait` seconds for the first."""
        for line, message in self._inbox.take(0 if self._bot_to_play() else wait):
            if member := next((one for one in self.seating.members if one.line is line), None):
                self._handle(member, line, message)
            elif isinstance(message, Hello):
                self._admit(line, message)
        self._begin_rematch_if_agreed()
        for _ in range(BOT_ANSWERS):
            if self.umpire and (bot := self._bot_to_play()):
                self.umpire.play(BOTS[bot](self.umpire.session.world))
        self._save()  # before sending, so that no guest is ever ahead of a resumed host
        self._broadcast()

    def close(self) -> None:
        """Disconnect everyone and stop listening. An unfinished game keeps its autosave."""
        reason = (
            DisconnectReason.ADJOURNED if self.umpire and not self.umpire.over else DisconnectReason.CLOSED
        )
        for member in self.seating.members:
            if member.line:
                member.line.hang_up(reason)
        self._listener.close(reason)
        if reason is DisconnectReason.CLOSED:
            with suppress(OSError):
                autosave.path_for(self._keys).unlink()
        self._lock.release()

    def _admit(self, line: Channel, hello: Hello) -> None:
        known = (one for one in self.seating.guests if secrets.compare_digest(one.token, hello.token))
        if member := next(known, None):
            if member.line:  # the old connection may be dead but not yet timed out
                member.line.hang_up(DisconnectReason.REPLACED)
            self.log.append(f"{self.seating.describe(member)} came back.")
        elif not self.umpire and (member := self.seating.admit(hello.token, hello.names)):
            self.log.append(f"{self.seating.describe(member)} joined.")
        else:
            line.hang_up(DisconnectReason.BEGUN if self.umpire else DisconnectReason.FULL)
            return
        member.line, member.covered, member.left = line, False, False

    def _handle(self, member: Member, line: Channel, message: Message) -> None:
        match message:
            case DisconnectMessage(reason=reason):
                self._drop(member, reason)
            case OrderMessage() if message.seat not in member.names:
                self._drop(member, DisconnectReason.WRONG_SEAT)
            case OrderMessage() if self.umpire and message.tick == self.umpire.session.tick:
                if refusal := self.umpire.play(message.answer):
                    line.send(Refused.model_validate({"reason": refusal.reason}))
                else:
                    line.exempt_from_rate_limit()
            case Sit(seat=seat, name=name, leaving=leaving) if not self.umpire:
                if not self.seating.sit(member, seat, name, leaving):
                    line.send(Refused(reason="taken"))
            case Stand(seat=seat) if not self.umpire:
                if not self.seating.stand(member, seat):
                    line.send(Refused(reason="not_offered"))
            case Ready(ready=ready):
                member.ready = ready and (not self.umpire or self.umpire.over)
            case Say(text=text):
                if not self.chat.add(member.token, self.seating.said_by(member, text)):
                    line.send(Refused(reason="too_fast"))
            case _:  # a late message is not a protocol error
                line.send(Refused(reason="not_offered"))

    def _drop(self, member: Member, reason: DisconnectReason) -> None:
        """Disconnect a member. Once the game has begun, their seats are kept."""
        if member.line is None:
            return
        member.line.hang_up(reason)
        member.line, member.away_since, member.left = None, monotonic(), reason is DisconnectReason.LEFT
        if not (self.umpire and self.umpire.over):
            how = "left" if member.left else f"dropped out ({reason.replace('_', ' ')})"
            self.log.append(f"{self.seating.describe(member)} {how}.")
        if not self.umpire:
            self.seating.members.remove(member)

    def _begin_rematch_if_agreed(self) -> None:
        """Play again once the host and all who are still connected have asked to."""
        seating = self.seating
        present = [member for member in seating.members if member.line]
        agreed = any(member.hosting for member in present) and all(member.ready for member in present)
        if self.umpire and self.umpire.over and agreed:
            everyone, seating.members = seating.members, present
            if seating.enough:
                self.begin()
            else:
                seating.members = everyone

    def _bot_to_play(self) -> str | None:
        if not self.umpire or self.umpire.over:
            return None
        holder = self.seating.holder(self.umpire.seat)
        return self.seating.bot_for(self.umpire.seat) if not holder else STAND_IN if holder.covered else None

    def _save(self) -> None:
        if not self.umpire:
            return
        covered = [member.covered for member in self.seating.members]
        progress = self.umpire, self.umpire.session.tick, covered, self.chat.count
        if progress != self._saved:
            self._saved, self.trouble = progress, None
            try:
                autosave.write(
                    autosave.SavedHost(
                        self._keys,
                        self._listener.address,
                        self._public,
                        self.seating,
                        self.umpire,
                        tuple(self.chat.lines),
                    )
                )
            except OSError as error:
                self.trouble = N_("The game goes on, but cannot be autosaved: {cause}.", cause=error.strerror)

    def _broadcast(self) -> None:
        """Send each member what it has not had yet. A newcomer gets the whole game."""
        sent, self._sent, game = self._sent, {}, self.umpire
        rematch = any(member.hosting and member.line for member in self.seating.members)
        for member in self.seating.members:
            if line := member.line:
                had, roster = sent.get(line, _Sent()), self.seating.roster(member)
                updates: list[Message] = [] if had.roster else [self._welcome]
                updates += [roster] if roster != had.roster else []
                updates += self.chat.since(had.chat)
                updates += (
                    game.messages_since(had.tick if had.game is game else None, rematch) if game else []
                )
                if updates:
                    line.send(*updates)
                self._sent[line] = _Sent(roster, game, game.session.tick if game else 0, self.chat.count)
