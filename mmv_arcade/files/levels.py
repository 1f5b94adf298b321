"""Reading a level file."""

from collections.abc import Iterator
from pathlib import Path

from mmv_arcade.files.level_schema import FORMAT, CityEntry, GoalTable, LevelFile, PlantEntry
from mmv_arcade.files.mistakes import quoted, unknown
from mmv_arcade.files.rulesets import Ruleset, folded, load_ruleset, override, ruleset_names
from mmv_arcade.files.schema import KeyPath, tile
from mmv_arcade.files.terrain_text import read_terrain
from mmv_arcade.files.toml_file import TomlFile
from mmv_arcade.game.level import Level, StartingBuilding
from mmv_arcade.game.power_mode import misplaced
from mmv_arcade.power.goal import Condition, Goal
from mmv_arcade.power.rules import CITY, Rules

SCRIPT_KEYS = ("scripts", "script", "unit", "paint")


def load_level(path: Path) -> Level:
    """Raises BadFile, as the others do."""
    return level_from(TomlFile(path))


def read_level(text: str, name: str) -> Level:
    return level_from(TomlFile(name, text))


def level_from(file: TomlFile, ruleset: Ruleset | None = None) -> Level:
    """A recording brings its own ruleset. Otherwise it is the shipped one that the level names."""
    _refuse_the_unsupported(file)
    entries = file.validate(LevelFile)
    if ruleset is None and entries.ruleset not in ruleset_names():
        file.blame(("ruleset",), unknown("ruleset", entries.ruleset, ruleset_names()))
        file.stop_if_wrong()

    ruleset = ruleset or load_ruleset(entries.ruleset)
    rules = override(file, ruleset.rules, entries.rules)
    ground = read_terrain(file, entries.map.terrain)
    buildings = dict(_buildings(file, entries, rules))
    if ground is None:
        file.stop_if_wrong()
    assert ground is not None

    level = Level(
        name=entries.name,
        description=entries.description.strip(),
        seed=entries.seed,
        ground=ground,
        rules=rules,
        money=entries.start.given().get("money", ruleset.money),
        buildings=tuple(buildings.values()),
        goal=_goal(entries.goal) if entries.goal else None,
        text=file.text,
        ruleset_text=ruleset.text,
    )
    paths = list(buildings)
    for index, refusal in misplaced(level):
        where = f"the {paths[index][0]} at {list(level.buildings[index].at)}"
        file.blame((*paths[index], "at"), f"{where} cannot stand there. {refusal.words}")
    file.stop_if_wrong()
    return level


def _refuse_the_unsupported(file: TomlFile) -> None:
    file.refuse_newer("level", FORMAT)
    if "board" in file.data:
        file.blame(("board",), "this is a board, not a level of the power game; use the board commands")
        file.stop_if_wrong()
    for key in SCRIPT_KEYS:
        if file.data.pop(key, None):
            file.blame((key,), f"{key} needs rule scripts, which this version of the game does not run")


def _buildings(
    file: TomlFile, entries: LevelFile, rules: Rules
) -> Iterator[tuple[KeyPath, StartingBuilding]]:
    for index, city in enumerate(entries.city):
        _check_tier(file, ("city", index), city, rules)
        yield ("city", index), StartingBuilding(CITY, tile(city.at), city.tier)
    for index, plant in enumerate(entries.plant):
        path = ("plant", index)
        _check_tier(file, path, plant, rules)
        if plant.kind in rules.plants:
            yield (
                path,
                StartingBuilding(plant.kind, tile(plant.at), plant.tier, _fuel(file, path, plant, rules)),
            )
        else:
            file.blame((*path, "kind"), unknown("plant", plant.kind, rules.plants))


def _check_tier(file: TomlFile, path: KeyPath, entry: CityEntry | PlantEntry, rules: Rules) -> None:
    if entry.tier > rules.max_tier:
        file.blame((*path, "tier"), f"tier {entry.tier} is above rules.max_tier, which is {rules.max_tier}")


def _fuel(file: TomlFile, path: KeyPath, plant: PlantEntry, rules: Rules) -> dict[str, int]:
    burns, stocks = rules.plants[plant.kind].fuels, {}
    for fuel, units, place in folded(file, (*path, "fuel"), plant.fuel):
        if fuel in burns:
            stocks[fuel] = units
        else:
            file.blame(place, f"{plant.kind} burns {' or '.join(burns) or 'nothing'}, not {quoted(fuel)}")
    return stocks


def _goal(table: GoalTable) -> Goal:
    targets = table.given("hold_days", "deadline_days")
    return Goal(tuple(Condition(*item) for item in targets.items()), table.hold_days, table.deadline_days)
