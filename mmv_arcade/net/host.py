"""The host: it seats the guests, judges their orders, and tells everyone what came of them."""

from __future__ import annotations

import secrets
from collections import deque
from contextlib import suppress
from time import monotonic

from mmv_arcade.bots.board import BOTS
from mmv_arcade.net import autosave, connection, messages
from mmv_arcade.net.addresses import Address, reachable_at
from mmv_arcade.net.channel import Channel, Inbox, LocalChannel
from mmv_arcade.net.disconnects import DisconnectReason, NetworkError
from mmv_arcade.net.host_game import HostGame
from mmv_arcade.net.invite import Invite
from mmv_arcade.net.keys import Keys
from mmv_arcade.net.listener import Listener
from mmv_arcade.net.messages import (
    Disconnect,
    Hello,
    Message,
    OrderMessage,
    Ready,
    Refused,
    Roster,
    Sit,
    Stand,
    Welcome,
)
from mmv_arcade.net.seating import Member, Seating
from mmv_arcade.sim.board.rules import SEED_BITS, Board, Match

STAND_IN = "smart"
BOT_ANSWERS = 8  # in one tending, so that a table of bots cannot hold up a frame


class Host:
    def __init__(
        self,
        board: Board,
        seating: Seating,
        at: Address,
        public: Address | None = None,
        keys: Keys | None = None,
    ) -> None:
        """It listens from now on. A `public` port of 0 means the one listened on. Raises NetworkError."""
        self.board, self.seating = board, seating
        self.umpire: HostGame | None = None  # None in the lobby
        self.log: deque[str] = deque(maxlen=100)  # comings and goings, for the owner to take
        self.trouble: str | None = None  # why the autosave fails
        self._welcome = Welcome(board=board.text)
        if len(messages.write(self._welcome)) > connection.OF_A_HOST.longest:
            raise NetworkError("This board is too large to send: the limit over the network is 1 MB.")
        self._keys, self._public, self._inbox = keys or Keys.fresh(), public, Inbox()
        self._running = autosave.RunningMark(autosave.path_for(self._keys))
        if keys and not self._running.acquire():
            raise NetworkError("Another copy of Makers Valley is hosting that game now.")
        try:
            self._door = Listener(at, self._keys, self._inbox)
        except NetworkError:
            self._running.release()
            raise
        self._told: dict[Channel, tuple[Roster, int | None]] = {}  # the last roster, and up to which tick
        self._saved: object = None

        near = reachable_at(self._door.address)
        address = public._replace(port=public.port or near.port) if public else near
        self.invite = Invite(address, self._keys.fingerprint, self._keys.secret)

    @classmethod
    def resume(cls, hosted: autosave.Hosted) -> Host:
        """With the same keys and port, so that the old invite holds, and guests find their own way back."""
        host = cls(hosted.umpire.match.board, hosted.seating, hosted.listening, hosted.public, hosted.keys)
        host.umpire = hosted.umpire
        return host

    def shortcut(self, inbox: Inbox) -> Channel:
        """A line for the host's own window."""
        own = next((member for member in self.seating.members if member.hosting), None)
        own = own or self.seating.seat_the_host({})
        line = LocalChannel(inbox, self._inbox)
        own.line, own.covered = line.far_end, False
        return line

    def begin(self) -> None:
        match = Match(self.board, self.seating.seats, self.seating.house, secrets.randbits(SEED_BITS))
        self.umpire = HostGame(match)
        self._running.acquire()

    def remove(self, member: Member) -> None:
        """From the lobby."""
        self._drop(member, DisconnectReason.REMOVED)

    def hand_to_a_bot(self, member: Member) -> None:
        """Until the member joins again."""
        self._drop(member, DisconnectReason.HANDED_OVER)
        member.covered = True
        self.log.append(f"A bot stands in for {self.seating.called(member)}.")

    def tend(self, wait: float = 0) -> None:
        """Deal with what has been heard, waiting at most so long for it."""
        for line, message in self._inbox.take(0 if self._bot_to_play() else wait):
            if member := next((one for one in self.seating.members if one.line is line), None):
                self._hear(member, line, message)
            elif isinstance(message, Hello):
                self._admit(line, message)
        for _ in range(BOT_ANSWERS):
            if self.umpire and (bot := self._bot_to_play()):
                self.umpire.play(BOTS[bot](self.umpire.session.world))
        self._save()  # first, so that no guest has ever seen more than a resumed host knows
        self._tell()

    def close(self) -> None:
        """A game that is not over keeps its autosave."""
        parting = (
            DisconnectReason.ADJOURNED if self.umpire and not self.umpire.over else DisconnectReason.CLOSED
        )
        for member in self.seating.members:
            if member.line:
                member.line.hang_up(parting)
        self._door.shut(parting)
        if parting is DisconnectReason.CLOSED:
            with suppress(OSError):
                autosave.path_for(self._keys).unlink()
        self._running.release()

    def _admit(self, line: Channel, hello: Hello) -> None:
        known = (one for one in self.seating.guests if secrets.compare_digest(one.token, hello.token))
        if member := next(known, None):
            if member.line:  # it may be dead, and not yet known to be
                member.line.hang_up(DisconnectReason.REPLACED)
            self.log.append(f"{self.seating.called(member)} came back.")
        elif not self.umpire and (member := self.seating.admit(hello.token, hello.names)):
            self.log.append(f"{self.seating.called(member)} joined.")
        else:
            line.hang_up(DisconnectReason.BEGUN if self.umpire else DisconnectReason.FULL)
            return
        member.line, member.covered, member.left = line, False, False

    def _hear(self, member: Member, line: Channel, message: Message) -> None:
        match message:
            case Disconnect(reason=reason):
                self._drop(member, reason)
            case OrderMessage() if message.seat not in member.names:
                self._drop(member, DisconnectReason.WRONG_SEAT)
            case OrderMessage() if self.umpire and message.tick == self.umpire.session.tick:
                if refusal := self.umpire.play(message.answer):
                    line.send(Refused.model_validate({"reason": refusal.reason}))
                else:
                    line.excuse()
            case Sit(seat=seat, name=name, leaving=leaving) if not self.umpire:
                if not self.seating.sit(member, seat, name, leaving):
                    line.send(Refused(reason="taken"))
            case Stand(seat=seat) if not self.umpire:
                if not self.seating.stand(member, seat):
                    line.send(Refused(reason="not_offered"))
            case Ready(ready=ready):
                member.ready = ready
            case _:  # too late, as can happen to anyone
                line.send(Refused(reason="not_offered"))

    def _drop(self, member: Member, reason: DisconnectReason) -> None:
        """Once the game has begun, its seats are kept for it."""
        if member.line is None:
            return
        member.line.hang_up(reason)
        member.line, member.away_since, member.left = None, monotonic(), reason is DisconnectReason.LEFT
        if not (self.umpire and self.umpire.over):
            how = "left" if member.left else f"dropped out ({reason.replace('_', ' ')})"
            self.log.append(f"{self.seating.called(member)} {how}.")
        if not self.umpire:
            self.seating.members.remove(member)

    def _bot_to_play(self) -> str | None:
        if not self.umpire or self.umpire.over:
            return None
        holder = self.seating.holder(self.umpire.seat)
        return self.seating.bots[self.umpire.seat] if not holder else STAND_IN if holder.covered else None

    def _save(self) -> None:
        if not self.umpire:
            return
        progress = self.umpire.session.tick, [member.covered for member in self.seating.members]
        if progress != self._saved:
            self._saved, self.trouble = progress, None
            try:
                autosave.write(
                    autosave.Hosted(self._keys, self._door.address, self._public, self.seating, self.umpire)
                )
            except OSError as error:
                self.trouble = f"The game goes on, but cannot be autosaved: {error.strerror}."

    def _tell(self) -> None:
        """Bring each member up to date, from wherever it was. To a newcomer, that is the whole story."""
        told, self._told = self._told, {}
        for member in self.seating.members:
            if line := member.line:
                (known, tick), roster = told.get(line, (None, None)), self.seating.roster(member)
                news: list[Message] = [] if known else [self._welcome]
                news += [roster] if roster != known else []
                news += self.umpire.news_since(tick) if self.umpire else []
                if news:
                    line.send(*news)
                self._told[line] = roster, self.umpire.session.tick if self.umpire else None
