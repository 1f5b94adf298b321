"""The network protocol: one JSON object a line, strictly validated."""

import unicodedata
from typing import Annotated, Literal, Self, cast, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from mmv_arcade.engine.fields import Amount, Parts
from mmv_arcade.engine.session import SIMULATION, StampedOrder
from mmv_arcade.formats.orders import order_lines
from mmv_arcade.net.disconnects import DisconnectReason, ProtocolError
from mmv_arcade.saves.match import TABLE_SIZE, BotName, Partner
from mmv_arcade.sim.board.orders import Answer
from mmv_arcade.sim.board.rules import LONGEST_NAME, MAX_DICE, SEATS, SEED_BITS, Face, HouseRules, SeatNumber

PROTOCOL = 2  # raise this with any change below; `version` and `DisconnectMessage` must always stay readable
VERSION = f"{PROTOCOL}.{SIMULATION}"
# Not `isprintable`, which rejects characters that are newer than this Python.
INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
LONGEST_CHAT = 120  # letters


def validate_name(name: str) -> str:
    """Validate a player's name. An empty one means the seat's default. Raises ValueError."""
    if len(name) > LONGEST_NAME or not _all_visible(name):
        raise ValueError(f"a name has at most {LONGEST_NAME} letters, and no control characters")
    return name.strip()


def validate_chat(text: str) -> str:
    """Validate a line of chat. Raises ValueError."""
    if not text.strip() or len(text) > LONGEST_CHAT or not _all_visible(text):
        raise ValueError(f"a line of chat has 1 to {LONGEST_CHAT} letters, and no control characters")
    return text.strip()


def _all_visible(text: str) -> bool:
    return not any(unicodedata.category(letter) in INVISIBLE_CATEGORIES for letter in text)


ChatText = Annotated[str, AfterValidator(validate_chat)]
PlayerName = Annotated[str, AfterValidator(validate_name)]
Code = Annotated[str, Field(pattern=r"^[a-z0-9]{1,64}$")]  # a secret, a token or a hash
RefusalCode = Literal["out_of_turn", "not_offered", "over", "taken", "too_fast"]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Ping(Message):
    kind: Literal["ping"] = "ping"


class DisconnectMessage(Message):
    kind: Literal["farewell"] = "farewell"
    reason: DisconnectReason


# From a guest.


class Hello(Message):
    """A guest's first message. A known token reclaims its seats; a new one gets a seat for each name."""

    kind: Literal["hello"] = "hello"
    version: str = VERSION
    secret: Code
    token: Code
    names: Annotated[tuple[PlayerName, ...], Field(min_length=1, max_length=len(SEATS))]


class Sit(Message):
    """Take a free seat, or rename one's own."""

    kind: Literal["sit"] = "sit"
    seat: SeatNumber
    name: PlayerName
    leaving: SeatNumber | None = None


class Stand(Message):
    kind: Literal["stand"] = "stand"
    seat: SeatNumber


class Ready(Message):
    """In the lobby, ready to begin. After a game, ready for a rematch."""

    kind: Literal["ready"] = "ready"
    ready: bool


class Say(Message):
    kind: Literal["say"] = "say"
    text: ChatText


class OrderMessage(Message):
    """A guest's order. It carries its tick, so that a late one cannot answer the next question."""

    kind: Literal["order"] = "order"
    tick: Amount
    do: Literal[
        "roll",
        "move",
        "repair",
        "maintain",
        "decline",
        "bid",
        "mend",
        "share",
        "upgrade",
        "offer",
        "accept",
        "pass",
    ]
    seat: SeatNumber
    steps: Face | None = None
    amount: Parts | None = None
    to: SeatNumber | None = None

    @classmethod
    def of(cls, tick: int, answer: Answer) -> Self:
        return cls(**next(order_lines([StampedOrder(tick, answer)])))

    @property
    def answer(self) -> Answer:
        fields = self.model_dump(include={"seat", "steps", "amount", "to"}, exclude_none=True)
        return cast(Answer, next(kind for kind in get_args(Answer) if kind.verb == self.do)(**fields))

    @model_validator(mode="after")
    def _has_its_own_fields(self) -> Self:
        for verb, key in (("move", "steps"), ("bid", "amount"), ("offer", "to")):
            if (self.do == verb) != (getattr(self, key) is not None):
                raise ValueError(f"{verb}, and no other order, has {key}")
        return self


