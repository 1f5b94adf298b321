"""Cities, plants and the scripts' units: their components, and the views that the rules read."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from mmv_arcade.engine.bins import Bin, Bins
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.sim.board.components import Kind
from mmv_arcade.sim.glassbox.script import UnitKind
from mmv_arcade.sim.rules import MILLI, CityKind, PlantKind, Rules


@dataclass
class Generator:
    on: bool = True
    auto_buy: bool = False
    active: bool = False
    output: int = 0  # thousandths, like the rest
    delivered: int = 0
    lost: int = 0  # on the way

    @property
    def spare(self) -> int:
        return self.output - self.delivered - self.lost


@dataclass
class Consumer:
    received: int = 0  # thousandths
    powered: bool = False


@dataclass(frozen=True)
class Dam:
    body: int  # of water


@dataclass
class Plots:
    """An index of what stands where, and of the waters that are dammed."""

    built: dict[Tile, Entity] = field(default_factory=dict)
    dammed: set[int] = field(default_factory=set)
    promised: frozenset[Tile] = frozenset()  # to cities that the level's events will found
    views: dict[Entity, Building] = field(default_factory=dict)  # of this world's own components

    def __copy__(self) -> Plots:
        return Plots(self.built.copy(), self.dammed.copy(), self.promised)


class Plant(NamedTuple):
    entity: Entity
    at: Tile
    kind: PlantKind
    tier: int
    generator: Generator
    stocks: Bins

    @property
    def fuel_bins(self) -> list[Bin]:
        return [self.stocks.named[fuel] for fuel in self.kind.fuels]

    @property
    def burn(self) -> int:
        """Units a day, which is also 240ths a tick."""
        return self.kind.burn * self.tier

    @property
    def penalty(self) -> int:
        return self.kind.penalty * self.tier

    @property
    def dry(self) -> bool:
        return self.generator.on and not self.generator.active


class City(NamedTuple):
    entity: Entity
    at: Tile
    kind: CityKind
    tier: int
    consumer: Consumer
    stocks: Bins

    @property
    def need(self) -> int:
        return self.kind.demand * self.tier * MILLI

    @property
    def income(self) -> int:
        return self.kind.income * self.tier


class Unit(NamedTuple):
    entity: Entity
    at: Tile
    kind: UnitKind
    tier: int
    consumer: Consumer
    stocks: Bins

    @property
    def need(self) -> int:
        return self.kind.power * MILLI


Building = Plant | City | Unit


def building_at(world: World, tile: Tile) -> Building | None:
    entity = world.resource(Plots).built.get(tile)
    return None if entity is None else _view(world, entity, tile)


def buildings(world: World) -> list[Building]:
    """In build order, like the rest."""
    return world.derived(_buildings)


def plants(world: World) -> list[Plant]:
    return world.derived(_plants)


def cities(world: World) -> list[City]:
    return world.derived(_cities)


def units(world: World) -> list[Unit]:
    return world.derived(_units)


def consumers(world: World) -> list[City | Unit]:
    """The cities, and the units that need power."""
    return world.derived(_consumers)


def _buildings(world: World) -> list[Building]:
    return [_view(world, entity, tile) for tile, entity in world.resource(Plots).built.items()]


def _plants(world: World) -> list[Plant]:
    return [building for building in buildings(world) if isinstance(building, Plant)]


def _cities(world: World) -> list[City]:
    return [building for building in buildings(world) if isinstance(building, City)]


def _units(world: World) -> list[Unit]:
    return [building for building in buildings(world) if isinstance(building, Unit)]


def _consumers(world: World) -> list[City | Unit]:
    return [b for b in buildings(world) if isinstance(b, City) or (isinstance(b, Unit) and b.kind.power)]


def _view(world: World, entity: Entity, tile: Tile) -> Building:
    """A town adds a building every few ticks, so each view is kept until its own building changes."""
    views = world.resource(Plots).views
    if entity not in views:
        own, bins = world.get(entity, Kind), world.get(entity, Bins)
        kind = world.resource(Rules).kind(own.id)
        if isinstance(kind, PlantKind):
            views[entity] = Plant(entity, tile, kind, own.tier, world.get(entity, Generator), bins)
        elif isinstance(kind, CityKind):
            views[entity] = City(entity, tile, kind, own.tier, world.get(entity, Consumer), bins)
        else:
            views[entity] = Unit(entity, tile, kind, own.tier, world.get(entity, Consumer), bins)
    return views[entity]
