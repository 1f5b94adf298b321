"""Creating, changing and removing buildings. Orders and levels check first whether that is allowed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from mmv_arcade.engine.bins import Bins, BinTable
from mmv_arcade.engine.copying import copy_of
from mmv_arcade.engine.feature import Features
from mmv_arcade.engine.fields import Role, fields_of, values_of
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.sim.buildings.components import (
    Building,
    BuildingIndex,
    Built,
    Dam,
    Site,
    buildings,
    note_change,
    site_of,
)
from mmv_arcade.sim.buildings.siting import water_to_dam
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.level import StartingBuilding
from mmv_arcade.sim.rules import Amendment, Rules


def build(
    world: World,
    kind: BuildingKind,
    tier: int,
    tile: Tile,
    stocks: Mapping[str, int] | None = None,
    water: int | None = None,
) -> Entity:
    """Create a building. A shore plant dams the given body of `water`, or else the first free one."""
    plots, bins = world.resource(BuildingIndex), Bins({})
    components = [tile, Built(kind, tier), bins, *map(copy_of, kind.components)]
    body = water_to_dam(world, tile) if site_of(kind) is Site.SHORE and water is None else water
    if body is not None:
        components.append(Dam(body))
        plots.dammed.add(body)
    plots.built[tile] = entity = world.spawn(*components)
    for feature in world.resource(Features):
        if feature.on_build:
            feature.on_build(world, entity)
    for name, units in (stocks or {}).items():
        world.resource(BinTable).set_units(bins.named[name], units)
    note_change(world)
    return entity


def build_starting(world: World, building: StartingBuilding) -> None:
    """Create one of a level's own buildings, with the state that the level gives it."""
    kind = world.resource(Rules).kind(building.kind)
    entity = build(world, kind, building.tier, building.at, building.stocks)
    for component_type in map(type, kind.components if building.state else ()):
        for key in building.state.keys() & fields_of(component_type).keys():
            setattr(world.get(entity, component_type), key, building.state[key])


def upgrade(world: World, building: Building) -> None:
    _change(world, building, building.kind, building.tier + 1)


def change_kind(world: World, building: Building, kind: BuildingKind) -> None:
    """Make a building another kind, which has the same types of component."""
    _change(world, building, kind, building.tier)


def scrap(world: World, building: Building) -> None:
    plots = world.resource(BuildingIndex)
    for feature in world.resource(Features):
        if feature.on_scrap:
            feature.on_scrap(world, building.entity)
    del plots.built[building.at]
    if dam := world.find(building.entity, Dam):
        plots.dammed.remove(dam.body)
    for row in building.stocks.named.values():
        world.resource(BinTable).close(row)
    world.despawn(building.entity)
    note_change(world)


def amend(world: World, amendments: Sequence[Amendment]) -> None:
    """Change the rules, and apply the changes to existing buildings."""
    rules = reduce(Rules.amended, amendments, world.resource(Rules))
    world.set_resources(rules)
    for building in buildings(world) if amendments else ():
        _change(world, building, rules.kind(building.kind.id), building.tier)
    note_change(world)


def _change(world: World, building: Building, kind: BuildingKind, tier: int) -> None:
    """Set a building's kind and tier. Its components take the kind's settings, and keep their state."""
    entity = building.entity
    components = [
        replace(world.get(entity, type(prototype)), **values_of(prototype, Role.SETTING))
        for prototype in (() if kind is building.kind else kind.components)
    ]
    world.insert(entity, Built(kind, tier), *components)
    for feature in world.resource(Features):
        if feature.on_change:
            feature.on_change(world, entity)
    note_change(world)
