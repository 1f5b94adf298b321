"""A town's power: each substation feeds the buildings round it, and is one city to the dispatch."""

from dataclasses import dataclass
from functools import lru_cache

import esper
import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.tiles import Ints, Mask, Tile
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.sim.glassbox.cells import Cells
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.grid.components import MAX_MW
from mmv_arcade.sim.grid.demand import demand_factors
from mmv_arcade.sim.grid.model import ModelCache, grid_model
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.routing.components import Consumer
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.town.units import units
from mmv_arcade.sim.weather.calendar import TICKS_PER_HOUR
from mmv_arcade.sim.weather.weather import Weather

UNFED = -1
TURNS, TURN_CENTS = 4, 100_00  # more than any toll, and in all less than the gap between two priorities


@dataclass
class _Darkness:
    """A cache of which units' `Consumer` is not powered, by cell."""

    dark: Mask | None = None

    def __copy__(self) -> "_Darkness":
        return _Darkness(None if self.dark is None else self.dark.copy())


def feeders(world: World) -> Ints:
    """By cell, the nearest substation within reach that lines join to a plant, or UNFED. Do not change it.

    A substation is given by its index among the grid's cities.
    """
    model = grid_model(world)
    tiles = tuple(
        row.at if joined else None for row, joined in zip(model.cities.rows, model.connected, strict=True)
    )
    return _nearest(world.resource(Layers).grid, tiles, world.resource(Rules).reach)


@lru_cache(maxsize=512)
def within_reach(grid: Cells, tile: Tile, reach: int) -> tuple[Ints, Ints]:
    """The cells that a substation on a tile could feed, and their squared distances. Do not change them."""
    y, x = np.mgrid[
        max(tile.y - reach, 0) : min(tile.y + reach + 1, grid.height),
        max(tile.x - reach, 0) : min(tile.x + reach + 1, grid.width),
    ]
    squares = (x - tile.x) ** 2 + (y - tile.y) ** 2
    inside = squares <= reach * (reach + 1)
    return (y * grid.width + x)[inside], squares[inside]


def demands(world: World) -> Ints:
    """By unit, the kW that it wants now."""
    table, script = world.resource(UnitTable), world.resource(Script)
    wanted = table.by_kind("power", lambda kind: kind.power)
    for name in dict.fromkeys(kind.power_bin for kind in script.units.values() if kind.power_bin):
        own = _drawing_from(table, name)
        wanted[own] = world.resource(BinTable).held(table.rows(name)[own])
    return wanted


def dark_cells(world: World) -> Mask:
    """A mask of the cells whose unit lacks power. Do not change it."""
    cache, grid = world.resource(_Darkness), world.resource(Layers).grid
    if cache.dark is None:
        cache.dark = np.zeros(grid.size, dtype=bool)
        cache.dark[[grid.of(unit.at) for unit in units(world) if not unit.consumer.powered]] = True
    return cache.dark


