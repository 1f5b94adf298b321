"""Reading a level's rule scripts, and the keys that refer to what they declare: units, paint and goals."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import partial

from mmv_arcade.content.folders import file_in_folder
from mmv_arcade.content.level_schema import LevelFile
from mmv_arcade.content.level_tables import ConditionsTable, PaintEntry, RulesTable
from mmv_arcade.content.rulesets import folded
from mmv_arcade.content.scripts import ScriptSource
from mmv_arcade.content.story_schema import WhenTable
from mmv_arcade.engine.tiles import Ground
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, quoted, unknown
from mmv_arcade.formats.schema import KeyPath, fold, tile
from mmv_arcade.formats.text import read_text
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.unit_table import MAX_UNITS
from mmv_arcade.sim.kinds import SUBSTATION
from mmv_arcade.sim.level import Condition, StartingBuilding, StartingPaint

MEASURES = WhenTable.model_fields.keys() - {
    "globals",
    "max_globals",
    "building",
    "empty",
    "answered",
    "weather",
}
_OPENING = re.compile(r"[^=]*=[ \t]*(\"{3}\n?|'{3}\n?|\"|')")  # TOML drops a newline after three quotes
_ESCAPE = re.compile(r"\\(?:(?P<joins_lines>[ \t]*\n[ \t\n]*)|x..|u.{4}|U.{8}|.)")


def script_files(file: TomlFile, names: Sequence[str], whose: str = "level") -> list[ScriptSource]:
    sources = dict[str, ScriptSource]()
    for index, name in enumerate(() if _too_many(file, "scripts", names, limits.SCRIPTS) else names):
        error = partial(file.error, ("scripts", index))
        if not (path := file_in_folder(file, ("scripts", index), name, whose)):
            continue
        if (real := os.path.realpath(path)) in sources:
            error(f"{quoted(name)} is listed already")
        else:
            try:
                sources[real] = ScriptSource(str(path), read_text(path, limits.LEVEL_BYTES))
            except BadFile as bad:
                file.add(bad)
        if sum(len(source.text.encode()) for source in sources.values()) > limits.SCRIPTS_BYTES:
            error(f"the scripts together are above the limit of {limits.SCRIPTS_BYTES // limits.MEGABYTE} MB")
            return []
    return list(sources.values())


def inline_script(file: TomlFile, text: str) -> list[ScriptSource]:
    if not text.strip():
        return []
    line, column = file.place(("script",))
    opening = _OPENING.match(file.text, sum(map(len, file.lines[: line - 1])) + line - 1 + column - 1)
    return [
        ScriptSource(file.name, text, file.text, partial(_anchors, opening))
        if opening
        else ScriptSource(file.name, text)
    ]


def _anchors(opening: re.Match[str]) -> Iterator[tuple[int, int]]:
    """Pairs of offsets in the string and in the file. Between two escapes, the two match exactly."""
    offset, written = 0, opening.end()
    yield offset, written
    for escape in _ESCAPE.finditer(opening.string, written) if '"' in opening[1] else ():
        offset += escape.start() - written + (not escape["joins_lines"])
        written = escape.end()
        yield offset, written


def units(file: TomlFile, entries: LevelFile, script: Script) -> Iterator[tuple[KeyPath, StartingBuilding]]:
    if _too_many(file, "unit", entries.unit, MAX_UNITS):
        return
    for index, entry in enumerate(entries.unit):
        if entry.kind == SUBSTATION and SUBSTATION in script.extensions:
            yield ("unit", index), StartingBuilding(SUBSTATION, tile(entry.at))
            continue
        if not (kind := script.units.get(entry.kind)):
            file.error(("unit", index, "kind"), _undeclared("unit", entry.kind, script, script.units))
            continue
        stocks = {}
        for name, amount, path in folded(file, ("unit", index, "bins"), entry.bins):
            if name not in kind.bins:
                file.error(path, _undeclared(f"bin of {kind.name}", name, script, kind.bins))
            elif amount > (capacity := kind.bins[name].capacity or 0):
                file.error(path, f"{amount:,} is above this bin's capacity, {capacity:,}")
            else:
                stocks[name] = amount
        yield ("unit", index), StartingBuilding(kind.id, tile(entry.at), stocks=stocks)


def check_unit_rules(file: TomlFile, path: KeyPath, table: RulesTable, script: Script, is_town: bool) -> None:
    """Report the entries of `[rules.unit]` that name no kind."""
    known = [*script.units, *[SUBSTATION] * is_town]
    for name in table.unit:
        if fold(name) not in known:
            file.error((*path, "unit", name), _undeclared("unit", name, script, known))


def paints(file: TomlFile, entries: LevelFile, script: Script, ground: Ground) -> Iterator[StartingPaint]:
    if _too_many(file, "paint", entries.paint, limits.PAINTS):
        return
    for index, entry in enumerate(entries.paint):
        for key, corner in (("from", entry.start), ("to", entry.end)):
            if ground.at(tile(corner)) is None:
                file.error(
                    ("paint", index, key),
                    f"{corner} is off the map, which is {ground.width} by {ground.height}",
                )
        if stroke := _paint(file, ("paint", index), entry, script):
            yield stroke


def conditions(
    file: TomlFile, within: KeyPath, table: ConditionsTable, script: Script
) -> Iterator[Condition]:
    yield from (Condition(name, target) for name, target in table.given().items() if name in MEASURES)
    for key, name in (("globals", "global"), ("max_globals", "max_global")):
        for resource, target, path in folded(file, (*within, key), getattr(table, key)):
            if resource in script.globals:
                yield Condition(name, target, resource)
            else:
                file.error(path, _undeclared("global", resource, script, script.globals))


def _paint(file: TomlFile, path: KeyPath, entry: PaintEntry, script: Script) -> StartingPaint | None:
    chosen = entry.given("start", "end", "value")
    if len(chosen) != 1:
        file.error((*path, "from"), "a paint needs exactly one of network, zone and map")
        return None
    ((what, name),) = chosen.items()
    known = {"network": script.networks.keys(), "zone": script.zones.keys(), "map": script.maps.keys()}[what]
    if name not in known:
        file.error((*path, what), _undeclared(what, name, script, known))
    elif (entry.value is None) == (what == "map"):
        file.error((*path, what), "a map's paint needs a value, and no other takes one")
    elif entry.value is not None and entry.value > (capacity := script.maps[name].capacity):
        file.error((*path, "value"), f"{entry.value:,} is above this map's capacity, {capacity:,}")
    else:
        return StartingPaint(what, name, tile(entry.start), tile(entry.end), entry.value or 0)
    return None


def _too_many(file: TomlFile, key: str, entries: Sized, most: int) -> bool:
    if len(entries) > most:
        file.error((key,), f"{key} is above the limit of {most:,} entries")
    return len(entries) > most


def _undeclared(what: str, name: str, script: Script, known: Iterable[str]) -> str:
    return unknown(what, name, map(script.display_name, known)) + (
        "" if script else "; this level has no scripts"
    )
