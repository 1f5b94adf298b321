"""Putting buildings up and taking them down. Orders and levels decide whether they may."""

from collections.abc import Mapping, Sequence
from functools import reduce

from mmv_arcade.engine.bins import Bin, Bins, BinTable, Resource
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.board.components import Kind
from mmv_arcade.sim.buildings.components import (
    Building,
    Consumer,
    Dam,
    Generator,
    Plant,
    Plots,
    Unit,
    building_at,
)
from mmv_arcade.sim.buildings.siting import water_to_dam
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.travel import lose_sink
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.routing.supply import Supply, rewire
from mmv_arcade.sim.rules import Amendment, BuildingKind, CityKind, PlantKind, Rules, Site


def build(
    world: World,
    kind: BuildingKind,
    tier: int,
    tile: Tile,
    stocks: Mapping[str, int] | None = None,
    water: int | None = None,
) -> None:
    """A plant on the shore dams the body of `water` that is given, or else the first that is free."""
    plots, bins = world.resource(Plots), _open_bins(world, kind, stocks or {})
    components: list[object] = [tile, Kind(kind.id, tier), Bins(bins)]
    if isinstance(kind, PlantKind):
        components.append(Generator())
        body = water_to_dam(world, tile) if kind.site is Site.SHORE and water is None else water
        if body is not None:
            components.append(Dam(body))
            plots.dammed.add(body)
    else:
        components.append(Consumer(powered=not isinstance(kind, CityKind) and not kind.power))
    plots.built[tile] = entity = world.spawn(*components)
    if world.resource(Rules).script:
        world.resource(UnitTable).add(entity, kind.id, world.resource(Layers).grid.of(tile), bins)
        _fit_tank(world, tile)
    world.resource(Supply).stale = True


def upgrade(world: World, building: Building) -> None:
    world.get(building.entity, Kind).tier += 1
    del world.resource(Plots).views[building.entity]
    rewire(world)
    _fit_tank(world, building.at)


def scrap(world: World, building: Plant | Unit) -> None:
    plots = world.resource(Plots)
    del plots.built[building.at], plots.views[building.entity]
    if dam := world.find(building.entity, Dam):
        plots.dammed.remove(dam.body)
    if world.resource(Rules).script:
        lose_sink(world, building.entity)
        world.resource(UnitTable).remove(building.entity)
    for row in building.stocks.named.values():
        world.resource(BinTable).close(row)
    world.despawn(building.entity)
    rewire(world)


def amend(world: World, amendments: Sequence[Amendment]) -> None:
    """Change the rules under all that stands."""
    world.replace(reduce(Rules.amended, amendments, world.resource(Rules)))
    world.resource(Plots).views.clear()
    rewire(world)
    for tile in world.resource(Plots).built:
        _fit_tank(world, tile)


def _open_bins(world: World, kind: BuildingKind, stocks: Mapping[str, int]) -> dict[str, Bin]:
    """A plant's fuels first, in their order, and then whatever scripts give the kind."""
    table, script = world.resource(BinTable), world.resource(Rules).script
    fuels = kind.fuels if isinstance(kind, PlantKind) else ()
    bins = {name: table.open(Resource(name, TICKS_PER_DAY), stocks.get(name, 0)) for name in fuels}
    for name, holder in script.kinds[kind.id].bins.items() if script else ():
        if name not in bins:
            bins[name] = table.open(Resource(name), stocks.get(name, holder.start), holder.capacity)
    return bins


def _fit_tank(world: World, tile: Tile) -> None:
    """To a script, the tank is the capacity of each fuel's bin."""
    days = world.resource(Rules).tank_days
    if isinstance(plant := building_at(world, tile), Plant):
        for row in plant.fuel_bins:
            world.resource(BinTable).resize(row, days * plant.burn if days else None)
