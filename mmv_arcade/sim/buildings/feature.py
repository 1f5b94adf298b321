"""The buildings feature: a level's own buildings, and each building's line in a save."""

from collections.abc import Iterator
from dataclasses import dataclass

from mmv_arcade.engine.bins import Bins, BinTable
from mmv_arcade.engine.feature import Feature, InvalidState, Record
from mmv_arcade.engine.fields import Amount, Count, Parts, Tier
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex, Built, Dam, Siting, Switchable, buildings
from mmv_arcade.sim.buildings.construction import build, build_starting
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch, Upgrade
from mmv_arcade.sim.level import Level, with_answers
from mmv_arcade.sim.rules import Rules

RESERVED_IDS = 2  # cities' names and a town's hash depend on entity ids, so these stay unused


@dataclass
class _SavedBuilding:
    entity: Count
    kind: str
    tier: Tier
    at: Tile
    bins: dict[str, Parts]
    dam: Amount | None


@dataclass
class _SavedIds:
    spawned: Amount


def _create(world: World, level: Level) -> None:
    world.spawned += RESERVED_IDS
    reserved = frozenset(tile for event in with_answers(level.events) for tile in event.cities)
    world.set_resources(BuildingIndex(reserved=reserved))


def _populate(world: World, level: Level) -> None:
    for building in level.buildings:
        build_starting(world, building)


def _save(world: World) -> Iterator[_SavedBuilding]:
    parts, dams = world.resource(BinTable).parts, world.components(Dam)
    for building in buildings(world):
        bins = {name: parts(row) for name, row in building.stocks.named.items()}
        body = dam.body if (dam := dams.get(building.entity)) else None
        yield _SavedBuilding(building.entity, building.kind.id, building.tier, building.at, bins, body)


def _load(world: World, records: Iterator[_SavedBuilding]) -> None:
    kinds, plots = world.resource(Rules).kinds, world.resource(BuildingIndex)
    for saved in records:
        if saved.kind not in kinds:
            raise InvalidState("the level has no such kind of building")
        taken = saved.at in plots.built or saved.dam in plots.dammed
        if taken or world.resource(Ground).at(saved.at) not in OPEN_LAND:
            raise InvalidState("no building can stand there")
        if saved.entity <= world.spawned:
            raise InvalidState("the buildings are out of order")
        world.spawned = saved.entity - 1
        bins = world.get(build(world, kinds[saved.kind], saved.tier, saved.at, water=saved.dam), Bins).named
        if saved.bins.keys() != bins.keys():
            raise InvalidState("these are not the building's bins")
        for name, parts in saved.bins.items():
            world.resource(BinTable).restore(bins[name], parts)


def _load_ids(world: World, records: Iterator[_SavedIds]) -> None:
    world.spawned = max(world.spawned, *(saved.spawned for saved in records))


BUILDINGS = Feature(
    create=_create,
    populate=_populate,
    orders=(Build, Upgrade, Scrap, Switch),
    measures={
        "running": lambda world: sum(switch.active for switch in world.components(Switchable).values()),
        "tier": lambda world: max((building.tier for building in buildings(world)), default=0),
    },
    components={"switch": Switchable, "siting": Siting},
    records={
        "building": Record(_SavedBuilding, _save, _load, (Tile, Built, Bins, Dam)),
        "ids": Record(_SavedIds, lambda world: [_SavedIds(world.spawned)], _load_ids),
    },
    derived=(BuildingIndex,),
    hash_state=lambda _: {},  # the power model hashes each building along with its own components
)
