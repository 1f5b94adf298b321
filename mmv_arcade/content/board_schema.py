"""The keys of a board's file."""

from typing import Annotated, Literal

from pydantic import Field

from mmv_arcade.content.level_tables import MapTable, Title
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import Amount, Count, Folded, Number, Place, Table, needed, optional

FORMAT = 1
MODELS = ("dump", "signals", "lights", "toilets", "water", "recycling", "garden", "fire", "center", "power")

KindName = Annotated[Literal["start", "task", "event", "resource", "cooperation", "feedback"], Folded]


class ShortfallTable(Table):
    money: Amount = needed("The money lost.")
    points: Amount = needed("The points lost.")
    turns: Amount = needed("The turns missed.")


class FeedbackTable(Table):
    threshold: Amount = needed("With this many points or more, a player loses some; with fewer, gains.")
    loss: Amount = needed("The points lost.")
    gain: Amount = needed("The points gained.")


class BoardTable(Table):
    rounds: Annotated[int, Field(ge=1, le=limits.ROUNDS)] = needed("How long a game lasts.")
    money: list[Amount] = needed("What each of the four seats starts with.")
    maintenance_points: Amount = needed("The points for maintaining one's own facility.")
    alliance_bonus: Amount = needed("The money that each of two new allies gains.")
    shortfall: ShortfallTable = needed("What it costs to land on a task that one cannot afford.")
    feedback: FeedbackTable = needed("What a feedback tile does.")


class CardEntry(Table):
    name: Title = needed("What the card says.")
    money: Number = optional("The money gained; below 0, lost.", 0)
    points: Number = optional("The points gained; below 0, lost.", 0)


class FacilityTable(Table):
    name: Title = needed("What the game calls it.")
    model: Annotated[str, Folded] = needed(f"How it looks: {', '.join(MODELS)}.")
    lot: Place = needed("The top left of its two by two tiles, as [x, y].")
    cost: Amount = needed("The price of repairing it.")
    points: Amount = needed("The points for repairing it.")
    fee: Amount = needed("What a visitor pays its occupier, and what maintaining it costs.")
    why: str = optional("Why it matters to the district.", "")


class TileEntry(Table):
    kind: KindName = needed("What happens to a player who lands here.")
    at: Place = needed("Its place on grass or sand, as [x, y].")
    facility: FacilityTable | None = optional("What a task repairs.")


class BoardFile(Table):
    format: Count = optional("The version of this file's format.", FORMAT)
    name: Title = needed("What the game calls the board.")
    description: str = optional("A sentence or two about it.", "")
    map: MapTable = needed("The land.")
    board: BoardTable = needed("The numbers that the game is played by.")
    event: list[CardEntry] = needed("The result of each face of the die, on an event tile.")
    resource: list[CardEntry] = needed("The result of each face of the die, on a resource tile.")
    tile: list[TileEntry] = needed("The ring, in order of play.")
