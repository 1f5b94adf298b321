"""Putting buildings up and taking them down. Orders and levels decide whether they may."""

from collections.abc import Mapping

from mmv_arcade.core.clock import TICKS_PER_DAY
from mmv_arcade.core.components import Kind
from mmv_arcade.core.grid import Tile
from mmv_arcade.core.world import World
from mmv_arcade.glassbox.bins import Bins, BinTable, Resource
from mmv_arcade.power.buildings import Building, Consumer, Dam, Generator, Plant, Plots
from mmv_arcade.power.rules import CityKind, PlantKind, Site
from mmv_arcade.power.siting import water_to_dam
from mmv_arcade.power.supply import rewire


def build(
    world: World,
    kind: PlantKind | CityKind,
    tier: int,
    tile: Tile,
    fuel: Mapping[str, int] | None = None,
    water: int | None = None,
) -> None:
    """A plant on the shore dams the body of `water` that is given, or else the first that is free."""
    plots = world.the(Plots)
    components: list[object] = [tile, Kind(kind.id, tier)]
    if isinstance(kind, CityKind):
        components.append(Consumer())
    else:
        table, units = world.the(BinTable), fuel or {}
        stocks = {name: table.open(Resource(name, TICKS_PER_DAY), units.get(name, 0)) for name in kind.fuels}
        components += [Generator(), Bins(stocks)]
        body = water_to_dam(world, tile) if kind.site is Site.SHORE and water is None else water
        if body is not None:
            components.append(Dam(body))
            plots.dammed.add(body)
    plots.built[tile] = world.spawn(*components)
    rewire(world)


def upgrade(world: World, building: Building) -> None:
    world.get(building.entity, Kind).tier += 1
    rewire(world)


def scrap(world: World, plant: Plant) -> None:
    plots = world.the(Plots)
    del plots.built[plant.at]
    if dam := world.find(plant.entity, Dam):
        plots.dammed.remove(dam.body)
    for stock in plant.stocks.named.values():
        world.the(BinTable).close(stock)
    world.despawn(plant.entity)
    rewire(world)