class MeasureDemand(esper.Processor):
    """Before each hour's dispatch, sets each substation's demand to what its buildings want."""

    def process(self, world: World) -> None:
        hour, ticks_into_hour = divmod(world.resource(Clock).tick - 1, TICKS_PER_HOUR)
        if ticks_into_hour:
            return
        model, feeder = grid_model(world), feeders(world)[world.resource(UnitTable).cells]
        totals = np.zeros(len(model.cities.rows) + 1, dtype=np.int64)  # the last is for UNFED
        np.add.at(totals, feeder, demands(world))
        scales = np.array([*(load.scale for load in model.cities.components), 0])
        totals = np.minimum(totals, MAX_MW * MILLI) * scales // MILLI
        # The dispatch takes a mean, which also gives the forecast of later hours its usual daily shape.
        factors = demand_factors(world.resource(Weather).forecast(hour, 1), model.shifting)[
            model.cities.profile, 0
        ]
        means = np.minimum(-(-np.minimum(totals[:-1], MAX_MW * MILLI) * 1000 // factors), MAX_MW * MILLI)
        for index, (load, mean) in enumerate(zip(model.cities.components, means.tolist(), strict=True)):
            load.mean, load.precedence = mean, (index + hour) % TURNS * TURN_CENTS
        world.resource(ModelCache).cities_changed = True


class SharePower(esper.Processor):
    """After each hour's dispatch, darkens what a substation cannot feed."""

    def process(self, world: World) -> None:
        if world.resource(Clock).tick % TICKS_PER_HOUR != 1 or not (hour := world.resource(GridLog).latest):
            return
        table, was_dark = world.resource(UnitTable), dark_cells(world)
        feeder = feeders(world)[table.cells]
        dark = feeder == UNFED
        if (short := np.flatnonzero(hour.cities.served < hour.cities.demand)).size:
            wanted, streets = demands(world), _streets(world, table.cells)
            for substation in short.tolist():
                own = np.flatnonzero(feeder == substation)
                scale = grid_model(world).cities.components[substation].scale
                served = int(hour.cities.served[substation]) * MILLI // max(scale, 1)
                dark[own] = _cut(streets[own], wanted[own], served, hour.number)
        dark &= table.by_kind("needs power", lambda kind: bool(kind.power or kind.power_bin)) > 0
        changed = np.flatnonzero(dark != was_dark[table.cells])
        was_dark[table.cells[changed]] = dark[changed]
        for entity, is_dark in zip(table.entities[changed].tolist(), dark[changed].tolist(), strict=True):
            world.get(entity, Consumer).powered = not is_dark


def _drawing_from(table: UnitTable, name: str) -> Ints:
    key = "power bin", name
    return table.cached(key, lambda: np.flatnonzero(table.by_kind(key, lambda kind: kind.power_bin == name)))


@lru_cache(maxsize=4)
def _nearest(grid: Cells, substations: tuple[Tile | None, ...], reach: int) -> Ints:
    nearest, least = np.full(grid.size, UNFED), np.full(grid.size, grid.size**2)
    for index, tile in enumerate(substations):
        if tile:
            cells, squares = within_reach(grid, tile, reach)
            nearer = squares < least[cells]
            nearest[cells[nearer]], least[cells[nearer]] = index, squares[nearer]
    return nearest


def _streets(world: World, cells: Ints) -> Ints:
    """A number for the street that each cell is on: the row of a road above or below it, or else a column."""
    layers, script = world.resource(Layers), world.resource(Script)
    roads = np.zeros(layers.grid.size + 1, dtype=bool)
    for name, kind in script.networks.items():
        if kind.look == "road":
            roads[:-1] |= layers.networks[name].laid
    north, west, east, south = roads[layers.grid.beside(cells)].T
    y, x = np.divmod(cells, layers.grid.width)
    column = layers.grid.height + 1 + x
    return np.asarray(np.select([north, south, west, east], [y - 1, y + 1, column - 1, column + 1], column))


def _cut(streets: Ints, wanted: Ints, served: int, hour: int) -> Mask:
    """Which units go dark: enough whole streets to save what is lacking, and the next ones next hour."""
    total = int(wanted.sum())
    if served >= total or not served:
        return np.full(len(streets), served < total)
    _, street = np.unique(streets, return_inverse=True)
    sizes, lacking = np.zeros(street.max() + 1, dtype=np.int64), total - served
    np.add.at(sizes, street, wanted)
    # With the streets' demands laid round a circle, the cut is an arc of it.
    arc = max(lacking, int(sizes.sum()) // len(sizes))
    starts = (np.cumsum(sizes) - sizes - hour * arc % total) % total
    cut: Mask = ((starts < lacking) | (starts + sizes > total))[street]
    return cut


def _on_build(world: World, entity: Entity) -> None:
    if (dark := world.resource(_Darkness).dark) is not None:
        dark[world.resource(Layers).grid.of(world.get(entity, Tile))] = False


DEMAND = Feature(systems=(MeasureDemand(),))
SUBSTATIONS = Feature(
    create=lambda world, _: world.set_resources(_Darkness()),
    systems=(SharePower(),),
    components={"consumer": Consumer},
    derived=(_Darkness,),
    hash_state=lambda _: {},  # the scripts' feature hashes whether each unit is powered
    on_build=_on_build,
)
