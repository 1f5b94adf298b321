"""The components of classic plants and cities, their queries, and the formulas for output and penalty."""

from dataclasses import dataclass

from mmv_arcade.engine.fields import Derived, Setting, Total
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Building
from mmv_arcade.sim.economy.fuel import FuelUser
from mmv_arcade.sim.economy.research import ENERGY_STORAGE, effect
from mmv_arcade.sim.kinds import CITY, BuildingKind
from mmv_arcade.sim.rules import MILLI


@dataclass(slots=True)
class Generator:
    output: Setting[int] = 0  # for each tier
    lossless: Setting[bool] = False
    storage: Setting[bool] = False  # energy storage raises its output
    daylight: Setting[bool] = False  # double by day, nothing at night
    made: Derived[int] = 0  # thousandths, like the next two
    delivered: Derived[int] = 0
    lost: Derived[int] = 0  # on the way

    @property
    def spare(self) -> int:
        return self.made - self.delivered - self.lost

    def rated(self, tier: int, storage_percent: int, daylight: bool = True) -> int:
        """The thousandths that it makes while it is active."""
        output = self.output * tier * MILLI
        if self.storage:
            output = output * (100 + storage_percent) // 100
        if self.daylight:
            output *= 2 if daylight else 0
        return output


@dataclass(frozen=True)
class Polluter:
    penalty: Setting[int] = 0  # dollars a day while it runs, for each tier
    fossil: Setting[bool] = False  # carbon capture cuts its penalty

    def cents(self, tier: int, captured_percent: int) -> int:
        """Its penalty for a day. Only the sum over all plants is rounded down to dollars."""
        return self.penalty * tier * (100 - captured_percent if self.fossil else 100)


@dataclass(slots=True)
class Consumer:
    demand: Setting[int] = 0  # for each tier
    received: Total = 0  # thousandths
    powered: bool = False
    scale: Derived[int] = MILLI  # per mille of its demand, as the level's events have changed it


@dataclass(frozen=True)
class Customer:
    """A consumer that pays while it is powered: a city."""

    income: Setting[int] = 0  # dollars a day, for each tier


@dataclass(slots=True)
class Plant(FuelUser):
    generator: Generator
    polluter: Polluter

    @property
    def penalty(self) -> int:
        """Its penalty in dollars a day, before carbon capture."""
        return self.polluter.penalty * self.built.tier


@dataclass(slots=True)
class PowerUser(Building):
    consumer: Consumer

    @property
    def need(self) -> int:
        return self.consumer.demand * self.built.tier * self.consumer.scale


@dataclass(slots=True)
class City(PowerUser):
    customer: Customer

    @property
    def income(self) -> int:
        return self.customer.income * self.built.tier


def plants(world: World) -> list[Plant]:
    return world.query(Plant)


def cities(world: World) -> list[City]:
    return world.query(City)


def consumers(world: World) -> list[PowerUser]:
    """The cities, and the other buildings that need power."""
    return world.cached(_consumers)


def rated_output(world: World, kind: BuildingKind, tier: int, daylight: bool = True) -> int:
    return kind[Generator].rated(tier, effect(world, ENERGY_STORAGE), daylight)


def _consumers(world: World) -> list[PowerUser]:
    return [user for user in world.query(PowerUser) if user.consumer.demand or user.kind.id == CITY]
