"""The keys of a level's events, tutorial steps and medal times."""

from typing import Annotated, Literal

from pydantic import Field

from mmv_arcade.content.level_tables import (
    TILE,
    CityEntry,
    ConditionsTable,
    GoalTable,
    Label,
    LineEntry,
    PlantEntry,
    RulesTable,
)
from mmv_arcade.engine.fields import Amount, Count, Tier
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import Filled, Folded, Name, Number, Place, Schema, optional, required
from mmv_arcade.sim.grid.components import Percent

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
        "budget",
        "maps",
        "milestones",
        "overlay",
        "brush",
    ],
    Folded,
]


Sky = Annotated[Literal["fair", "rain", "storm", "drought"], Folded]
Degrees = Annotated[int, Field(ge=-90, le=70)]
WholeDays = Annotated[int, Field(ge=1, le=limits.RUN_DAYS)]


class BuildingTable(Schema):
    at: Place = required(TILE)
    kind: Name | None = optional("Its kind. Left out, any will do.")
    tier: Tier = optional("Its least tier.", 1)


class WhenTable(ConditionsTable):
    max_level: Amount | None = optional("The rank is this at most.")
    max_cities_powered: Amount | None = optional("At most so many cities are lit.")
    max_money: Number | None = optional("The player has at most this many dollars, above any loan.")
    max_income: Amount | None = optional("Cities pay at most this much a day.")
    max_donated: Amount | None = optional("At most this many dollars have been given.")
    penalty: Amount | None = optional("The player pays at least this a day in penalties.")
    max_served: Amount | None = optional("Grid: at most this many MWh have been served in all.")
    max_trust: Percent | None = optional("Grid: the mean trust is this at most.")
    carbon: Amount | None = optional("Grid: at least this many kg a MWh were emitted over the last day.")
    building: BuildingTable | None = optional("A building stands on this tile.")
    empty: Place | None = optional("No building stands on this tile.")
    answered: Name | None = optional("The player has given the answer with this id.")
    weather: Sky | None = optional("Grid: the weather is of this kind.")
    sun: Percent | None = optional("Grid: solar plants can make at least this percent of their rating.")
    max_sun: Percent | None = optional("Grid: solar plants can make at most this percent.")
    wind: Percent | None = optional("Grid: wind plants can make at least this percent of their rating.")
    max_wind: Percent | None = optional("Grid: wind plants can make at most this percent.")
    temperature: Degrees | None = optional("Grid: it is at least so many degrees C.")
    max_temperature: Degrees | None = optional("Grid: it is at most so many degrees C.")


class RemoveEntry(Schema):
    at: Place | None = optional("The tile of a plant or a unit.")
    start: Place | None = Field(None, alias="from", description="Grid: one end of a line.")
    end: Place | None = Field(None, alias="to", description="Grid: its other end.")


class BreakEntry(RemoveEntry):
    at: Place | None = optional("The tile of a plant.")
    days: WholeDays = optional("How long the repair takes.", 1)


class DemandEntry(Schema):
    at: Place | None = optional("A city's tile. Left out, every city changes.")
    percent: Annotated[int, Field(ge=0, le=10_000)] = required("Its new demand, as a percent of the old.")


class SpellTable(Schema):
    days: WholeDays = optional("How long it lasts.", 1)
    kind: Sky | None = optional("A kind of weather. The keys below change it further.")
    sun: Percent | None = optional("The percent of their rating that solar plants can make, day and night.")
    wind: Percent | None = optional("The same, for wind plants.")
    temperature: Degrees | None = optional("Degrees C.")


class Timing(Schema):
    day: Count = optional("It comes no sooner than the dawn of this day.", 1)
    last_day: Count | None = optional("It does not come after this day.")
    every: Count | None = optional("It comes again every so many days, counted from its day.")
    chance: Annotated[float, Field(ge=0, le=100)] = optional(
        "The percent of its days on which it can come. The level's seed picks them.", 100
    )
    when: WhenTable = optional("It waits until all of these hold.", WhenTable)


class Effects(Schema):
    message: str = optional("Shown to the player, with the game held still.", "")
    money: Number = optional("Given to the player or, below 0, taken.", 0)
    rules: RulesTable = optional("Numbers and switches that change for good.", RulesTable)
    city: list[CityEntry] = optional("New cities. Their tiles are kept free until then.", list)
    plant: list[PlantEntry] = optional(
        "New plants. One whose tile is taken stands on the nearest site.", list
    )
    line: list[LineEntry] = optional("Grid: new lines.", list)
    breaks: list[BreakEntry] = Field(
        default_factory=list, alias="break", description="Plants and lines that stop working for a time."
    )
    remove: list[RemoveEntry] = optional("Plants, units and lines that are gone for good.", list)
    demand: list[DemandEntry] = optional("Changes to cities' demand.", list)
    weather: SpellTable | None = optional("Grid: the weather, from the next hour.")
    goal: GoalTable | None = optional("A new goal, in place of the old.")
    outcome: Annotated[Literal["win", "lose"], Folded] | None = optional("It ends the level.")


class Labelled(Schema):
    label: Label = required("The words on its button.")
    id: Name | None = optional("A name by which another event can wait for this answer.")


class ChoiceEntry(Effects, Labelled):
    pass


class EventEntry(Effects, Timing):
    choice: list[ChoiceEntry] = optional("Two or three answers to its message, each with effects.", list)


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
