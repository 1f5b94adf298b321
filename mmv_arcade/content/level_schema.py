"""The top level of a level's file, and of a ruleset's."""

from mmv_arcade.content.level_tables import (
    CityEntry,
    GoalTable,
    Label,
    LineEntry,
    MapTable,
    PaintEntry,
    PlantEntry,
    RulesTable,
    StartTable,
    Title,
    UnitEntry,
    WeatherTable,
)
from mmv_arcade.content.story_schema import EventEntry, MedalsTable, StepEntry
from mmv_arcade.engine.fields import Amount, Count
from mmv_arcade.formats.schema import Name, Number, Schema, optional, required

FORMAT = 1

RulesTable.model_rebuild()  # now, so that both kinds of file share its validator


class LevelFile(Schema):
    format: Count = optional("The version of this file's format.", FORMAT)
    name: Title = required("What the game calls the level.")
    description: str = optional("The story, shown before the level begins.", "")
    author: Label | None = optional("Who made it.")
    version: Label | None = optional("Any text that tells this version from others.")
    seed: Number = optional("Varies the scenery, and whatever scripts leave to chance.", 0)
    ruleset: Name = optional(
        "The numbers and scripts to start from: classic, grid, town or valley.", "classic"
    )
    scripts: list[str] = optional("Files of rules, in or below the level's folder.", list)
    script: str = optional("Rules written in place.", "")
    map: MapTable = required("The land.")
    start: StartTable = optional("What the player starts with.", StartTable)
    city: list[CityEntry] = optional("The cities that stand at the start.", list)
    plant: list[PlantEntry] = optional("The plants that stand at the start, free of locks and bans.", list)
    line: list[LineEntry] = optional("Grid: the lines that stand at the start.", list)
    weather: WeatherTable = optional(
        "Grid: a climate, a file, or lists. Left out, it is chicago.", WeatherTable
    )
    unit: list[UnitEntry] = optional("The scripts' units that stand at the start.", list)
    paint: list[PaintEntry] = optional("Rectangles of one network, zone or map each, in this order.", list)
    goal: GoalTable | None = optional("What wins: all of its conditions at once. With none, it is free play.")
    rules: RulesTable = optional("Changes to the ruleset.", RulesTable)
    event: list[EventEntry] = optional(
        "What happens on a given day, or when the player has come so far.", list
    )
    step: list[StepEntry] = optional("A tutorial: steps that end when the player has done them.", list)
    medals: MedalsTable = optional("How quick a win must be for each medal.", MedalsTable)


class ProjectEntry(Schema):
    name: Title
    cost: Count


class MilestoneEntry(Schema):
    name: Title
    people: Amount
    credit: Amount


class RulesetFile(Schema):
    live_grid: bool = False
    scripts: list[str] = optional("Files in resources/rules.", list)
    start: StartTable
    rules: RulesTable
    project: list[ProjectEntry] = optional("What donations fund.", list)
    milestone: list[MilestoneEntry] = optional("A town's ranks. With any, the ruleset is a town's.", list)
