"""The live grid's components and queries. Power and energy are in thousandths of a MW and a MWh."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import Ge, Le

from mmv_arcade.engine.fields import Amount, Derived, Setting, Total
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import Entity
from mmv_arcade.sim.buildings.components import Building
from mmv_arcade.sim.economy.fuel import FuelUser

MAX_MW = 10**6  # of one tier of a plant, of a city and of a line
MAX_DOLLARS = 10**6  # for a MWh
MAX_POWER = 10**12  # thousandths, and the most that the solver takes
MAX_ENERGY = 10**15

Dollars = Annotated[int, Ge(0), Le(MAX_DOLLARS)]
Percent = Annotated[int, Ge(0), Le(100)]


class Profile(StrEnum):
    """How a city's demand moves through the day."""

    MIXED = "mixed"
    HOMES = "homes"
    WORKS = "works"
    FLAT = "flat"


class Priority(StrEnum):
    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"


VALUE_CENTS = {Priority.LOW: 500_00, Priority.NORMAL: 1000_00, Priority.HIGH: 2000_00}  # of a MWh not served


@dataclass(slots=True)
class CityLoad:
    """A city's demand."""

    demand: Setting[int] = 0  # the mean MW of each tier, for a city whose level gives it none
    mean: Annotated[int, Ge(0), Le(MAX_MW * 1000)] = 0
    profile: Profile = Profile.MIXED
    priority: Priority = Priority.NORMAL
    lit: bool = False  # served in full in the latest hour
    line_by: Amount = 0  # the hour from which it counts on being served
    price: Dollars | None = None  # for a MWh, under a contract; such a city neither grows nor shrinks
    penalty: Dollars = 0  # for a MWh not served
    precedence: Derived[int] = (
        0  # cents on top of its priority's value, by which a town shares out a shortage
    )
    scale: Derived[int] = 1000  # in a town: per mille of what its buildings want, as events have changed it


@dataclass(slots=True)
class Trust:
    """A city's trust in the player."""

    per_mille: Annotated[int, Ge(0), Le(1000)] = 700
    dark_today: bool = False


@dataclass(slots=True)
class Rating:
    """The size of a plant or a store, and how long it takes to build or upgrade."""

    output: Setting[int] = 0  # MW, for each tier
    upkeep: Setting[int] = 0  # dollars a day, for each tier
    build_days: Setting[int] = 0
    ready_hour: Amount = 0
    tier_before: Percent = 0  # that works until then
    tier_after: Percent = 0
    paid: Total = 0  # dollars, of which scrapping returns a part

    def working_tier(self, hour: int) -> int:
        return self.tier_after if hour >= self.ready_hour else self.tier_before

    def refund(self, percent: int) -> int:
        """What scrapping returns. It is a part of what was paid, so a change of price makes no profit."""
        return self.paid * percent // 100


@dataclass(slots=True)
class Dispatchable:
    """A plant that makes what each hour's dispatch asks of it."""

    running_cost: Setting[int] = 0  # dollars a MWh, beside fuel and carbon
    ramp: Setting[int] = 100  # percent of its rating in an hour
    follows: Setting[str] = ""  # "sun" or "wind"
    carbon: Setting[int] = 0  # kg a MWh
    outage: Setting[int] = 0  # percent of hours
    ran: Annotated[int, Ge(-1), Le(MAX_POWER)] = 0  # last hour; -1 if its ramp does not bind yet
    keep_warm: Percent = 0  # of its rating, as its least floor
    out_until: Amount = 0  # the hour in which a fault ends


@dataclass(slots=True)
class Store:
    store_hours: Setting[int] = 0
    efficiency: Setting[int] = 100
    inflow: Setting[int] = 0  # percent of its rating that a river brings; such a store never charges
    stored: Annotated[int, Ge(0), Le(MAX_ENERGY)] = 0
    charge_below: Dollars | None = None  # with None for both, it sets its own
    release_above: Dollars | None = None
    reserve_until: Amount = 0  # the hour until which it keeps its charge for an emergency


@dataclass(frozen=True)
class LinePath:
    """A line's kind and its way across the map."""

    kind: str
    start: Tile
    end: Tile
    steps: int
    water: int  # of those steps
    woods: int


@dataclass(slots=True)
class LineState:
    down_until: Amount = 0  # the hour in which it is repaired


@dataclass(slots=True)
class GridCity(Building):
    load: CityLoad
    trust: Trust


@dataclass(slots=True)
class RatedBuilding(FuelUser):
    rating: Rating


@dataclass(slots=True)
class GridPlant(RatedBuilding):
    unit: Dispatchable


@dataclass(slots=True)
class GridStore(RatedBuilding):
    store: Store


@dataclass(slots=True)
class GridLine:
    entity: Entity
    span: LinePath
    state: LineState


def wrong_store_prices(charge_below: int | None, release_above: int | None) -> str | None:
    if charge_below is None or release_above is None:
        return (
            None if charge_below is release_above else "give both charge_below and release_above, or neither"
        )
    return None if charge_below < release_above else "charge_below must be less than release_above"
