"""The host's record of who sits where, and under which rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic

from mmv_arcade.net.channel import Channel
from mmv_arcade.net.invite import new_secret
from mmv_arcade.net.messages import Roster, RosterSeat, Said
from mmv_arcade.sim.board.rules import SEAT_NAMES, HouseRules, Seat

STAND_IN = "smart"


@dataclass(eq=False)
class Member:
    """One connected program. Several people may share it."""

    token: str
    names: dict[int, str] = field(default_factory=dict)  # by seat
    hosting: bool = False
    ready: bool = False
    covered: bool = False  # a bot is playing its seats
    line: Channel | None = None  # None while away
    away_since: float = field(default_factory=monotonic)
    left: bool = False  # on purpose


class Seating:
    def __init__(self, house: HouseRules, bots: Sequence[str | None], remote: int) -> None:
        """`bots` play the seats that nobody takes, and None leaves one empty if the rules allow it.

        `remote` people may join from other machines.
        """
        self.house, self.bots, self.remote = house, dict(enumerate(bots, 1)), remote
        self.members: list[Member] = []
        self.begun = False

    def holder(self, seat: int) -> Member | None:
        return next((member for member in self.members if seat in member.names), None)

    @property
    def guests(self) -> list[Member]:
        return [member for member in self.members if not member.hosting]

    @property
    def free(self) -> list[int]:
        return [seat for seat in self.bots if not self.holder(seat)]

    @property
    def playing(self) -> list[int]:
        """The seats that have a person or a bot."""
        return [seat for seat in self.bots if self.holder(seat) or self.bot_for(seat)]

    @property
    def enough(self) -> bool:
        return len(self.playing) in self.house.table_sizes

    @property
    def room(self) -> int:
        """How many more remote players may join."""
        return min(len(self.free), self.remote - sum(len(guest.names) for guest in self.guests))

    @property
    def ready(self) -> bool:
        return all(guest.ready for guest in self.guests)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(map(self._seat, self.playing))

    def bot_for(self, seat: int) -> str | None:
        """The bot that plays a seat if nobody takes it."""
        return self.bots[seat] or (None if self.house.makers else STAND_IN)

    def close_gaps(self) -> None:
        """Remove the empty seats, and number the rest from 1."""
        numbers = {old: new for new, old in enumerate(self.playing, 1)}
        self.bots = {new: self.bots[old] for old, new in numbers.items()}
        for member in self.members:
            member.names = {numbers[old]: name for old, name in member.names.items()}

    def seat_the_host(self, names: dict[int, str]) -> Member:
        """Add the host as a member. With no names, it only watches."""
        self.members.append(member := Member(new_secret(), names, hosting=True))
        return member

    def admit(self, token: str, names: Sequence[str]) -> Member | None:
        """Add a guest, or return None if there are too few seats."""
        if len(names) > self.room:
            return None
        self.members.append(member := Member(token, dict(zip(self.free, names, strict=False))))
        return member

    def sit(self, member: Member, seat: int, name: str, leaving: int | None) -> bool:
        """Take or rename a seat. Returns whether that was allowed."""
        one_more = seat not in member.names and leaving not in member.names
        if self.holder(seat) not in (None, member) or (one_more and not member.hosting and not self.room):
            return False
        member.names = {kept: member.names[kept] for kept in member.names if kept != leaving} | {seat: name}
        return True

    def stand(self, member: Member, seat: int) -> bool:
        """Give up a seat, unless it is the member's last. Returns whether that was allowed."""
        if seat not in member.names or len(member.names) == 1:
            return False
        del member.names[seat]
        return True

    def change_rules(self, house: HouseRules) -> None:
        """Changing the rules clears every ready flag."""
        if house != self.house:
            self.house = house
            for member in self.members:
                member.ready = False

    def roster(self, reader: Member) -> Roster:
        places = tuple(self._place(seat, reader) for seat in self.bots)
        return Roster(places=places, room=self.room, **self.house._asdict())

    def said_by(self, member: Member, text: str) -> Said:
        seat = min(member.names, default=None)
        return Said(seat=seat, name=self._seat(seat).name if seat else "Host", text=text)

    def describe(self, member: Member) -> str:
        """A member's names and seats, for the log."""
        return " and ".join(f"{self._seat(seat).name} (seat {seat})" for seat in sorted(member.names))

    def _seat(self, seat: int) -> Seat:
        holder, usual = self.holder(seat), SEAT_NAMES[seat - 1]
        return Seat(holder.names[seat] or usual) if holder else Seat(usual, self.bot_for(seat))

    def _place(self, seat: int, reader: Member) -> RosterSeat:
        if not (holder := self.holder(seat)):
            return RosterSeat(**self._seat(seat)._asdict(), empty=not self.bot_for(seat))
        return RosterSeat(
            name=self._seat(seat).name,
            yours=holder is reader,
            hosting=holder.hosting,
            ready=holder.ready or (holder.hosting and not self.begun),
            away=holder.line is None,
            covered=holder.covered,
        )
