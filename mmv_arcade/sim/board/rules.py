"""A board game's fixed set-up: the board, the seats and the house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

from annotated_types import Ge, Le

from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.i18n import N_

SEATS = (1, 2, 3, 4)
FEWEST_PLAYERS = 2  # in Makers; the other presets need every seat
SEAT_NAMES = (N_("Red"), N_("Blue"), N_("Amber"), N_("Violet"))  # the defaults
LONGEST_NAME = 16
FACES = 6
MAX_DICE = len(SEATS) + 1  # in one throw
SEED_BITS = 128  # too many to brute-force, however many rolls one has seen
LOT = 2  # tiles along each side of a facility's lot

SeatNumber = Annotated[int, Ge(1), Le(len(SEATS))]
Face = Annotated[int, Ge(1), Le(FACES)]


class StopKind(StrEnum):
    START = "start"
    TASK = "task"
    EVENT = "event"
    RESOURCE = "resource"
    COOPERATION = "cooperation"
    FEEDBACK = "feedback"


class Facility(NamedTuple):
    name: str
    model: str
    lot: Tile  # its top corner
    cost: int
    points: int
    fee: int
    why: str  # why it matters to a community

    @property
    def middle(self) -> tuple[float, float]:
        return self.lot.x + LOT / 2, self.lot.y + LOT / 2

    @property
    def tiles(self) -> list[Tile]:
        return [Tile(self.lot.x + dx, self.lot.y + dy) for dx in range(LOT) for dy in range(LOT)]


class Stop(NamedTuple):
    number: int
    kind: StopKind
    at: Tile
    facility: Facility | None = None


class Card(NamedTuple):
    name: str
    money: int
    points: int


class Shortfall(NamedTuple):
    """What a player loses on meeting a task that they cannot afford."""

    money: int
    points: int
    turns: int


class Feedback(NamedTuple):
    threshold: int
    loss: int  # with that many points or more
    gain: int


@dataclass(frozen=True)
class Board:
    name: str
    description: str
    ground: Ground
    stops: tuple[Stop, ...]
    cards: Mapping[StopKind, tuple[Card, ...]]  # one for each face of the die
    rounds: int
    money: tuple[int, ...]  # by seat
    maintenance_points: int
    alliance_bonus: int
    shortfall: Shortfall
    feedback: Feedback
    text: str  # as written, for saves and replays

    def ahead(self, number: int, steps: int) -> Stop:
        return self.stops[(number + steps) % len(self.stops)]


class HouseRules(NamedTuple):
    two_dice: bool = False
    pair_the_rest: bool = False
    partner: int | None = None  # with teams from the start, the seat that plays with seat 1
    makers: bool = False  # the rules in `makers/`, which take none of the above

    @property
    def table_sizes(self) -> range:
        return range(FEWEST_PLAYERS if self.makers else len(SEATS), len(SEATS) + 1)

    @property
    def consistent(self) -> bool:
        return not self.makers or self == PRESETS["makers"]


PRESETS = {
    "classic": HouseRules(),
    "strategist": HouseRules(two_dice=True, pair_the_rest=True),
    "makers": HouseRules(makers=True),
}


def rounds_of(board: Board, house: HouseRules, players: int) -> int:
    """How long a game lasts. Turns take longer in Makers, so a full table plays three quarters of them."""
    return -(-board.rounds * 3 // 4) if house.makers and players == len(SEATS) else board.rounds


def starting_money(board: Board, house: HouseRules, seat: int) -> int:
    """In Makers no seat moves first by right, so all start with the first one's money."""
    return board.money[0 if house.makers else seat - 1]


class Seat(NamedTuple):
    name: str
    bot: str | None = None  # None for a person


@dataclass(frozen=True)
class Match:
    board: Board
    seats: tuple[Seat, ...]
    house: HouseRules
    seed: int
    faces: Sequence[int] | None = None  # used in place of the seed; a guest's list grows as the host rolls

    @property
    def name(self) -> str:
        return self.board.name

    @property
    def seat_numbers(self) -> tuple[int, ...]:
        return SEATS[: len(self.seats)]

    @property
    def rounds(self) -> int:
        return rounds_of(self.board, self.house, len(self.seats))

    @property
    def text(self) -> str:
        return self.board.text
