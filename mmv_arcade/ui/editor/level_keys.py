"""Each key of a level as the editor shows it: its form, from the JSON Schema, and its values here."""

import json
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from itertools import islice
from typing import Any

from mmv_arcade.content import window_names
from mmv_arcade.content.json_schema import json_schema
from mmv_arcade.content.level_events import UNCHANGEABLE_KEYS
from mmv_arcade.content.level_texts import key_tip
from mmv_arcade.content.looks import NIGHT
from mmv_arcade.content.weather.climates import climate_ids
from mmv_arcade.formats.schema import KeyPath, fold
from mmv_arcade.i18n import N_, _
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.glassbox.script import as_words
from mmv_arcade.sim.grid.components import Store
from mmv_arcade.sim.kinds import SUBSTATION, BuildingKind
from mmv_arcade.sim.rules import Rules
from mmv_arcade.ui.editor.document import EditorDocument

Node = Mapping[str, Any]  # of the JSON Schema
MAX_FILES = 200  # offered from the level's folder
LABELS = {
    "at": N_("Tile"),
    "when": N_("Conditions"),
    "every": N_("Every, days"),
    "chance": N_("Chance, %"),
    "level": N_("Rank"),
    "max_level": N_("Max rank"),
    "empty": N_("Empty tile"),
    "choice": N_("Answers"),
    "city": N_("Cities"),
    "plant": N_("Plants"),
    "line": N_("Lines"),
    "fuel": N_("Fuels"),
    "tech": N_("Technology"),
    "unit": N_("Units"),
    "event": N_("Events"),
}


class Widget(Enum):
    NUMBER = auto()
    SWITCH = auto()
    TEXT = auto()
    WORDS = auto()  # a list, typed with commas
    TILE = auto()
    TABLE = auto()
    ENTRIES = auto()  # a list of tables
    NAMED = auto()  # a table whose keys are names


@cache
def node_at(path: KeyPath) -> Node:
    if not path:
        schema: Node = json.loads(json_schema("level"))
        return schema
    above, key = node_at(path[:-1]), path[-1]
    if isinstance(key, int):
        node = above["items"]
    else:
        node = above["properties"][key] if "properties" in above else above["additionalProperties"]
    return {**node_at(())["$defs"][node["$ref"].rpartition("/")[2]], **node} if "$ref" in node else dict(node)


def widget_of(node: Node) -> Widget:
    match node.get("type"):
        case "integer" | "number":
            return Widget.NUMBER
        case "boolean":
            return Widget.SWITCH
        case "string":
            return Widget.TEXT
        case "object":
            return Widget.TABLE if "properties" in node else Widget.NAMED
        case "array" if "$ref" in node["items"]:
            return Widget.ENTRIES
        case "array" if node.get("maxItems") == 2:
            return Widget.TILE
    return Widget.WORDS


def label_of(key: str | int) -> str:
    return f"{key + 1}" if isinstance(key, int) else _(LABELS.get(key, as_words(key)))


def tip_of(path: KeyPath) -> str:
    return _(key_tip(str(node_at(path).get("description", ""))))


def keys_in(document: EditorDocument, path: KeyPath) -> list[str]:
    """The keys of a table that have a use in this level, and any others that the file sets."""
    keys = node_at(path)["properties"]
    return [key for key in keys if key not in ("components", "new") and _is_offered(document, (*path, key))]


def _is_offered(document: EditorDocument, path: KeyPath) -> bool:
    rules, key, within = document.level.rules, str(path[-1]), _within_rules(path)
    if document.text.get(*path) is not None:
        return True
    if str(node_at(path).get("description")).startswith("Grid:") and not rules.live_grid:
        return False
    if str(node_at(path).get("description")).startswith("Town:") and not rules.is_town:
        return False
    if widget_of(node_at(path)) is Widget.NAMED:
        return bool(names_in(document, path))
    if within and path[0] == "event" and key in UNCHANGEABLE_KEYS:
        return False
    if within == ("direct_steps",):
        return not rules.live_grid
    if isinstance(kind := _subject(rules, within), BuildingKind):
        return kind.has_setting(key) or key == "store_hours"
    if path[-3:-2] == ("plant",) and key in ("stored", "charge_below", "release_above"):
        plant = rules.plants.get(fold(str(document.text.get(*path[:-1], "kind"))))
        return bool(plant and plant.get(Store))
    # An entry that breaks or removes a plant has no ends, and one for a line has no tile.
    return not (path[-3:-2] in (("break",), ("remove",)) and key in ("at", "from", "to"))


