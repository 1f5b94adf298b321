"""The host's record of who sits where, and under which rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic

from mmv_arcade.net.channel import Channel
from mmv_arcade.net.invite import new_secret
from mmv_arcade.net.messages import Place, Roster
from mmv_arcade.sim.board.rules import SEAT_NAMES, SEATS, HouseRules, Seat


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
    def __init__(self, house: HouseRules, bots: Sequence[str], remote: int) -> None:
        """`bots` play the seats that nobody takes. `remote` people may join from other machines."""
        self.house, self.bots, self.remote = house, dict(zip(SEATS, bots, strict=True)), remote
        self.members: list[Member] = []

    def holder(self, seat: int) -> Member | None:
        return next((member for member in self.members if seat in member.names), None)

    @property
    def guests(self) -> list[Member]:
        return [member for member in self.members if not member.hosting]

    @property
    def free(self) -> list[int]:
        return [seat for seat in SEATS if not self.holder(seat)]

    @property
    def room(self) -> int:
        """How many more remote players may join."""
        return min(len(self.free), self.remote - sum(len(guest.names) for guest in self.guests))

    @property
    def ready(self) -> bool:
        return all(guest.ready for guest in self.guests)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(map(self._seat, SEATS))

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
        places = tuple(self._place(seat, reader) for seat in SEATS)
        return Roster(places=places, room=self.room, **self.house._asdict())

    def describe(self, member: Member) -> str:
        """A member's names and seats, for the log."""
        return " and ".join(f"{self._seat(seat).name} (seat {seat})" for seat in sorted(member.names))

    def _seat(self, seat: int) -> Seat:
        holder, usual = self.holder(seat), SEAT_NAMES[seat - 1]
        return Seat(holder.names[seat] or usual) if holder else Seat(usual, self.bots[seat])

    def _place(self, seat: int, reader: Member) -> Place:
        if not (holder := self.holder(seat)):
            return Place(**self._seat(seat)._asdict())
        return Place(
            name=self._seat(seat).name,
            yours=holder is reader,
            hosting=holder.hosting,
            ready=holder.ready or holder.hosting,
            away=holder.line is None,
            covered=holder.covered,
        )
