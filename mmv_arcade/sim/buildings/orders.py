"""The orders that build, upgrade, switch and scrap. They refuse in the order given in docs/rules.md."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.fields import Tier
from mmv_arcade.engine.orders import OneOf, Refusal
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings import construction
from mmv_arcade.sim.buildings.components import (
    Building,
    BuildingIndex,
    Row,
    Switchable,
    building_at,
    buildings,
    note_change,
)
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.kinds import BuildingKind, Group
from mmv_arcade.sim.rank import Rank, locked
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.treasury import check_price, pay

NO_PLANT = Refusal("target", N_("There is no plant there."))
BANS = {
    Group.CITY: N_("Cities cannot be built in this level."),
    Group.PLANT: N_("{kind} plants cannot be built in this level."),
    Group.UNIT: N_("No {kind} can be bought."),
}


@dataclass(frozen=True)
class Build:
    verb: ClassVar[str] = "build"
    kind: Annotated[str, OneOf(lambda level: level.rules.kinds)]
    at: Tile
    tier: Tier = 1

    def check(self, world: World) -> int | Refusal:
        kind = world.resource(Rules).kind(self.kind)
        return (
            check_offer(world, kind, self.tier)
            or check_site(world, kind, self.at)
            or check_price(world, kind.price(self.tier))
        )

    def apply(self, world: World) -> None:
        kind = world.resource(Rules).kind(self.kind)
        pay(world, kind.price(self.tier))
        construction.build(world, kind, self.tier, self.at)
        world.emit(Event(EventName.BUILT, self.at))


@dataclass(frozen=True)
class Upgrade:
    verb: ClassVar[str] = "upgrade"
    at: Tile

    def check(self, world: World) -> int | Refusal:
        building = building_at(world, self.at)
        if not (building and building.kind.tiered):
            return Refusal("target", N_("There is nothing there to upgrade."))
        price = building.kind.upgrade_price(building.tier)
        return _check_tier(world, building.tier + 1) or check_price(world, price)

    def apply(self, world: World) -> None:
        building = target_of(world, self.at, Building)
        pay(world, building.kind.upgrade_price(building.tier))
        construction.upgrade(world, building)
        world.emit(Event(EventName.UPGRADED, self.at))


@dataclass(frozen=True)
class Scrap:
    verb: ClassVar[str] = "scrap"
    at: Tile

    def check(self, world: World) -> int | Refusal:
        if (building := building_at(world, self.at)) and building.kind.scrappable:
            return 0
        return Refusal("target", N_("There is nothing there that can be scrapped."))

    def apply(self, world: World) -> None:
        construction.scrap(world, target_of(world, self.at, Building))
        world.emit(Event(EventName.SCRAPPED, self.at))


@dataclass(frozen=True)
class Switch:
    verb: ClassVar[str] = "switch"
    at: Tile
    on: bool

    def check(self, world: World) -> int | Refusal:
        building = building_at(world, self.at)
        if self.at in world.resource(BuildingIndex).broken:
            return Refusal("broken", N_("It is broken, and cannot be switched until it is repaired."))
        return 0 if building and building.kind.get(Switchable) else NO_PLANT

    def apply(self, world: World) -> None:
        world.get(world.resource(BuildingIndex).built[self.at], Switchable).on = self.on
        note_change(world)


def check_offer(world: World, kind: BuildingKind, tier: int) -> Refusal | None:
    """Why the shop does not sell this kind and tier on any site, or None if it does."""
    if not kind.buildable:
        return Refusal("banned", N_(BANS[kind.group].key, kind=kind.label))
    if kind.rank > world.resource(Rank).best:
        return locked(world, kind.label, kind.rank)
    if kind.limit and sum(building.kind.id == kind.id for building in buildings(world)) >= kind.limit:
        return Refusal("max", N_("There can be only {limit} of these.", limit=kind.limit))
    if not kind.tiered:
        return Refusal("max", N_("A {kind} has only one tier.", kind=kind.label)) if tier > 1 else None
    return _check_tier(world, tier)


def target_of(world: World, tile: Tile, row_type: type[Row]) -> Row:
    """The building of an order that has passed its check."""
    building = building_at(world, tile, row_type)
    assert building is not None, "an order is checked before it is applied"
    return building


def _check_tier(world: World, tier: int) -> Refusal | None:
    if tier > (highest := world.resource(Rules).max_tier):
        return Refusal("max", N_("Tier {tier} is the highest.", tier=highest))
    if tier > world.resource(Rank).best:
        return locked(world, N_("Tier {tier}", tier=tier), tier)
    return None