def names_in(document: EditorDocument, path: KeyPath) -> list[str]:
    """The names that a table of names may have."""
    rules, key = document.level.rules, path[-1]
    if key in ("globals", "max_globals"):
        return [rules.script.display_name(name) for name in rules.script.globals]
    if key == "fuel" and not _within_rules(path):
        plant = rules.plants.get(fold(str(document.text.get(*path[:-1], "kind"))))
        return list(fuels_of(plant)) if plant else []
    return list(_parts(rules).get(str(key), ()))


def usual_value(document: EditorDocument, path: KeyPath) -> Any:
    """What a key that the file leaves out comes to; None if it is off."""
    rules, within, key = document.level.rules, _within_rules(path), str(path[-1])
    if key == "auto_buy":
        return rules.live_grid
    if not within:
        return node_at(path).get("default")
    if within[0] == "fuel":
        return rules.fuel_prices.get(fold(within[1]))
    if key == "blocks":
        return sorted(terrain.name.lower() for terrain in rules.blocks)
    subject = _subject(rules, within)
    if within[0] == "unit" and isinstance(subject, BuildingKind):
        key = "base_cost" if key == "cost" else key
    holders = (*subject.components, subject) if isinstance(subject, BuildingKind) else (subject,)
    value = next((getattr(holder, key) for holder in holders if hasattr(holder, key)), None)
    return list(value) if isinstance(value, tuple) else value


def options_for(document: EditorDocument, path: KeyPath) -> list[str]:
    """The words that a key can be set to with a click. It may read the level's folder."""
    rules, key = document.level.rules, path[-1]
    if "enum" in (node := node_at(path)):
        return list(node["enum"])
    if key == "kind":
        return list({"plant": rules.plants, "line": rules.lines}.get(str(path[-3]), rules.kinds))
    if key == "answered":
        ids = (
            choice.get("id")
            for event in _tables(document.text.get("event"))
            for choice in _tables(event.get("choice"))
        )
        return list(dict.fromkeys(one for one in ids if isinstance(one, str)))
    if key == "look":
        pictures = [name for name in _files(document, ".png") if not name.casefold().endswith(NIGHT)]
        return pictures + [look for look in window_names.looks() if not look[-1:].isdigit()]
    return _files(document, ".epw") if key == "file" else list(climate_ids())


def has_options(path: KeyPath) -> bool:
    return "enum" in node_at(path) or path[-1] in ("kind", "answered", "look", "file", "climate")


def _tables(value: object) -> list[dict[str, Any]]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []


def _files(document: EditorDocument, suffix: str) -> list[str]:
    """In the level's folder, and one folder down."""
    folder = document.file.parent
    with suppress(OSError):
        paths = (path for pattern in ("*", "*/*") for path in folder.glob(pattern))
        found = (path for path in islice(paths, 100 * MAX_FILES) if path.suffix.casefold() == suffix)
        return sorted(path.relative_to(folder).as_posix() for path in islice(found, MAX_FILES))
    return []


def _within_rules(path: KeyPath) -> KeyPath:
    return path[path.index("rules") + 1 :] if "rules" in path else ()


def _parts(rules: Rules) -> dict[str, Mapping[str, Any]]:
    units = {key: kind for key, kind in sorted(rules.units.items()) if key != SUBSTATION or rules.is_town}
    return {
        "fuel": rules.fuel_prices,
        "plant": rules.plants,
        "tech": rules.techs,
        "line": rules.lines,
        "unit": units,
    }


def _subject(rules: Rules, within: KeyPath) -> object:
    """The rules, or the kind, line or technology, that a key under `rules` belongs to."""
    match within:
        case (_,):
            return rules
        case ("city", _):
            return rules.city
        case (str(part), name, _):
            return _parts(rules).get(part, {}).get(fold(name))
    return None
