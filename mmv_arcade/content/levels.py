"""Reading a level file."""

from collections.abc import Container, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from mmv_arcade.content import level_scripts, level_story
from mmv_arcade.content.level_grid import city_state, plant_state, with_grid
from mmv_arcade.content.level_schema import FORMAT, LevelFile
from mmv_arcade.content.level_tables import CityEntry, GoalTable, PlantEntry
from mmv_arcade.content.rulesets import (
    Ruleset,
    folded,
    load_ruleset,
    override,
    ruleset_names,
    ruleset_scripts,
)
from mmv_arcade.content.scripts import ScriptSource, parse_scripts
from mmv_arcade.content.terrain_text import EVERY_ROW, read_terrain
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, nearest, quoted, unknown
from mmv_arcade.formats.schema import KeyPath, tile
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.glassbox.script import Script, UnitKind
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.level import Goal, Level, StartingBuilding
from mmv_arcade.sim.power_mode import misplaced_buildings
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.town.units import with_script
from mmv_arcade.sim.weather.climate import Climate


def load_level(path: Path) -> Level:
    """Load a level's file. Raises BadFile, as the other readers here do."""
    return level_from(TomlFile(path, recover=True))


def read_level(text: str, name: str) -> Level:
    return level_from(TomlFile(name, text, recover=True))


def level_from(
    file: TomlFile,
    ruleset: Ruleset | None = None,
    scripts: Sequence[ScriptSource] | None = None,
    climate: Climate | None = None,
) -> Level:
    """The level in a file.

    A recording passes its own ruleset, scripts and climate; otherwise the level names them.
    """
    level = read_valid_part(file, ruleset, scripts, climate=climate)
    file.raise_errors()
    return level


def read_valid_part(
    file: TomlFile,
    ruleset: Ruleset | None = None,
    scripts: Sequence[ScriptSource] | None = None,
    warnings: list[Diagnostic] | None = None,
    climate: Climate | None = None,
) -> Level:
    """The valid part of a level, which can always be started.

    Errors are reported on `file`. Warnings about its scripts are added to `warnings`, if that is given.
    """
    _check_supported(file)
    entries = file.validate_with_recovery(LevelFile)
    ruleset = ruleset or _ruleset(file, entries.ruleset)
    rules = override(file, ruleset.rules, entries.rules)
    ground, invalid_rows = read_terrain(file, entries.map.terrain)
    ground = ground.with_open_woods() if rules.is_town else ground
    buildings = dict(_buildings(file, entries, rules))
    if rules.live_grid and not rules.is_town and (entries.scripts or entries.script.strip()):
        file.error(
            ("scripts" if entries.scripts else "script",),
            'on the live grid, rule scripts run only with ruleset = "town"',
        )
        entries.scripts, entries.script, scripts = [], "", ()
    if scripts is None:
        scripts = [*ruleset_scripts(ruleset), *level_scripts.script_files(file, entries.scripts)]
    script, script_errors = parse_scripts(
        [*scripts, *level_scripts.inline_script(file, entries.script)], rules, warnings
    )
    file.add(BadFile(*script_errors))

    # Where a script could not be read at all, it may well declare the names that the level uses.
    unread = len(scripts) < len(ruleset.scripts) + len(entries.scripts)
    unread |= any(
        diagnostic.key[:1] in {("ruleset",), ("scripts",), ("script",)} for diagnostic in file.diagnostics
    )
    unread |= bool(script_errors and not script)
    with file.errors_suppressed() if unread else nullcontext():
        buildings |= level_scripts.units(file, entries, script)
        level_scripts.check_unit_rules(file, ("rules",), entries.rules, script, rules.is_town)
        goal = _goal(file, entries.goal, script) if entries.goal else None
    with file.errors_suppressed() if unread or invalid_rows is EVERY_ROW else nullcontext():
        paints = tuple(level_scripts.paints(file, entries, script, ground))
        scripted_rules, built = with_script(rules, script), {building.at for building in buildings.values()}
        events = tuple(level_story.level_events(file, entries.event, scripted_rules, ground, built))
        steps = tuple(level_story.steps(file, entries.step, scripted_rules, ground))
    if script_errors:  # the script cannot run, but its units still take up their tiles
        script = Script(units={key: UnitKind(key, kind.name) for key, kind in script.units.items()})
        buildings |= {path: replace(unit, stocks={}) for path, unit in buildings.items() if path[0] == "unit"}
        goal, paints, events, steps = None, (), (), ()

    level = Level(
        name=entries.name,
        description=entries.description.strip(),
        seed=entries.seed,
        ground=ground,
        rules=with_script(rules, script),
        money=entries.start.given().get("money", ruleset.money),
        buildings=tuple(buildings.values()),
        paints=paints,
        goal=goal,
        text=file.text,
        ruleset_text=ruleset.text,
        script_files=tuple((Path(source.name).name, source.text) for source in scripts),
        events=events,
        steps=steps,
        medals=level_story.medals(file, entries.medals),
    )
    level = _drop_misplaced(file, level, list(buildings), invalid_rows)
    return with_grid(file, level, entries, climate, invalid_map=bool(invalid_rows))


