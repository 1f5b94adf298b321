"""Reading an orders file: JSON Lines, in order of tick."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from mmv_arcade.core.orders import Order
from mmv_arcade.files import limits
from mmv_arcade.files.mistakes import MOST_SHOWN, BadFile, Mistake, quoted, syntax_cause, unknown
from mmv_arcade.files.schema import Amount, Count, Name, Place, Table, Tier, complaints, fold, tile
from mmv_arcade.files.text import read_text
from mmv_arcade.game.playback import StampedOrder
from mmv_arcade.power.orders import AutoBuy, Build, BuyFuel, Donate, Research, Scrap, Switch, Upgrade
from mmv_arcade.power.rules import CITY, Rules


class _Line(Table):
    tick: Amount
    do: Name


class _AtLine(_Line):
    at: Place


class _BuildLine(_AtLine):
    kind: Name
    tier: Tier = 1


class _FuelLine(_AtLine):
    fuel: Name
    units: Count = 1


class _SwitchLine(_AtLine):
    on: bool


class _ResearchLine(_Line):
    tech: Name


class _DonateLine(_Line):
    amount: Count


# A line's keys are the fields of its order.
VERBS: dict[str, tuple[type[_Line], type[Order]]] = {
    "build": (_BuildLine, Build),
    "upgrade": (_AtLine, Upgrade),
    "scrap": (_AtLine, Scrap),
    "switch": (_SwitchLine, Switch),
    "auto_buy": (_SwitchLine, AutoBuy),
    "buy_fuel": (_FuelLine, BuyFuel),
    "research": (_ResearchLine, Research),
    "donate": (_DonateLine, Donate),
}
SCRIPT_VERBS = ("paint", "clear")


class _BadLine(Exception):
    def __init__(self, cause: str, key: object = None, column: int | None = None) -> None:
        self.cause, self.key, self.column = cause, key, column


def load_orders(path: Path, rules: Rules) -> list[StampedOrder]:
    """Raises BadFile."""
    orders: list[StampedOrder] = []
    mistakes = []
    for number, text in enumerate(read_text(path, limits.ORDERS_BYTES).split("\n"), 1):
        if not text.strip():
            continue
        try:
            tick, order = _read_order(_read_object(text), rules)
            if orders and tick < orders[-1].tick:
                raise _BadLine(f"tick {tick} goes back; line {orders[-1].line} has {orders[-1].tick}", "tick")
            orders.append(StampedOrder(tick, order, number))
        except _BadLine as bad:
            column = bad.column or max(text.find(f'"{bad.key}"'), 0) + 1
            mistakes.append(Mistake(str(path), bad.cause, number, column))
            if len(mistakes) > MOST_SHOWN:
                break
    if mistakes:
        raise BadFile(*mistakes)
    return orders


def _read_object(text: str) -> dict[str, Any]:
    if text.strip() in ("[", "{"):
        raise _BadLine("each order must stand whole on one line, with no list round them")
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        complaint = f"not valid JSON: {error.msg[:1].lower()}{error.msg[1:]}"
        raise _BadLine(syntax_cause(complaint, text), column=error.colno) from None
    except RecursionError:
        raise _BadLine("lists are nested too deeply") from None
    except ValueError:  # Python will not convert thousands of digits
        raise _BadLine(f"a number is above the limit of {limits.NUMBER:,}") from None
    if not isinstance(data, dict):
        raise _BadLine('each line must be one order, as in {"tick": 0, "do": "donate", "amount": 500}')
    return data


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise _BadLine(f"the key {quoted(key)} is here twice", key)
        data[key] = value
    return data


def _read_order(data: dict[str, Any], rules: Rules) -> tuple[int, Order]:
    verb = fold(data.get("do"))
    if not isinstance(verb, str):
        raise _BadLine(f'"do" must name the order: {", ".join(VERBS)}', "do")
    if verb in SCRIPT_VERBS:
        raise _BadLine(f"{verb} needs rule scripts, which this version of the game does not run", "do")
    if verb not in VERBS:
        raise _BadLine(unknown("order", verb, VERBS), "do")

    model, order_type = VERBS[verb]
    try:
        line = model.model_validate(data)
    except ValidationError as error:
        # A misspelt key comes last, after the missing one that it explains.
        path, cause = list(complaints(model, error))[-1]
        raise _BadLine(cause, path[0] if path else None) from None

    fields = line.given("tick", "do")
    names = {"kind": [CITY, *rules.plants], "fuel": list(rules.fuel_prices), "tech": list(rules.techs)}
    for key, known in names.items():
        if key in fields and fields[key] not in known:
            raise _BadLine(unknown(key, fields[key], known), key)
    if "at" in fields:
        fields["at"] = tile(fields["at"])
    return line.tick, order_type(**fields)
