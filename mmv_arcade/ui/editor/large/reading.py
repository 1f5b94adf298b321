"""Partial parsing of a large level: only the parts of its text that the tools need at once."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from mmv_arcade.content.editing.area import Area
from mmv_arcade.content.editing.edits import LevelText
from mmv_arcade.content.editing.splicing import written
from mmv_arcade.content.levels import read_valid_part
from mmv_arcade.content.terrain_text import KEY as TERRAIN
from mmv_arcade.content.terrain_text import SYMBOLS, rows_of, width_of
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Terrain, Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.schema import fold
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings.components import Site, site_of
from mmv_arcade.sim.buildings.construction import build
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import POWER
from mmv_arcade.sim.town.units import with_script
from mmv_arcade.ui.editor.entry_kinds import kind_of

SETTINGS = ("name", "description", "seed", "start", "rules", "ruleset")
SCRIPTS = ("ruleset", "script", "scripts")
_TERRAIN_OF = bytes(SYMBOLS.get(chr(letter), Terrain.GRASS) for letter in range(256))


def updated_level(level: Level, before: LevelText, text: LevelText, file: Path) -> Level:
    """The level of `before`, for `text`. It has no buildings, paint or lines, and keeps its old goal."""

    def changed(*keys: str) -> bool:
        return any(before.get(key) != text.get(key) for key in keys)

    if changed(*SETTINGS, *SCRIPTS):
        new_scripts = changed(*SCRIPTS)
        keys = [key for key in (*SETTINGS, *(SCRIPTS if new_scripts else ())) if text.get(key) is not None]
        head = written({**{key: text.get(key) for key in keys}, "map": {"terrain": "."}})
        with suppress(BadFile):
            new = read_valid_part(TomlFile(file, head, recover=True), scripts=None if new_scripts else ())
            scripted = new if new_scripts else level
            level = replace(
                new,
                rules=with_script(new.rules, scripted.rules.script),
                script_files=scripted.script_files,
                ground=level.ground,
                goal=level.goal,
                events=level.events,
                weather=level.weather if new.weather and level.weather else new.weather,
            )
    ground = _ground(text.get(*TERRAIN)) if changed("map") else level.ground
    events = () if changed("event") else level.events
    return replace(level, ground=ground, events=events, buildings=(), paints=(), lines=())


def check_site_in_text(level: Level, text: LevelText, kind: BuildingKind, tile: Tile) -> Refusal | None:
    """Run the game's site check in a world with only the buildings that could affect it."""
    rules, entries, here = level.rules, text.entries, Area.between(tile, tile)
    chosen = entries.meeting(here.grown(1))
    if site_of(kind) is Site.SHORE:
        rows = entries.rows_of("plant")
        named = [str(entry.get("kind")) if isinstance(entry, dict) else "" for entry in entries.values[rows]]
        plants = {name: rules.plants.get(fold(name)) for name in set(named)}
        dams = {name for name, plant in plants.items() if plant and site_of(plant) is Site.SHORE}
        chosen[rows] |= np.array([name in dams for name in named], dtype=bool)
    world = POWER.empty_world(replace(level, rules=with_script(rules, Script())))
    for path, (x, y, __, __) in entries.paths(chosen & entries.buildings).items():
        other = kind_of(rules, path[0], text.get(*path))[0]
        if path[0] == "unit":  # it only takes up its tile
            other = rules.city if other and (x, y) == tile else None
        if other and (path[0] == "unit" or not check_site(world, other, Tile(x, y))):
            build(world, other, 1, Tile(x, y))
    refusal = check_site(world, kind, tile)
    if (
        rules.script.networks
        and level.ground.at(tile) in OPEN_LAND
        and not (refusal and refusal.reason == "occupied")
    ):
        laid = {
            fold(str(text.get(*path, "network")))
            for path in entries.paths(entries.paints & entries.meeting(here))
        }
        if way := next((name for name in rules.script.networks if name in laid), None):
            return Refusal(
                "occupied", N_("Nothing can be built on a {network}.", network=rules.script.label(way))
            )
    return refusal


def _ground(terrain: object) -> Ground:
    """Parse the terrain, with grass wherever the text is wrong, as the full check does."""
    rows = rows_of(terrain if isinstance(terrain, str) else "")
    if not rows[0] or max(len(rows), *map(len, rows)) > limits.MAP_SIDE:
        rows = ["."]
    width = width_of(rows)
    if set(map(len, rows)) != {width}:
        rows = [row[:width].ljust(width) for row in rows]
    tiles = bytearray("".join(rows), "ascii", "replace").translate(_TERRAIN_OF)
    return Ground(np.frombuffer(tiles, dtype=np.uint8).reshape(-1, width))
