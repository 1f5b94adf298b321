"""The keys of a level's events, tutorial steps and medal times."""

from typing import Annotated, Literal

from pydantic import Field

from mmv_arcade.files import limits
from mmv_arcade.files.level_tables import CityEntry, ConditionsTable, RulesTable
from mmv_arcade.files.schema import Amount, Count, Filled, Folded, Number, Place, Table

Days = Annotated[float, Field(gt=0, le=limits.RUN_DAYS)]
Opened = Annotated[Literal["shop", "placing", "building", "fuel", "graphs", "reach", "supply"], Folded]


class EventEntry(Table):
    day: Count = Field(1, description="It comes no sooner than the dawn of this day.")
    when: ConditionsTable = Field(default_factory=ConditionsTable, description="It waits until all of these hold.")
    message: str = Field("", description="Shown to the player, with the game held still.")
    money: Number = Field(0, description="Given to the player or, below 0, taken.")
    rules: RulesTable = Field(default_factory=RulesTable, description="Numbers and switches that change for good.")
    city: list[CityEntry] = Field(default_factory=list, description="New cities. Their tiles are kept free until then.")


class UntilTable(ConditionsTable):
    cities: Amount | None = Field(None, description="At least so many cities stand.")
    plants: Amount | None = Field(None, description="At least so many plants stand.")
    running: Amount | None = Field(None, description="At least so many plants are running.")
    auto_buying: Amount | None = Field(None, description="At least so many plants have auto-buy on.")
    tier: Amount | None = Field(None, description="Some building has reached this tier.")
    open: Opened | None = Field(None, description="The player has this open, or in hand.")
    speed: Count | None = Field(None, description="The game is running at least this fast.")


class StepEntry(Table):
    text: Annotated[str, Filled] = Field(description="What to tell the player.")
    until: UntilTable | None = Field(None, description="The step ends when all of these hold. Left out, it stays.")
    at: Place | None = Field(None, description="A tile to point at.")
    buttons: list[str] = Field(default_factory=list, description="Buttons to point at, by label: the last that is on screen.")


class MedalsTable(Table):
    gold: Days | None = Field(None, description="The most days that a win may take, for gold. A fraction will do.")
    silver: Days | None = Field(None, description="The same, for silver.")
    bronze: Days | None = Field(None, description="The same, for bronze.")
