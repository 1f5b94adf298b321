"""Everything that a player of the power game can order. Guards stand in the order of the rules."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from mmv_arcade.engine.events import Event
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings import construction
from mmv_arcade.sim.buildings.components import Building, City, Plant, Unit, building_at
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.economy.fuel import buy_fuel, tank_room
from mmv_arcade.sim.economy.market import fuel_price
from mmv_arcade.sim.economy.research import Technology
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.routing.supply import rewire
from mmv_arcade.sim.rules import BuildingKind, CityKind, PlantKind, Rules, upgrade_price
from mmv_arcade.sim.treasury import MONEY, Treasury, can_afford, money, pay


@dataclass(frozen=True)
class Build:
    kind: str
    at: Tile
    tier: int = 1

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
    at: Tile

    def check(self, world: World) -> int | Refusal:
        building = building_at(world, self.at)
        if not isinstance(building, Plant | City):
            return Refusal("target", "There is nothing there to upgrade.")
        price = upgrade_price(building.kind, building.tier)
        return _check_tier(world, building.tier + 1) or check_price(world, price)

    def apply(self, world: World) -> None:
        building = _checked(world, self.at)
        assert not isinstance(building, Unit)
        pay(world, upgrade_price(building.kind, building.tier))
        construction.upgrade(world, building)
        world.emit(Event(EventName.UPGRADED, self.at))


@dataclass(frozen=True)
class _PlantOrder(ABC):
    at: Tile

    def check(self, world: World) -> int | Refusal:
        plant = building_at(world, self.at)
        if not isinstance(plant, Plant):
            return Refusal("target", "There is no plant there.")
        return self._check(world, plant)

    def apply(self, world: World) -> None:
        plant = _checked(world, self.at)
        assert isinstance(plant, Plant)
        self._apply(world, plant)

    def _check(self, world: World, plant: Plant) -> int | Refusal:
        return 0

    @abstractmethod
    def _apply(self, world: World, plant: Plant) -> None: ...


@dataclass(frozen=True)
class Scrap:
    at: Tile

    def check(self, world: World) -> int | Refusal:
        if isinstance(building_at(world, self.at), Plant | Unit):
            return 0
        return Refusal("target", "There is nothing there that can be scrapped.")

    def apply(self, world: World) -> None:
        building = _checked(world, self.at)
        assert not isinstance(building, City)
        construction.scrap(world, building)
        world.emit(Event(EventName.SCRAPPED, self.at))


@dataclass(frozen=True)
class Switch(_PlantOrder):
    on: bool

    def _apply(self, world: World, plant: Plant) -> None:
        plant.generator.on = self.on
        rewire(world)


@dataclass(frozen=True)
class AutoBuy(_PlantOrder):
    on: bool

    def _apply(self, world: World, plant: Plant) -> None:
        plant.generator.auto_buy = self.on
        world.clear_cache()


@dataclass(frozen=True)
class BuyFuel(_PlantOrder):
    fuel: str
    units: int = 1

    def _check(self, world: World, plant: Plant) -> int | Refusal:
        if self.fuel not in plant.kind.fuels:
            return Refusal("wrong_fuel", f"{plant.kind.name} plants do not burn {self.fuel}.")
        room = tank_room(world, plant)
        if room is not None and self.units > room:
            words = f"The tank has room for only {room:,} more." if room else "The tank is full."
            return Refusal("tank_full", words)
        return check_price(world, self.units * fuel_price(world, self.fuel))

    def _apply(self, world: World, plant: Plant) -> None:
        buy_fuel(world, plant, self.fuel, self.units)
        world.emit(Event(EventName.FUELLED, self.at))


@dataclass(frozen=True)
class Research:
    tech: str

    def price(self, world: World) -> int:
        return world.resource(Rules).techs[self.tech].cost * (world.resource(Technology).steps[self.tech] + 1)

    def check(self, world: World) -> int | Refusal:
        tech = world.resource(Rules).techs[self.tech]
        if 0 < tech.steps <= world.resource(Technology).steps[self.tech]:
            return Refusal("max", f"{tech.name} is at its last step.")
        return check_price(world, self.price(world))

    def apply(self, world: World) -> None:
        pay(world, self.price(world))
        world.resource(Technology).steps[self.tech] += 1
        rewire(world)
        world.emit(Event(EventName.RESEARCHED))


@dataclass(frozen=True)
class Donate:
    amount: int

    def check(self, world: World) -> int | Refusal:
        return check_price(world, self.amount)

    def apply(self, world: World) -> None:
        pay(world, self.amount, receive={world.resource(Treasury).donated: self.amount * MONEY.scale})
        world.emit(Event(EventName.DONATED))


def check_offer(world: World, kind: BuildingKind, tier: int) -> Refusal | None:
    """Whether the shop sells this at all, wherever it would stand."""
    if not isinstance(kind, PlantKind | CityKind):
        if not kind.buildable:
            return Refusal("banned", f"No {kind.name} can be bought.")
        return Refusal("max", f"A {kind.name} has only one tier.") if tier > 1 else None
    if not kind.buildable:
        what = "Cities" if isinstance(kind, CityKind) else f"{kind.name} plants"
        return Refusal("banned", f"{what} cannot be built in this level.")
    return _check_tier(world, tier)


def check_price(world: World, price: int) -> int | Refusal:
    if can_afford(world, price):
        return price
    return Refusal("money", f"Not enough money: you need ${price - money(world):,} more.")


def _check_tier(world: World, tier: int) -> Refusal | None:
    if tier > (highest := world.resource(Rules).max_tier):
        return Refusal("max", f"Tier {highest} is the highest.")
    if tier > world.resource(Rank).best:
        return Refusal("locked", f"Tier {tier} is locked until you reach level {tier}.")
    return None


def _checked(world: World, tile: Tile) -> Building:
    building = building_at(world, tile)
    assert building is not None, "an order is checked before it is applied"
    return building
