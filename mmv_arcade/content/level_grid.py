"""Reading the live grid's keys of a level: its weather, its lines, and its buildings' state."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mmv_arcade.content.folders import file_in_folder
from mmv_arcade.content.kinds import GRID_ONLY
from mmv_arcade.content.level_schema import LevelFile
from mmv_arcade.content.level_tables import CityEntry, PlantEntry, WeatherTable
from mmv_arcade.content.weather.climates import climate_ids, load_climate
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.formats.diagnostics import BadFile, unknown
from mmv_arcade.formats.schema import KeyPath, tile
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.i18n import N_
from mmv_arcade.sim.grid.components import Priority, Profile, Rating, Store, wrong_store_prices
from mmv_arcade.sim.grid.lines import MAX_LINES
from mmv_arcade.sim.level import Level, StartingLine
from mmv_arcade.sim.power_mode import POWER
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.weather.climate import HOURS, Climate
from mmv_arcade.sim.weather.weather import RepeatingWeather

GRID_MEASURES = {"lines", "stores", "hour", "weather"} | {
    bound + name
    for name in ("served", "trust", "carbon", "sun", "wind", "temperature")
    for bound in ("", "max_")
}
USUAL_CLIMATE = "chicago"


def city_state(file: TomlFile, path: KeyPath, entry: CityEntry, rules: Rules) -> dict[str, object]:
    given = _grid_keys(file, path, entry.given("at", "tier", "name"), rules)
    state: dict[str, object] = {"mean": round(given["demand"] * MILLI)} if "demand" in given else {}
    state |= {key: given[key] for key in ("price", "penalty") if key in given}
    state |= {"per_mille": given["trust"] * 10} if "trust" in given else {}
    return state | {
        key: kind(given[key]) for key, kind in (("profile", Profile), ("priority", Priority)) if key in given
    }


def plant_state(file: TomlFile, path: KeyPath, entry: PlantEntry, rules: Rules) -> dict[str, object]:
    given, kind = (
        _grid_keys(file, path, entry.given("kind", "at", "tier", "fuel", "auto_buy"), rules),
        rules.plants[entry.kind],
    )
    if not (store := kind.get(Store)):
        for key in given:
            file.error((*path, key), f"{key} does not apply to {kind.id}, which is no store")
        return {}
    if cause := wrong_store_prices(entry.charge_below, entry.release_above):
        file.error((*path, "release_above" if entry.charge_below is None else "charge_below"), cause)
        return {}
    capacity = kind[Rating].output * entry.tier * store.store_hours
    if (entry.stored or 0) > capacity:
        file.error((*path, "stored"), f"this {kind.id} holds {capacity:,} MWh at most")
    return given | {"stored": round(min(entry.stored or 0, capacity) * MILLI)}


def with_grid(
    file: TomlFile, level: Level, entries: LevelFile, climate: Climate | None, invalid_map: bool
) -> Level:
    """The level with its weather, and those of its lines that can be built. A save brings its own climate."""
    if not level.rules.live_grid:
        tables = [
            (("goal",), entries.goal),
            *((("event", n, "when"), e.when) for n, e in enumerate(entries.event)),
            *((("event", n, "goal"), e.goal) for n, e in enumerate(entries.event)),
            *(
                (("event", n, "choice", m, "goal"), choice.goal)
                for n, e in enumerate(entries.event)
                for m, choice in enumerate(e.choice)
            ),
        ]
        for path, table in [
            *tables,
            *((("step", n, "until"), step.until) for n, step in enumerate(entries.step)),
        ]:
            for key in table.given().keys() & GRID_MEASURES if table else ():
                file.error((*path, key), f"{key} {GRID_ONLY}")
                level = replace(level, goal=None, events=(), steps=())
        for key in entries.given().keys() & {"line", "weather"}:
            file.error((key,), f"{key} {GRID_ONLY}")
        return level
    if len(entries.line) > MAX_LINES:
        file.error(("line",), f"line is above the limit of {MAX_LINES:,} entries")
    lines = {}
    for index, entry in enumerate(entries.line[:MAX_LINES]):
        if entry.kind in level.rules.lines:
            lines[index] = StartingLine(entry.kind, tile(entry.start), tile(entry.end))
        else:
            file.error(("line", index, "kind"), unknown("line", entry.kind, level.rules.lines))
    indexes = list(lines)
    for place, refusal in misplaced_lines(replace(level, lines=tuple(lines.values()))):
        _, start, end = lines.pop(indexes[place])
        if not invalid_map and not file.is_invalid("line", indexes[place], "to"):
            cause = N_(
                "the line from {start} to {end} cannot be built. {why}",
                start=list(start),
                end=list(end),
                why=refusal.message,
            )
            file.error(("line", indexes[place], "from"), cause)
    return replace(level, lines=tuple(lines.values()), weather=climate or _weather(file, entries.weather))


def misplaced_lines(level: Level) -> Iterator[tuple[int, Refusal]]:
    from mmv_arcade.sim.grid.feature import connect_starting_lines  # a classic level does not need it

    return connect_starting_lines(POWER.create_world(replace(level, lines=())), level)


def _grid_keys(file: TomlFile, path: KeyPath, given: dict[str, Any], rules: Rules) -> dict[str, Any]:
    for key in () if rules.live_grid else given:
        file.error((*path, key), f"{key} {GRID_ONLY}")
    return given if rules.live_grid else {}


def _weather(file: TomlFile, table: WeatherTable) -> Climate | RepeatingWeather:
    lists = table.given("climate", "file")
    if (table.climate is not None) + (table.file is not None) + bool(lists) > 1:
        file.error(
            ("weather", "climate" if table.climate else "file"),
            "weather takes only one of climate, file, and lists",
        )
    elif lists:
        for key in [key for key, values in lists.items() if not 0 < len(values) <= HOURS]:
            file.error(
                ("weather", key),
                f"weather.{key} must have 1 to {HOURS:,} entries, not {len(lists.pop(key)):,}",
            )
        return RepeatingWeather(
            **{key: tuple(round(one * 10) for one in values) for key, values in lists.items()}
        )
    elif table.file is not None:
        from mmv_arcade.content.weather.epw import read_epw  # few levels need it

        try:
            if path := file_in_folder(file, ("weather", "file"), table.file):
                return read_epw(path)
        except BadFile as bad:
            file.add(bad)
    elif table.climate in climate_ids():
        return load_climate(table.climate)
    elif table.climate is not None:
        file.error(("weather", "climate"), unknown("climate", table.climate, climate_ids()))
    return load_climate(USUAL_CLIMATE)
