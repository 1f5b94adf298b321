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
from mmv_arcade.formats.schema import fold, value_at
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.sim.buildings.components import Site, site_of
from mmv_arcade.sim.buildings.construction import build
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.grid.components import MOST_MW, Load
from mmv_arcade.sim.kinds import CITY, BuildingKind
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import POWER
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.town.units import with_script
from mmv_arcade.ui.render.building_sprites import grid_city_sprite, sprite_for

SETTINGS = ("name", "description", "seed", "start", "rules", "ruleset")
SCRIPTS = ("ruleset", "script", "scripts")


def updated_level(level: Level, before: LevelText, text: LevelText, file: Path) -> Level:
    """The level of `before`, for `text`. It has no buildings, paint or lines, and keeps its old goal."""

    def changed(*keys: str) -> bool:
        return any(before.get(key) != text.get(key) for key in keys)

    if changed(*SETTINGS, *SCRIPTS):
        new_scripts = changed(*SCRIPTS)
        keys = [key for key in (*SETTINGS, *(SCRIPTS if new_scripts else ())) if text.get(key) is not None]
        head = written({**{key: text.get(key) for key in keys}, "map": {"terrain": "."}})
        with suppress(BadFile):
            new = read_valid_part(TomlFile(file, head, read_on=True), scripts=None if new_scripts else ())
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


def kind_of(rules: Rules, name: object, entry: object) -> tuple[BuildingKind | None, int]:
    """The kind and tier of an entry in the list of that name. It may have any mistakes."""
    entry = entry if isinstance(entry, dict) else {}
    tier, kind = entry.get("tier"), fold(str(entry.get("kind")))
    tier = tier if type(tier) is int and 1 <= tier <= limits.NUMBER else 1
    if CITY in (name, kind):
        return rules.city, tier
    return rules.units.get(kind) or rules.plants.get(kind), tier


def mean_demand(rules: Rules, entry: object) -> float:
    """The mean MW of a city's entry on the live grid. It may have any mistakes."""
    demand = value_at(entry, ("demand",))
    if type(demand) in (int, float) and 0 <= demand <= MOST_MW:
        return float(demand)
    return min(rules.city[Load].demand * kind_of(rules, CITY, entry)[1], MOST_MW)


def sprite_of(rules: Rules, name: object, entry: object, at: Tile, ground: Ground) -> str | None:
    """The sprite of an entry in the list of that name, if it stood on this tile."""
    kind, tier = kind_of(rules, name, entry)
    if kind is rules.city and rules.live_grid:
        profile = fold(str(value_at(entry, ("profile",))))
        return grid_city_sprite(profile, mean_demand(rules, entry) * MILLI, at)
    return sprite_for(kind, tier, at, ground) if kind else None


def check_site_in_text(level: Level, text: LevelText, kind: BuildingKind, tile: Tile) -> Refusal | None:
    """Run the game's site check in a world with only the buildings that could affect it."""
    rules, entries, here = level.rules, text.entries, Area.between(tile, tile)
    chosen = entries.meeting(Area(tile.x - 1, tile.y - 1, tile.x + 1, tile.y + 1))
    if site_of(kind) is Site.SHORE:
        rows = entries.rows_of("plant")
        named = [str(entry.get("kind")) if isinstance(entry, dict) else "" for entry in entries.values[rows]]
        plants = {name: rules.plants.get(fold(name)) for name in set(named)}
        dams = {name for name, plant in plants.items() if plant and site_of(plant) is Site.SHORE}
        chosen[rows] |= np.array([name in dams for name in named], dtype=bool)
    world = POWER.empty_world(replace(level, rules=with_script(rules, Script())))
    for path, (x, y, _, _) in entries.paths(chosen & entries.buildings).items():
        other = kind_of(rules, path[0], text.get(*path))[0]
        if path[0] == "unit":  # it only takes up its tile
            other = rules.city if other and (x, y) == tile else None
        if other and (path[0] == "unit" or not check_site(world, other, Tile(x, y))):
            build(world, other, 1, Tile(x, y))
    refusal = check_site(world, kind, tile)
    if level.ground.at(tile) in OPEN_LAND and not (refusal and refusal.reason == "occupied"):
        laid = {
            fold(str(text.get(*path, "network")))
            for path in entries.paths(entries.paints & entries.meeting(here))
        }
        if way := next((name for name in rules.script.networks if name in laid), None):
            return Refusal("occupied", f"Nothing can be built on a {rules.script.spelt(way)}.")
    return refusal


def _ground(terrain: object) -> Ground:
    """Parse the terrain, with grass wherever the text is wrong, as the full check does."""
    rows = rows_of(terrain if isinstance(terrain, str) else "")
    if not rows[0] or max(len(rows), *map(len, rows)) > limits.MAP_SIDE:
        rows = ["."]
    width, kinds = width_of(rows), np.full(256, Terrain.GRASS, dtype=np.uint8)
    kinds[[ord(symbol) for symbol in SYMBOLS]] = list(SYMBOLS.values())
    letters = "".join(row[:width].ljust(width) for row in rows).encode("ascii", "replace")
    return Ground(kinds[np.frombuffer(letters, dtype=np.uint8)].reshape(-1, width))
