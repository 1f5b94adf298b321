"""Orders as JSON: one object each, and in a file one a line, in order of tick."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from annotated_types import Le

from mmv_arcade.engine.feature import Features
from mmv_arcade.engine.fields import Amount, bare_type, fields_of, markers
from mmv_arcade.engine.orders import MalformedOrder, OneOf, Order, key_of
from mmv_arcade.engine.session import Mode, Setup, StampedOrder
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import unknown
from mmv_arcade.formats.json_lines import BadLine, checked, read_lines
from mmv_arcade.formats.models import model_of
from mmv_arcade.formats.schema import Folded, Name, Schema, fold
from mmv_arcade.formats.text import read_text


def order_data(order: Order) -> dict[str, Any]:
    fields = fields_of(order.__class__).items()
    return {"do": order.verb, **{key_of(name, hint): getattr(order, name) for name, hint in fields}}


def order_lines(orders: Iterable[StampedOrder]) -> Iterator[dict[str, Any]]:
    return ({"tick": tick, **order_data(order)} for tick, order, _ in orders)


def load_orders(path: Path, mode: Mode, setup: Setup) -> list[StampedOrder]:
    """Read an orders file. Raises BadFile."""
    return read_orders(str(path), read_text(path, limits.ORDERS_BYTES), mode, setup)


def read_orders(name: str, text: str, mode: Mode, setup: Setup, recorded: bool = False) -> list[StampedOrder]:
    """Parse orders. If they are `recorded` by the game, amounts may exceed the limit on typed numbers."""
    order_types = Features(tuple(mode.features(setup))).orders
    last: StampedOrder | None = None

    def read(data: dict[str, Any], number: int) -> StampedOrder:
        nonlocal last
        tick, order = read_order(data, order_types, setup, recorded)
        if last and tick < last.tick:
            raise BadLine(f"tick {tick} goes back; line {last.line} has {last.tick}", "tick")
        last = StampedOrder(tick, order, number)
        return last

    return read_lines(name, text, read)


def read_order(
    data: dict[str, Any], order_types: Sequence[type[Order]], setup: Setup, recorded: bool = False
) -> tuple[int, Order]:
    """Parse one order, and return it with its tick. Raises BadLine."""
    verb, verbs = fold(data.get("do")), dict.fromkeys(order_type.verb for order_type in order_types)
    if not isinstance(verb, str):
        raise BadLine(f'"do" must name the order: {", ".join(verbs)}', "do")
    if verb not in verbs:
        raise BadLine(unknown("order", verb, verbs), "do")
    # Two orders may share a verb, and are then told apart by their keys.
    candidates: list[Any] = [order_type for order_type in order_types if order_type.verb == verb]
    order_type = max(candidates, key=lambda candidate: len(fields_of(candidate).keys() & data.keys()))

    fields = dict(vars(checked(_model(order_type, recorded), data)))
    tick, _ = fields.pop("tick"), fields.pop("do")
    for name, hint in fields_of(order_type).items():
        for one_of in markers(hint, OneOf):
            if fields[name] not in (known := one_of.names(setup)):
                raise BadLine(unknown(name, fields[name], known), name)
    try:
        return tick, order_type(**fields)
    except MalformedOrder as malformed:  # of fields that do not go together
        raise BadLine(str(malformed)) from None


@cache
def _model(order_type: Any, recorded: bool) -> type[Schema]:
    def adapt(hint: Any) -> Any:
        if bare_type(hint) is str:
            return Annotated[hint, Folded]
        bounds: list[Any] = [high.le for high in markers(hint, Le)]
        too_large = not recorded and max(bounds, default=0) > limits.NUMBER
        return Annotated[hint, Le(limits.NUMBER)] if too_large else hint

    return model_of(order_type, fields_of(order_type), adapt, tick=Amount, do=Name)
