"""Reading rulesets, and applying a level's `[rules]` overrides."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeVar

from mmv_arcade.content.kinds import (
    changed_plant,
    new_city,
    new_plant,
    optional_feature,
    substation,
    valid_numbers,
    valid_settings,
)
from mmv_arcade.content.level_schema import RulesetFile
from mmv_arcade.content.level_tables import FuelRules, LineRules, PlantRules, RulesTable, TechRules
from mmv_arcade.content.scripts import ScriptSource, read_scripts
from mmv_arcade.engine.tiles import Terrain
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted, unknown
from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.formats.schema import KeyPath, Schema, fold
from mmv_arcade.formats.text import read_text
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.economy.research import CARBON_CAPTURE, ENERGY_STORAGE
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.kinds import CITY, SUBSTATION
from mmv_arcade.sim.rules import LineKind, Milestone, Project, Rules, Tech

T = TypeVar("T")
Addable = TypeVar("Addable", FuelRules, LineRules, PlantRules)


class Ruleset(NamedTuple):
    rules: Rules
    money: int
    text: str
    scripts: tuple[str, ...]  # in resources/rules


def ruleset_names() -> list[str]:
    return sorted(path.stem for path in (RESOURCES / "rulesets").glob("*.toml"))


@cache
def load_ruleset(name: str) -> Ruleset:
    return read_ruleset(TomlFile(RESOURCES / "rulesets" / f"{name}.toml"))


def ruleset_scripts(ruleset: Ruleset) -> list[ScriptSource]:
    paths = (RESOURCES / "rules" / name for name in ruleset.scripts)
    return [ScriptSource(str(path), read_text(path, limits.LEVEL_BYTES)) for path in paths]


@cache
def compiled_script(name: str) -> Script:
    """A shipped ruleset's scripts, with no level's."""
    ruleset = load_ruleset(name)
    return read_scripts(ruleset_scripts(ruleset), ruleset.rules)


def read_ruleset(file: TomlFile) -> Ruleset:
    ruleset = file.validate(RulesetFile)
    for path, entry, keys in _required_keys(ruleset):
        for key in (key for key in keys if key not in entry.given()):
            file.error(path, f"{key} is missing")
    file.raise_errors()

    blank = Rules(
        city=new_city(ruleset.live_grid),
        units={SUBSTATION: substation(bool(ruleset.milestone))} if ruleset.live_grid else {},
        live_grid=ruleset.live_grid,
        milestones=tuple(Milestone(**entry.given()) for entry in ruleset.milestone),
        techs={tech_id: Tech(**tech.given()) for tech_id, tech in ruleset.rules.tech.items()},
        projects=tuple(Project(project.name, project.cost) for project in ruleset.project),
    )
    rules = override(file, blank, ruleset.rules)
    file.raise_errors()
    return Ruleset(rules, ruleset.start.money or 0, file.text, tuple(ruleset.scripts))


def _required_keys(ruleset: RulesetFile) -> Iterator[tuple[KeyPath, Schema, tuple[str, ...]]]:
    """The keys that a ruleset, unlike a level, must give. Never add one: old saves hold old rulesets."""
    table = ruleset.rules
    if not ruleset.live_grid:
        yield ("rules", "city"), table.city, ("cost", "demand", "income", "trade_in", "buildable")
    for name in dict.fromkeys((CARBON_CAPTURE, ENERGY_STORAGE, *table.tech)):
        yield ("rules", "tech", name), table.tech.get(name, TechRules()), ("name", "cost", "steps", "percent")


def override(file: TomlFile, rules: Rules, table: RulesTable) -> Rules:
    """The rules with a file's `[rules]` applied. Errors are reported on `file`."""
    fuel_prices = dict(rules.fuel_prices)
    for name, fuel, _ in _additions(file, "fuel", table.fuel, rules.fuel_prices):
        fuel_prices[name] = fuel.given().get("price", fuel_prices.get(name, 0))

    plants, features = dict(rules.plants), dict.fromkeys(rules.features)
    for name, plant, path in _additions(file, "plant", table.plant, rules.plants, (CITY, *rules.units)):
        plants[name] = changed_plant(
            file, path, plants.get(name) or new_plant(name, rules.live_grid), plant, fuel_prices
        )
        features |= dict.fromkeys(filter(None, map(optional_feature, plant.components)))

    lines = dict(rules.lines)
    for name, line, _ in _additions(file, "line", table.line if rules.live_grid else {}, rules.lines):
        kind = lines.get(name) or LineKind(name, name.replace("_", " ").capitalize())
        lines[name] = replace(kind, **line.given("new"))

    techs = dict(rules.techs)
    for name, tech, path in folded(file, ("rules", "tech"), table.tech):
        if name in techs:
            techs[name] = replace(techs[name], **tech.given())
        else:
            file.error(path, unknown("tech", name, techs))

    units, unit_changes = dict(rules.units), dict(rules.unit_changes)
    # The names are checked later, against the scripts.
    for name, unit, _ in folded(file, ("rules", "unit"), table.unit):
        unit_changes[name] = {**unit_changes.get(name, {}), **unit.settings()}
        if name == SUBSTATION and rules.is_town:
            units[name] = units[name].with_settings(unit_changes[name])

    numbers = valid_numbers(file, ("rules",), rules, table)
    if table.blocks is not None:
        numbers["blocks"] = frozenset(Terrain[name.upper()] for name in table.blocks)
    city = rules.city.with_settings(
        valid_settings(file, ("rules", "city"), rules.city, table.city.given("look"))
    )
    return replace(
        rules,
        city=city,
        plants=plants,
        fuel_prices=fuel_prices,
        techs=techs,
        lines=lines,
        units=units,
        unit_changes=unit_changes,
        features=tuple(features),
        **numbers,
    )


def folded(file: TomlFile, path: KeyPath, entries: Mapping[str, T]) -> Iterator[tuple[str, T, KeyPath]]:
    """A table whose keys are names: each in lower case, with its entry and its path."""
    seen = set()
    for written, entry in entries.items():
        name = fold(written)
        if name in seen:
            file.error((*path, written), f"{quoted(name)} is here twice; letter case makes no difference")
        else:
            seen.add(name)
            yield name, entry, (*path, written)


def _additions(
    file: TomlFile,
    what: str,
    entries: Mapping[str, Addable],
    known: Mapping[str, object],
    reserved: Container[str] = (),
) -> Iterator[tuple[str, Addable, KeyPath]]:
    """The entries that either change a known kind or properly add one."""
    for name, entry, path in folded(file, ("rules", what), entries):
        if not entry.new and name not in known and not file.is_invalid(*path, "new"):
            file.error(path, f"{unknown(what, name, known)} (new = true adds a kind)")
        elif entry.new and name in known:
            file.error(path, f"the ruleset already has the {what} {quoted(name)}; leave out new = true")
        elif not name or not name.isprintable() or (what == "plant" and name in reserved):
            file.error(path, f"{quoted(name)} cannot be the name of a {what}")
        else:
            yield name, entry, path
