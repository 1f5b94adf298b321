"""Reading the cities, plants and goals of a level, whether it starts with them or an event brings them."""

from mmv_arcade.content.level_grid import city_state, plant_state
from mmv_arcade.content.level_schema import LevelFile
from mmv_arcade.content.level_scripts import conditions
from mmv_arcade.content.level_tables import CityEntry, GoalTable, PlantEntry
from mmv_arcade.content.rulesets import folded
from mmv_arcade.content.story_schema import Effects
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.diagnostics import quoted, unknown
from mmv_arcade.formats.schema import KeyPath, tile
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.level import Goal, StartingBuilding
from mmv_arcade.sim.rules import Rules


def read_city(file: TomlFile, path: KeyPath, entry: CityEntry, rules: Rules) -> StartingBuilding:
    _check_tier(file, path, entry, rules)
    return StartingBuilding(CITY, tile(entry.at), entry.tier, state=city_state(file, path, entry, rules))


def read_plant(file: TomlFile, path: KeyPath, entry: PlantEntry, rules: Rules) -> StartingBuilding | None:
    _check_tier(file, path, entry, rules)
    if entry.kind not in rules.plants:
        file.error((*path, "kind"), unknown("plant", entry.kind, rules.plants))
        return None
    fuel, state = _fuel(file, path, entry, rules), plant_state(file, path, entry, rules)
    if entry.auto_buy is not None:
        state |= {"auto_buy": entry.auto_buy}
    return StartingBuilding(entry.kind, tile(entry.at), entry.tier, fuel, state)


def read_goal(file: TomlFile, path: KeyPath, table: GoalTable, script: Script) -> Goal:
    wanted = tuple(conditions(file, path, table, script))
    return Goal(wanted, table.hold_days, table.deadline_days, table.no_blackouts)


def city_names(entries: LevelFile) -> dict[Tile, str]:
    effects: list[Effects] = [one for event in entries.event for one in (event, *event.choice)]
    cities = [*entries.city, *(city for one in effects for city in one.city)]
    return {tile(city.at): city.name for city in reversed(cities) if city.name}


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
