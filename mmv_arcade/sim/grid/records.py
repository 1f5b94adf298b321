"""The live grid's state in a save, where that is more than components' fields: its lines and its log."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from typing import Annotated, Any

import numpy as np
from annotated_types import Ge, Le, Len

from mmv_arcade.engine.feature import InvalidState, Record
from mmv_arcade.engine.fields import Amount, Count, SignedParts
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.grid.components import LinePath
from mmv_arcade.sim.grid.hour import CityHour, Hour, LineHour, NodeHour, PlantHour, StoreHour
from mmv_arcade.sim.grid.lines import MAX_LINES, add_line, line_between, lines
from mmv_arcade.sim.grid.summary import GridLog, HourSummary
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_YEAR

Steps = Annotated[int, Ge(0), Le(512 * 512)]
_TABLES: dict[str, Any] = {
    "nodes": NodeHour,
    "plants": PlantHour,
    "stores": StoreHour,
    "cities": CityHour,
    "lines": LineHour,
}


@dataclass
class _SavedLine:
    entity: Count
    kind: str
    start: Tile
    end: Tile
    steps: Steps
    water: Steps
    woods: Steps


@dataclass
class _SavedHour:
    number: Amount
    weather: Annotated[list[SignedParts], Len(3, 3)]
    tables: dict[str, dict[str, list[SignedParts]]]


def _load_lines(world: World, records: Iterator[_SavedLine]) -> None:
    built = world.resource(BuildingIndex).built
    last = 0
    for count, saved in enumerate(records):
        entity, span = Entity(saved.entity), LinePath(*astuple(saved)[1:])
        taken = (
            entity <= last
            or entity in world
            or line_between(world, span.start, span.end)
            or count == MAX_LINES
        )
        if (
            taken
            or span.kind not in world.resource(Rules).lines
            or len({span.start, span.end} & built.keys()) < 2
        ):
            raise InvalidState("no such line could have been built")
        add_line(world, last := entity, span)


def _save_hour(world: World) -> Iterator[_SavedHour]:
    if hour := world.resource(GridLog).latest:
        tables = {name: getattr(hour, name)._asdict() for name in _TABLES}
        lists = {
            name: {key: column.tolist() for key, column in table.items()} for name, table in tables.items()
        }
        yield _SavedHour(hour.number, [hour.sun, hour.wind, hour.temperature], lists)


def _load_hour(world: World, records: Iterator[_SavedHour]) -> None:
    for saved in records:
        tables = {name: _table(kind, saved.tables.get(name, {})) for name, kind in _TABLES.items()}
        sun, wind, temperature = saved.weather
        hour = Hour(saved.number, sun, wind, temperature, **tables)
        nodes = np.concatenate([hour.plants.node, hour.stores.node, hour.cities.node, *hour.lines[1:3]])
        kinds = np.concatenate([hour.plants.kind, hour.stores.kind])
        for indexes, count in ((nodes, len(hour.nodes.x)), (kinds, len(world.resource(Rules).plants))):
            if ((indexes < 0) | (indexes >= count)).any():
                raise InvalidState("this hour is not of the level's grid")
        world.resource(GridLog).latest = hour


def _table(kind: Any, columns: dict[str, list[int]]) -> Any:
    if columns.keys() != set(kind._fields) or len(set(map(len, columns.values()))) != 1:
        raise InvalidState("this is not the record of an hour")
    return kind(**{key: np.array(column, dtype=np.int64) for key, column in columns.items()})


def _load_summaries(world: World, records: Iterator[HourSummary]) -> None:
    summaries = tuple(records)[-HOURS_PER_YEAR:]
    if any(len(summary.made) != len(world.resource(Rules).plants) for summary in summaries):
        raise InvalidState("these are not the level's kinds of plant")
    world.resource(GridLog).summaries = summaries


def _load_worst(world: World, records: Iterator[HourSummary]) -> None:
    world.resource(GridLog).worst = next(records, None)


RECORDS = {
    "worst_hour": Record(
        HourSummary, lambda world: filter(None, [world.resource(GridLog).worst]), _load_worst
    ),
    "line": Record(
        _SavedLine,
        lambda world: (_SavedLine(line.entity, **vars(line.span)) for line in lines(world)),
        _load_lines,
        (LinePath,),
    ),
    "latest_hour": Record(_SavedHour, _save_hour, _load_hour, (GridLog,)),
    "hour": Record(HourSummary, lambda world: world.resource(GridLog).summaries, _load_summaries),
}