def _ruleset(file: TomlFile, name: str) -> Ruleset:
    if name not in (names := ruleset_names()):
        file.error(("ruleset",), unknown("ruleset", name, names))
        name = nearest(name, names) or "classic"
    return load_ruleset(name)


def _drop_misplaced(
    file: TomlFile, level: Level, paths: Sequence[KeyPath], invalid_rows: Container[int]
) -> Level:
    refusals = dict(misplaced_buildings(level))
    for index, refusal in refusals.items():
        path, at = paths[index], level.buildings[index].at
        if at.y not in invalid_rows:
            file.error((*path, "at"), f"the {path[0]} at {list(at)} cannot stand there. {refusal.message}")
    return replace(level, buildings=tuple(b for n, b in enumerate(level.buildings) if n not in refusals))


def _check_supported(file: TomlFile) -> None:
    file.refuse_newer("level", FORMAT)
    if "board" in file.data:
        file.error(("board",), "this is a board, not a level of the power game; use the board commands")
        file.raise_errors()


def _buildings(
    file: TomlFile, entries: LevelFile, rules: Rules
) -> Iterator[tuple[KeyPath, StartingBuilding]]:
    for index, city in enumerate(entries.city):
        _check_tier(file, ("city", index), city, rules)
        state = city_state(file, ("city", index), city, rules)
        yield ("city", index), StartingBuilding(CITY, tile(city.at), city.tier, state=state)
    for index, plant in enumerate(entries.plant):
        path = ("plant", index)
        _check_tier(file, path, plant, rules)
        if plant.kind in rules.plants:
            fuel, state = _fuel(file, path, plant, rules), plant_state(file, path, plant, rules)
            yield path, StartingBuilding(plant.kind, tile(plant.at), plant.tier, fuel, state)
        else:
            file.error((*path, "kind"), unknown("plant", plant.kind, rules.plants))


def _check_tier(file: TomlFile, path: KeyPath, entry: CityEntry | PlantEntry, rules: Rules) -> None:
    if entry.tier > rules.max_tier and not file.is_invalid("rules", "max_tier"):
        file.error((*path, "tier"), f"tier {entry.tier} is above rules.max_tier, which is {rules.max_tier}")


def _fuel(file: TomlFile, path: KeyPath, plant: PlantEntry, rules: Rules) -> dict[str, int]:
    burns, stocks = fuels_of(rules.plants[plant.kind]), {}
    for fuel, units, place in folded(file, (*path, "fuel"), plant.fuel):
        if fuel in burns:
            stocks[fuel] = units
        elif not file.is_invalid("rules", "plant", plant.kind, "fuels"):
            file.error(place, f"{plant.kind} burns {' or '.join(burns) or 'nothing'}, not {quoted(fuel)}")
    return stocks


def _goal(file: TomlFile, table: GoalTable, script: Script) -> Goal:
    conditions = tuple(level_scripts.conditions(file, ("goal",), table, script))
    return Goal(conditions, table.hold_days, table.deadline_days, table.no_blackouts)
