"""Cities and plants: their components, and the views through which the rules read them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from mmv_arcade.core.components import Kind
from mmv_arcade.core.grid import Tile
from mmv_arcade.core.world import Entity, World
from mmv_arcade.glassbox.bins import Bins
from mmv_arcade.power.rules import MILLI, CityKind, PlantKind, Rules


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

    def __copy__(self) -> Plots:
        return Plots(self.built.copy(), self.dammed.copy())


class Plant(NamedTuple):
    entity: Entity
    at: Tile
    kind: PlantKind
    tier: int
    generator: Generator
    stocks: Bins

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

    @property
    def need(self) -> int:
        return self.kind.demand * self.tier * MILLI

    @property
    def income(self) -> int:
        return self.kind.income * self.tier


Building = Plant | City


def building_at(world: World, tile: Tile) -> Building | None:
    entity = world.the(Plots).built.get(tile)
    if entity is None:
        return None
    return _plant(world, entity) if world.find(entity, Generator) else _city(world, entity)


def plants(world: World) -> list[Plant]:
    """In build order."""
    return world.derived(_all_plants)


def cities(world: World) -> list[City]:
    """In build order."""
    return world.derived(_all_cities)


def _all_plants(world: World) -> list[Plant]:
    return [_plant(world, entity) for entity in world.having(Generator)]


def _all_cities(world: World) -> list[City]:
    return [_city(world, entity) for entity in world.having(Consumer)]


def _plant(world: World, entity: Entity) -> Plant:
    kind = world.get(entity, Kind)
    return Plant(
        entity,
        world.get(entity, Tile),
        world.the(Rules).plants[kind.id],
        kind.tier,
        world.get(entity, Generator),
        world.get(entity, Bins),
    )


def _city(world: World, entity: Entity) -> City:
    tier = world.get(entity, Kind).tier
    return City(entity, world.get(entity, Tile), world.the(Rules).city, tier, world.get(entity, Consumer))
