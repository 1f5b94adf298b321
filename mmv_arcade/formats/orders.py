"""Orders as JSON Lines, in order of tick."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from mmv_arcade.engine.bins import LARGEST_AMOUNT
from mmv_arcade.engine.orders import Order
from mmv_arcade.engine.session import Setup, StampedOrder
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import unknown
from mmv_arcade.formats.json_lines import BadLine, checked, read_lines
from mmv_arcade.formats.schema import Amount, Count, Name, Place, Schema, SeatNumber, Tier, fold, tile
from mmv_arcade.formats.text import read_text
from mmv_arcade.sim.board.orders import Decline, Maintain, Move, Repair, Roll
from mmv_arcade.sim.board.rules import Match
from mmv_arcade.sim.buildings.orders import AutoBuy, Build, BuyFuel, Donate, Research, Scrap, Switch, Upgrade
from mmv_arcade.sim.rules import CITY, Rules
from mmv_arcade.sim.town.painting import Clear, LayNetwork, PaintZone


class _Line(Schema):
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


# One click can buy or give more than anyone may type, and its recording must still open.
_RecordedCount = Annotated[int, Field(ge=1, le=LARGEST_AMOUNT)]


class _RecordedFuelLine(_FuelLine):
    units: _RecordedCount = 1


class _RecordedDonateLine(_Line):
    amount: _RecordedCount


class _AreaLine(_Line):
    start: Place = Field(alias="from")
    end: Place = Field(alias="to")


class _LayLine(_AreaLine):
    network: Name


class _ZoneLine(_AreaLine):
    zone: Name


class _SeatLine(_Line):
    seat: SeatNumber


class _MoveLine(_SeatLine):
    steps: Count


# A line's keys are the fields of its order.
Verbs = Mapping[str, tuple[type[_Line], type[Order]]]
POWER_VERBS: Verbs = {
    "build": (_BuildLine, Build),
    "upgrade": (_AtLine, Upgrade),
    "scrap": (_AtLine, Scrap),
    "switch": (_SwitchLine, Switch),
    "auto_buy": (_SwitchLine, AutoBuy),
    "buy_fuel": (_FuelLine, BuyFuel),
    "research": (_ResearchLine, Research),
    "donate": (_DonateLine, Donate),
    "paint": (_LayLine, LayNetwork),
    "clear": (_AreaLine, Clear),
}
RECORDED_POWER_VERBS: Verbs = {
    **POWER_VERBS,
    "buy_fuel": (_RecordedFuelLine, BuyFuel),
    "donate": (_RecordedDonateLine, Donate),
}
BOARD_VERBS: Verbs = {
    "roll": (_SeatLine, Roll),
    "move": (_MoveLine, Move),
    "repair": (_SeatLine, Repair),
    "maintain": (_SeatLine, Maintain),
    "decline": (_SeatLine, Decline),
}

_VERB_OF = {order_type: verb for verb, (_, order_type) in {**POWER_VERBS, **BOARD_VERBS}.items()}
_VERB_OF[PaintZone] = "paint"
_KEY_OF = {"start": "from", "end": "to"}


def order_lines(orders: Iterable[StampedOrder]) -> Iterator[dict[str, Any]]:
    for tick, order, _ in orders:
        fields = {_KEY_OF.get(field, field): value for field, value in vars(order).items()}
        yield {"tick": tick, "do": _VERB_OF[type(order)], **fields}


def load_orders(path: Path, setup: Setup) -> list[StampedOrder]:
    """Raises BadFile, as `read_orders` does."""
    return read_orders(str(path), read_text(path, limits.ORDERS_BYTES), setup)


def read_orders(name: str, text: str, setup: Setup, recorded: bool = False) -> list[StampedOrder]:
    """`recorded` says that the game wrote them, into a save or a replay."""
    power = RECORDED_POWER_VERBS if recorded else POWER_VERBS
    verbs, names = (BOARD_VERBS, {}) if isinstance(setup, Match) else (power, _names(setup.rules))
    last: StampedOrder | None = None

    def read(data: dict[str, Any], number: int) -> StampedOrder:
        nonlocal last
        tick, order = _read_order(data, verbs, names)
        if last and tick < last.tick:
            raise BadLine(f"tick {tick} goes back; line {last.line} has {last.tick}", "tick")
        last = StampedOrder(tick, order, number)
        return last

    return read_lines(name, text, read)


def _names(rules: Rules) -> dict[str, list[str]]:
    return {
        "kind": [CITY, *rules.plants, *rules.script.units],
        "network": list(rules.script.networks),
        "zone": list(rules.script.zones),
        "fuel": list(rules.fuel_prices),
        "tech": list(rules.techs),
    }


def _read_order(data: dict[str, Any], verbs: Verbs, names: Mapping[str, list[str]]) -> tuple[int, Order]:
    verb = fold(data.get("do"))
    if not isinstance(verb, str):
        raise BadLine(f'"do" must name the order: {", ".join(verbs)}', "do")
    if verb not in verbs:
        raise BadLine(unknown("order", verb, verbs), "do")

    model, order_type = (_ZoneLine, PaintZone) if verb == "paint" and "zone" in data else verbs[verb]
    line = checked(model, data)
    fields = line.given("tick", "do")
    for key, known in names.items():
        if key in fields and fields[key] not in known:
            raise BadLine(unknown(key, fields[key], known), key)
    for key in fields.keys() & {"at", "start", "end"}:
        fields[key] = tile(fields[key])
    return line.tick, order_type(**fields)
