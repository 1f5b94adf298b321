"""The keys of a board's file."""

from typing import Annotated, Literal

from pydantic import Field

from mmv_arcade.files import limits
from mmv_arcade.files.level_schema import MapTable, Title
from mmv_arcade.files.schema import Amount, Count, Folded, Number, Place, Table

FORMAT = 1
MODELS = ("dump", "signals", "lights", "toilets", "water", "recycling", "garden", "fire", "center", "power")

KindName = Annotated[Literal["start", "task", "event", "resource", "cooperation", "feedback"], Folded]


class ShortfallTable(Table):
    money: Amount
    points: Amount
    turns: Amount


class FeedbackTable(Table):
    threshold: Amount
    loss: Amount
    gain: Amount


class BoardTable(Table):
    rounds: Annotated[int, Field(ge=1, le=limits.ROUNDS)]
    money: list[Amount]
    maintenance_points: Amount
    alliance_bonus: Amount
    shortfall: ShortfallTable
    feedback: FeedbackTable


class CardEntry(Table):
    name: Title
    money: Number = 0
    points: Number = 0


class FacilityTable(Table):
    name: Title
    model: Annotated[str, Folded]
    lot: Place
    cost: Amount
    points: Amount
    fee: Amount
    why: str = ""


class TileEntry(Table):
    kind: KindName
    at: Place
    facility: FacilityTable | None = None


class BoardFile(Table):
    format: Count = FORMAT
    name: Title
    description: str = ""
    map: MapTable
    board: BoardTable
    event: list[CardEntry]
    resource: list[CardEntry]
    tile: list[TileEntry]
