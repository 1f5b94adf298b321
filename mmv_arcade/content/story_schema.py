"""The keys of a level's events, tutorial steps and medal times."""

from typing import Annotated, Literal

from pydantic import Field

from mmv_arcade.content.level_tables import CityEntry, ConditionsTable, RulesTable
from mmv_arcade.engine.fields import Amount, Count
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import Filled, Folded, Number, Place, Schema, optional, required

Days = Annotated[float, Field(gt=0, le=limits.RUN_DAYS)]
Opened = Annotated[
    Literal[
        "shop",
        "placing",
        "building",
        "fuel",
        "graphs",
        "reach",
        "supply",
        "prices",
        "sun",
        "wind",
        "failures",
        "bank",
    ],
    Folded,
]


class EventEntry(Schema):
    day: Count = optional("It comes no sooner than the dawn of this day.", 1)
    when: ConditionsTable = optional("It waits until all of these hold.", ConditionsTable)
    message: str = optional("Shown to the player, with the game held still.", "")
    money: Number = optional("Given to the player or, below 0, taken.", 0)
    rules: RulesTable = optional("Numbers and switches that change for good.", RulesTable)
    city: list[CityEntry] = optional("New cities. Their tiles are kept free until then.", list)


class UntilTable(ConditionsTable):
    cities: Amount | None = optional("At least so many cities stand.")
    plants: Amount | None = optional("At least so many plants stand.")
    running: Amount | None = optional("At least so many plants are running.")
    auto_buying: Amount | None = optional("At least so many plants have auto-buy on.")
    tier: Amount | None = optional("Some building has reached this tier.")
    lines: Amount | None = optional("Grid: at least so many lines stand.")
    stores: Amount | None = optional("Grid: at least so many stores stand.")
    hour: Amount | None = optional("Grid: at least so many hours have begun.")
    open: Opened | None = optional("The player has this open, or in hand.")
    speed: Count | None = optional("The game is running at least this fast.")


class StepEntry(Schema):
    text: Annotated[str, Filled] = required("What to tell the player.")
    until: UntilTable | None = optional("The step ends when all of these hold. Left out, it stays.")
    at: Place | None = optional("A tile to point at.")
    pause: bool = optional("True stops the clock when this step begins.", False)
    buttons: list[str] = optional(
        "Buttons to point at, by id or English label: the last that is on screen.", list
    )


class MedalsTable(Schema):
    gold: Days | None = optional("The most days that a win may take, for gold. A fraction will do.")
    silver: Days | None = optional("The same, for silver.")
    bronze: Days | None = optional("The same, for bronze.")
