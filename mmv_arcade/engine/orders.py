"""Orders: the only way in which the window, files, bots and programs change a game.

An order is a frozen dataclass. Its fields' annotations give their bounds, for every caller.
"""

from collections.abc import Callable, Collection
from functools import cache
from types import NoneType
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, get_args

from annotated_types import Ge, Le

from mmv_arcade.engine.fields import LARGEST_AMOUNT, LARGEST_NUMBER, bare_type, fields_of, markers
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World


class Refusal(NamedTuple):
    reason: str  # a fixed word, for reports
    message: str  # a sentence, for players
    price: int = 0  # where it is refused for want of money


class Order(Protocol):
    verb: ClassVar[str]  # its name in files

    def check(self, world: World) -> int | Refusal:
        """The price in dollars, or why it cannot be done. Changes nothing."""

    def apply(self, world: World) -> None:
        """Carry it out. Only for an order that has just passed `check`."""


class OneOf(NamedTuple):
    """Marks a field that names something in the game's set-up, such as a kind of building."""

    names: Callable[[Any], Collection[str]]


class Key(NamedTuple):
    """Marks a field that has another name in files."""

    name: str


Quantity = Annotated[int, Ge(1), Le(LARGEST_AMOUNT)]  # one click can buy more than a file may spell out
From = Annotated[Tile, Key("from")]
To = Annotated[Tile, Key("to")]


class MalformedOrder(ValueError):
    """An order outside its own bounds. Unlike a refusal, it is the caller's mistake."""


def validate(order: Order, setup: object) -> None:
    """Check an order's fields against their bounds. Raises MalformedOrder."""
    for name, is_valid in _validators(order.__class__):
        if not is_valid(value := getattr(order, name), setup):
            raise MalformedOrder(f"{order.verb}: {name} cannot be {value!r}")


def key_of(name: str, hint: Any) -> str:
    """A field's name in files."""
    return next((key.name for key in markers(hint, Key)), name)


@cache
def _validators(order_type: Any) -> list[tuple[str, Callable[[Any, object], bool]]]:
    return [(name, _validator(hint)) for name, hint in fields_of(order_type).items()]


def _validator(hint: Any) -> Callable[[Any, object], bool]:
    kind = bare_type(hint)
    if NoneType in get_args(kind):
        is_valid = _validator(get_args(kind)[0])
        return lambda value, setup: value is None or is_valid(value, setup)
    if kind is Tile:
        return lambda tile, _: type(tile) is Tile and all(_within(part) for part in tile)
    if kind is int:
        bounds: list[Any] = [*(low.ge for low in markers(hint, Ge)), *(high.le for high in markers(hint, Le))]
        return lambda number, _: _within(number, *bounds)
    lists = markers(hint, OneOf)
    return lambda value, setup: isinstance(value, kind) and all(value in one.names(setup) for one in lists)


def _within(number: object, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER) -> bool:
    return type(number) is int and least <= number <= most
