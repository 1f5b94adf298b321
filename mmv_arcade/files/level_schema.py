"""The keys of a level file and of a ruleset. A key that is left out keeps the ruleset's value."""

from typing import Annotated, Literal

from pydantic import Field

from mmv_arcade.files.schema import Amount, Count, Filled, Folded, Name, Number, Place, Table, Tier

FORMAT = 1

Title = Annotated[str, Filled]
TerrainName = Annotated[Literal["grass", "sand", "forest", "water", "rock"], Folded]
SiteName = Annotated[Literal["any", "shore", "away_from_cities"], Folded]


class CityRules(Table):
    cost: Amount | None = None
    demand: Amount | None = None
    income: Amount | None = None
    trade_in: bool | None = None
    buildable: bool | None = None


class FuelRules(Table):
    new: bool = False
    price: Amount | None = None


class PlantRules(Table):
    new: bool = False
    name: Title | None = None
    about: str | None = None
    base_cost: Amount | None = None
    cost: Amount | None = None
    output: Amount | None = None
    burn: Amount | None = None
    penalty: Amount | None = None
    fuels: list[Name] | None = None
    site: SiteName | None = None
    lossless: bool | None = None
    fossil: bool | None = None
    storage: bool | None = None
    daylight: bool | None = None
    trade_in: bool | None = None
    buildable: bool | None = None


class TechRules(Table):
    name: Title | None = None
    cost: Amount | None = None
    steps: Amount | None = None
    percent: Amount | None = None


class RulesTable(Table):
    max_tier: Tier | None = None
    tank_days: Amount | None = None
    direct_steps: Amount | None = None
    blocks: list[TerrainName] | None = None
    city: CityRules = Field(default_factory=CityRules)
    fuel: dict[str, FuelRules] = Field(default_factory=dict)
    plant: dict[str, PlantRules] = Field(default_factory=dict)
    tech: dict[str, TechRules] = Field(default_factory=dict)


class MapTable(Table):
    terrain: str


class StartTable(Table):
    money: Amount | None = None


class CityEntry(Table):
    at: Place
    tier: Tier = 1


class PlantEntry(Table):
    kind: Name
    at: Place
    tier: Tier = 1
    fuel: dict[str, Amount] = Field(default_factory=dict)


class UnitEntry(Table):
    kind: Name
    at: Place
    bins: dict[str, Amount] = Field(default_factory=dict)


class PaintEntry(Table):
    network: Name | None = None
    zone: Name | None = None
    map: Name | None = None
    value: Amount | None = None
    start: Place = Field(alias="from")
    end: Place = Field(alias="to")


class GoalTable(Table):
    level: Amount | None = None
    cities_powered: Amount | None = None
    money: Number | None = None
    income: Amount | None = None
    donated: Amount | None = None
    max_penalty: Amount | None = None
    globals: dict[str, Amount] = Field(default_factory=dict)
    max_globals: dict[str, Amount] = Field(default_factory=dict)
    hold_days: Amount = 0
    deadline_days: Count | None = None


class LevelFile(Table):
    format: Count = FORMAT
    name: Title
    description: str = ""
    seed: Number = 0
    ruleset: Name = "classic"
    scripts: list[str] = Field(default_factory=list)
    script: str = ""
    map: MapTable
    start: StartTable = Field(default_factory=StartTable)
    city: list[CityEntry] = Field(default_factory=list)
    plant: list[PlantEntry] = Field(default_factory=list)
    unit: list[UnitEntry] = Field(default_factory=list)
    paint: list[PaintEntry] = Field(default_factory=list)
    goal: GoalTable | None = None
    rules: RulesTable = Field(default_factory=RulesTable)


class ProjectEntry(Table):
    name: Title
    cost: Count


class RulesetFile(Table):
    scripts: list[str] = Field(default_factory=list)
    start: StartTable
    rules: RulesTable
    project: list[ProjectEntry]
