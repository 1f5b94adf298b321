"""The text of an imported level: its terrain, its buildings, towns on the best land, and a goal."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mmv_arcade.content.editing import splicing
from mmv_arcade.content.editing.edits import SYMBOL_OF
from mmv_arcade.content.importing.tiled import MapObject
from mmv_arcade.content.level_tables import CityEntry, PlantEntry
from mmv_arcade.content.rulesets import load_ruleset
from mmv_arcade.engine.grid_graph import GridGraph
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Terrain, Tile
from mmv_arcade.formats.diagnostics import quoted, unknown
from mmv_arcade.formats.schema import Schema, fold
from mmv_arcade.sim.kinds import CITY

Entry = dict[str, Any]

DEMANDS = 8, 5, 6, 4  # the mean MW of each town in turn, on the live grid
PROFILES = "mixed", "homes", "works", "homes"
MONEY = 150_000  # for each city, on the live grid
SPACING = 9  # steps between towns, where there is room
SURROUNDINGS = 2  # tiles on each side of a town, which should be free to build on


def entries_of(objects: Iterable[MapObject], ruleset: str) -> tuple[dict[str, list[Entry]], list[str]]:
    """The cities and plants that objects stand for, and a warning for each other object or property."""
    plants = load_ruleset(ruleset).rules.plants
    entries, warnings = {"city": list[Entry](), "plant": list[Entry]()}, []
    for kind, name, at, properties in objects:
        which = f"the object {quoted(name)} at {list(at)}" if name else f"the object at {list(at)}"
        kind = kind or fold(name)
        model: type[Schema] = CityEntry if kind == CITY else PlantEntry
        if kind == CITY:
            entry: Entry = {"at": list(at)} | ({"name": name} if name.strip() and fold(name) != CITY else {})
        elif kind in plants or (kind == "plant" and "kind" in properties):
            entry = {"kind": kind, "at": list(at)}
        else:
            warnings.append(f"{which} is left out: {unknown('class', kind, [CITY, *plants])}")
            continue
        for key, value in properties.items():
            if (
                key in model.model_fields
                and key not in ("at", "fuel")
                and isinstance(value, str | int | float)
            ):
                entry[key] = int(value) if isinstance(value, float) and value.is_integer() else value
            else:
                warnings.append(f"the property {quoted(key)} of {which} is left out")
        entries[CITY if kind == CITY else "plant"].append(entry)
    return entries, warnings


def town_sites(terrain: NDArray[np.uint8], count: int, taken: Iterable[Sequence[int]]) -> list[Tile]:
    """Sites with open land round them that lines can join, each about SPACING from the others."""
    land = np.isin(terrain, OPEN_LAND)
    regions = GridGraph(terrain != Terrain.ROCK).regions.reshape(np.add(terrain.shape, 2))[1:-1, 1:-1]
    if not (count and land.any()):
        return []
    land &= regions == np.bincount(regions[land]).argmax()
    side = 2 * SURROUNDINGS + 1
    room = sliding_window_view(np.pad(land, SURROUNDINGS), (side, side)).sum(axis=(2, 3))
    (y, x), (height, width) = np.indices(terrain.shape), terrain.shape
    off_centre = (abs(x - width // 2) + abs(y - height // 2)) / (width + height)
    nearest, sites = np.full(terrain.shape, np.inf), list[Tile]()
    for across, down in taken:
        nearest = np.minimum(nearest, abs(x - across) + abs(y - down))
    while len(sites) < count and (free := land & (room > 1) & (nearest > 2)).any():
        merit = room / side**2 - off_centre - np.nan_to_num(abs(nearest - SPACING), posinf=0) / SPACING
        down, across = divmod(int(np.where(free, merit, -np.inf).argmax()), width)
        sites.append(Tile(across, down))
        nearest = np.minimum(nearest, abs(x - across) + abs(y - down))
    return sites


def _first_plant(terrain: NDArray[np.uint8], cities: Sequence[list[int]]) -> dict[str, list[Entry]]:
    """A gas plant beside the first city, and its line, so that the player has a grid to extend."""
    ground = Ground(terrain)
    for at in Tile(*cities[0]).beside():
        if ground.at(at) in OPEN_LAND and list(at) not in cities:
            line = {"kind": "pole", "from": list(at), "to": cities[0]}
            return {"plant": [{"kind": "gas", "at": list(at)}], "line": [line]}
    return {}


def level_text(
    head: Mapping[str, Any],
    terrain: NDArray[np.uint8],
    entries: Mapping[str, list[Entry]],
    towns: Sequence[Tile],
) -> str:
    """`head` has the keys before the map. The goal is to light every city, but a town is free play."""
    rules, cities = load_ruleset(head["ruleset"]).rules, list(entries.get(CITY, ()))
    on_grid = rules.live_grid
    for at, demand, profile in zip(towns, cycle(DEMANDS), cycle(PROFILES)):
        cities.append({"at": list(at)} | ({"demand": demand, "profile": profile} if on_grid else {}))
    rows = "".join("".join(SYMBOL_OF[Terrain(tile)] for tile in row) + "\n" for row in terrain.tolist())
    parts = [splicing.written(head), "# . grass   : sand   T forest   ~ water   ^ rock"]
    parts[-1] += f"\n[map]\n{splicing.written({'terrain': rows})}"
    lists = {CITY: cities, "plant": entries.get("plant", [])}
    has_goal = cities and not rules.is_town  # where a city is a substation, lit while it serves nobody
    if has_goal and on_grid:
        parts.append(f"[start]\nmoney = {MONEY * max(len(cities), 3)}")
        lists |= {} if lists["plant"] else _first_plant(terrain, [city["at"] for city in cities])
    for name, own in lists.items():
        parts += [f"[[{name}]]\n{splicing.written(entry)}" for entry in own]
    if has_goal:
        parts.append(f"[goal]\ncities_powered = {len(cities)}\nhold_days = 2")
    if has_goal and not on_grid:
        parts.append("[rules]\ncity.buildable = false")
    return "\n\n".join(parts) + "\n"
