"""The board game's events, with enough detail to animate them and to log them."""

from collections.abc import Iterable
from typing import NamedTuple

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.rules import Card, Stop


class TurnBegan(NamedTuple):
    seat: int
    round: int


class TurnMissed(NamedTuple):
    seat: int
    round: int


class Rolled(NamedTuple):
    seat: int
    faces: tuple[int, ...]


class Moved(NamedTuple):
    seat: int
    start: int
    steps: int


class Drew(NamedTuple):
    seat: int
    stop: Stop
    card: Card


class Paid(NamedTuple):
    """A payment. A payer or payee of None is the bank."""

    payer: int | None
    payee: int | None
    amount: int


class Scored(NamedTuple):
    seat: int
    points: int  # may be below 0


class Repaired(NamedTuple):
    seat: int
    stop: Stop


class Maintained(NamedTuple):
    seat: int
    stop: Stop


class Declined(NamedTuple):
    seat: int
    stop: Stop


class FellShort(NamedTuple):
    seat: int
    stop: Stop


class Allied(NamedTuple):
    seat: int
    ally: int


class Ended(NamedTuple):
    rounds: int


# The rest happen only in Makers.


class Ordered(NamedTuple):
    """The order of this round's turns."""

    seats: tuple[int, ...]


class DiceLeft(NamedTuple):
    faces: tuple[int, ...]


class IncomePaid(NamedTuple):
    """Each seat's income, which includes the grant of the one who is last."""

    amounts: tuple[int, ...]
    last: int | None


class BidMade(NamedTuple):
    seat: int
    amount: int


class Passed(NamedTuple):
    seat: int


class Mended(NamedTuple):
    seat: int
    stop: Stop


class Shared(NamedTuple):
    """An owner has paid their share of a mend."""

    seat: int
    stop: Stop


class TookOver(NamedTuple):
    seat: int
    stop: Stop


class Upgraded(NamedTuple):
    seat: int
    stop: Stop


class Wore(NamedTuple):
    """An owner's facility is worn, and has this level now. At 0 it is broken, and nobody's."""

    seat: int
    stop: Stop
    level: int


class Offered(NamedTuple):
    seat: int
    to: int


BoardEvent = (
    TurnBegan
    | TurnMissed
    | Rolled
    | Moved
    | Drew
    | Paid
    | Scored
    | Repaired
    | Maintained
    | Declined
    | FellShort
    | Allied
    | Ended
    | Ordered
    | DiceLeft
    | IncomePaid
    | BidMade
    | Passed
    | Mended
    | Shared
    | TookOver
    | Upgraded
    | Wore
    | Offered
)


def board_events(events: Iterable[Event]) -> list[BoardEvent]:
    return [event.payload for event in events if isinstance(event.payload, BoardEvent)]


def emit(world: World, event: BoardEvent) -> None:
    world.emit(Event("board", None, event))