# From the host.


class Welcome(Message):
    kind: Literal["welcome"] = "welcome"
    board: str  # its TOML


class RosterSeat(Message):
    name: PlayerName
    bot: BotName | None = None  # in the lobby, a free seat's
    empty: bool = False  # a free seat that no bot will play
    yours: bool = False
    hosting: bool = False
    ready: bool = False
    away: bool = False
    covered: bool = False  # a bot is playing for an absent player


class Roster(Message):
    kind: Literal["roster"] = "roster"
    places: Annotated[tuple[RosterSeat, ...], TABLE_SIZE]
    room: Amount  # how many more may sit down from other machines
    two_dice: bool
    pair_the_rest: bool
    partner: Partner | None
    makers: bool

    @property
    def house(self) -> HouseRules:
        return HouseRules(self.two_dice, self.pair_the_rest, self.partner, self.makers)

    @property
    def yours(self) -> list[int]:
        return [seat for seat in self.seats if self.at(seat).yours]

    @property
    def seats(self) -> tuple[int, ...]:
        return SEATS[: len(self.places)]

    @model_validator(mode="after")
    def _fits_its_rules(self) -> Self:
        if not self.house.consistent or len(self.places) not in self.house.table_sizes:
            raise ValueError("these rules do not allow this table")
        if not self.makers and any(place.empty for place in self.places):
            raise ValueError("only Makers has empty seats")
        return self

    def at(self, seat: int) -> RosterSeat:
        return self.places[seat - 1]


class Began(Message):
    """The game has begun, with the last roster's seats and rules. The ticks played so far follow."""

    kind: Literal["began"] = "began"
    pledge: Code  # the commitment: a hash of the seed
    ticks: Amount


class Played(Message):
    """One tick: the order, the dice that it led to, and the game's hash afterwards."""

    kind: Literal["played"] = "played"
    order: OrderMessage
    faces: Annotated[tuple[Face, ...], Field(max_length=MAX_DICE)]
    hash: Code


class Refused(Message):
    kind: Literal["refused"] = "refused"
    reason: RefusalCode


class Finished(Message):
    kind: Literal["finished"] = "finished"
    seed: Annotated[int, Field(ge=0, lt=2**SEED_BITS)]
    rematch: bool = False  # the host has a window, and so may start another game


class Said(Message):
    """A line of chat. The host adds the name, so a guest cannot speak as another."""

    kind: Literal["said"] = "said"
    seat: SeatNumber | None  # None for a host who only watches
    name: PlayerName
    text: ChatText


_BY_KIND = Field(discriminator="kind")
_FROM_GUEST = TypeAdapter[Message](
    Annotated[Ping | DisconnectMessage | Sit | Stand | Ready | Say | OrderMessage, _BY_KIND]
)
_FROM_HOST = TypeAdapter[Message](
    Annotated[
        Ping | DisconnectMessage | Welcome | Roster | Began | Played | Refused | Finished | Said, _BY_KIND
    ]
)


class _AnyHello(BaseModel):
    """The part of a Hello that is the same in every version."""

    version: str


def write(message: Message) -> bytes:
    return f"{message.model_dump_json()}\n".encode()


def read_hello(line: bytes) -> Hello:
    """Parse a guest's first message. Raises ProtocolError, like the other readers."""
    try:
        if _AnyHello.model_validate_json(line).version != VERSION:
            raise ProtocolError(DisconnectReason.VERSION)
        return Hello.model_validate_json(line)
    except ValidationError:
        raise ProtocolError(DisconnectReason.MALFORMED) from None


def read_guest(line: bytes) -> Message:
    return _read(_FROM_GUEST, line)


def read_host(line: bytes) -> Message:
    return _read(_FROM_HOST, line)


def _read(messages: TypeAdapter[Message], line: bytes) -> Message:
    try:
        return messages.validate_json(line)
    except ValidationError:
        raise ProtocolError(DisconnectReason.MALFORMED) from None
