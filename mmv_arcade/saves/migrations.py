"""Upgrades of a snapshot from each format to the next.

They work on raw JSON, before anything is validated, so they never depend on today's classes. A key that is
missing or wrong is passed on, for the validation to name.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

Line = dict[str, Any]
NumberedLines = Iterable[tuple[int, Line]]  # each with its number in the file

# The keys of format 1's line of totals: by record, each new key with its old one.
_TOTALS = {
    "clock": {"tick": "tick", "daylight": "daylight"},
    "treasury": {"money": "money", "donated": "donated"},
    "research": {"steps": "tech"},
    "supply": {"output": "output", "cities_powered": "cities_powered", "powered_tiers": "powered_tiers"},
    "accounts": {"income": "income", "penalty": "penalty"},
    "market": {"demand": "fuel_demand", "burned": "burned"},
    "rank": {"current": "level", "best": "best_level"},
    "goal": {"held": "held", "won_at": "won_at", "lost": "lost"},
}
_COMPONENTS = {"switch": ("on", "active"), "burner": ("auto_buy",), "consumer": ("received", "powered")}


def migrated(lines: NumberedLines, mode: str, written_as: int) -> NumberedLines:
    for upgrade in UPGRADES[written_as - 1 :]:
        lines = upgrade(lines, mode)
    return lines


def _to_format_2(lines: NumberedLines, mode: str) -> Iterator[tuple[int, Line]]:
    """Upgrade format 1, which had a line of totals, one for each building, and then the rule engine's."""
    if mode == "board":
        yield from ((number, {**line, "record": "board"}) for number, line in lines)
        return
    last: list[tuple[int, Line]] = []
    columns = {name: {key: list[Any]() for key in ("entities", *keys)} for name, keys in _COMPONENTS.items()}
    for number, line in lines:
        if not last:
            for record, keys in _TOTALS.items():
                yield number, {"record": record} | {new: line.get(old) for new, old in keys.items()}
            yield number, {"record": "events", "past": line.get("incidents", [])}
            last.append((number, {"record": "ids", "spawned": line.get("entities")}))
        elif (part := line.get("part")) is None:
            yield number, _building(line, columns)
        elif part in ("engine", "agent"):
            del line["part"]
            yield number, {**line, "record": "scripts" if part == "engine" else "agent"}
        else:
            yield number, {**line, "record": "layer"}
    yield from last
    yield from ((1, {"record": name, **own}) for name, own in columns.items())


def _building(line: Line, columns: dict[str, dict[str, list[Any]]]) -> Line:
    for name in ("switch", "burner") if "on" in line else ("consumer",):
        for key, column in columns[name].items():
            column.append(line.get("entity") if key == "entities" else line.pop(key, None))
    fuel, bins = line.pop("fuel", {}), line.get("bins", {})
    merged = fuel | bins if isinstance(fuel, dict) and isinstance(bins, dict) else None
    return {"dam": None, **line, "bins": merged, "record": "building"}


UPGRADES: tuple[Callable[[NumberedLines, str], NumberedLines], ...] = (_to_format_2,)
