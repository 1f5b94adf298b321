"""The keys of a board's file."""

from typing import Annotated, Literal

from pydantic import Field

from mmv_arcade.content.level_tables import MapTable, Title
from mmv_arcade.engine.fields import Amount, Count
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import Folded, Number, Place, Schema, optional, required

FORMAT = 1
MODELS = ("dump", "signals", "lights", "toilets", "water", "recycling", "garden", "fire", "center", "power")

KindName = Annotated[Literal["start", "task", "event", "resource", "cooperation", "feedback"], Folded]


class ShortfallTable(Schema):
    money: Amount = required("The money lost.")
    points: Amount = required("The points lost.")
    turns: Amount = required("The turns missed.")


class FeedbackTable(Schema):
    threshold: Amount = required("With this many points or more, a player loses some; with fewer, gains.")
    loss: Amount = required("The points lost.")
    gain: Amount = required("The points gained.")


class BoardTable(Schema):
    rounds: Annotated[int, Field(ge=1, le=limits.ROUNDS)] = required("How long a game lasts.")
    money: list[Amount] = required("What each of the four seats starts with.")
    maintenance_points: Amount = required("The points for maintaining one's own facility.")
    alliance_bonus: Amount = required("The money that each of two new allies gains.")
    shortfall: ShortfallTable = required("What it costs to land on a task that one cannot afford.")
    feedback: FeedbackTable = required("What a feedback tile does.")


class CardEntry(Schema):
    name: Title = required("What the card says.")
    money: Number = optional("The money gained; below 0, lost.", 0)
    points: Number = optional("The points gained; below 0, lost.", 0)


class FacilityTable(Schema):
    name: Title = required("What the game calls it.")
    model: Annotated[str, Folded] = required(f"How it looks: {', '.join(MODELS)}.")
    lot: Place = required("The top left of its two by two tiles, as [x, y].")
    cost: Amount = required("The price of repairing it.")
    points: Amount = required("The points for repairing it.")
    fee: Amount = required("What a visitor pays its occupier, and what maintaining it costs.")
    why: str = optional("Why it matters to the district.", "")


class TileEntry(Schema):
    kind: KindName = required("What happens to a player who lands here.")
    at: Place = required("Its place on grass or sand, as [x, y].")
    facility: FacilityTable | None = optional("What a task repairs.")


class BoardFile(Schema):
    format: Count = optional("The version of this file's format.", FORMAT)
    name: Title = required("What the game calls the board.")
    description: str = optional("A sentence or two about it.", "")
    map: MapTable = required("The land.")
    board: BoardTable = required("The numbers that the game is played by.")
    event: list[CardEntry] = required("The result of each face of the die, on an event tile.")
    resource: list[CardEntry] = required("The result of each face of the die, on a resource tile.")
    tile: list[TileEntry] = required("The ring, in order of play.")
