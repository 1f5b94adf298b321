"""New towns, which appear and ask for a line, and works that offer a contract."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple

import esper
import numpy as np
from annotated_types import Ge, Le

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.fields import Amount, Setting
from mmv_arcade.engine.grid_graph import UNREACHED
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.random_stream import RandomStream
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings.construction import build_starting
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.grid.components import MAX_DOLLARS, MAX_MW, Dollars, GridCity, Priority, Profile
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.level import StartingBuilding
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY, HOURS_PER_YEAR

NEAREST, FARTHEST = 4, 8  # steps from the nearest city
CONTRACT_EVERY = 3  # of so many arrivals, one is a works with a contract
OFFER_DAYS = 3
PROFILES = Profile.HOMES, Profile.HOMES, Profile.MIXED, Profile.MIXED, Profile.WORKS


class Contract(NamedTuple):
    at: Tile
    demand: Annotated[int, Ge(0), Le(MAX_MW)]  # MW, at every hour
    price: Dollars  # for a MWh
    penalty: Dollars  # for a MWh not served
    until: Amount  # the hour in which the offer lapses


@dataclass
class TownArrivals:
    """The seed from which new towns and contracts are drawn, and the contract on offer."""

    seed: Setting[int] = 0
    offer: Contract | None = None


class FoundTowns(esper.Processor):
    def process(self, world: World) -> None:
        day, ticks_into_day = divmod(world.resource(Clock).tick, TICKS_PER_DAY)
        if ticks_into_day:
            return
        rules, arrivals, hour = world.resource(Rules), world.resource(TownArrivals), day * HOURS_PER_DAY
        if arrivals.offer and hour >= arrivals.offer.until:
            arrivals.offer = None
        if not (rules.incidents and rules.town_days) or day % rules.town_days:
            return
        random = RandomStream(arrivals.seed, f"town {day}")
        if not (at := _site(world, random)):
            return
        # Towns come larger year by year: by half of the first size each.
        demand = (
            rules.town_demand
            * random.between(700, 1300)
            * (2 * HOURS_PER_YEAR + hour)
            // (2 * HOURS_PER_YEAR)
        )
        if day // rules.town_days % CONTRACT_EVERY:
            _found(world, at, mean=min(demand, MAX_MW * MILLI), profile=random.pick(PROFILES))
        else:
            price, penalty = (
                rules.tariff * random.between(100, 135) // 100,
                rules.tariff * random.between(4, 9),
            )
            terms = (
                min(2 * demand // MILLI + 1, MAX_MW),
                min(price, MAX_DOLLARS),
                min(penalty, MAX_DOLLARS),
            )
            arrivals.offer = Contract(at, *terms, until=hour + OFFER_DAYS * HOURS_PER_DAY)
            world.emit(Event(EventName.CONTRACT_OFFERED, at))


def _site(world: World, random: RandomStream) -> Tile | None:
    """Free land that a line can reach, a little way from the cities and as far as it must be."""
    rules, cities = world.resource(Rules), [city.at for city in world.query(GridCity)]
    if not cities:
        return None
    steps = power_graph(world).steps_from(cities)
    fits = np.isin(world.resource(Ground).terrain, OPEN_LAND) & (steps >= NEAREST) & (steps != UNREACHED)
    if not fits.any():
        return None
    tiles = [Tile(x, y) for y, x in np.argwhere(fits & (steps <= max(FARTHEST, steps[fits].min()))).tolist()]
    first = random.below(len(tiles))
    return next(
        (at for at in (*tiles[first:], *tiles[:first]) if not check_site(world, rules.city, at)), None
    )


def _found(world: World, at: Tile, **state: object) -> None:
    build_starting(world, StartingBuilding(CITY, at, state=state))
    world.emit(Event(EventName.TOWN_FOUNDED, at))


@dataclass(frozen=True)
class AcceptContract:
    """Take the contract that is on offer. Its works is built at once, and waits for a line like any town."""

    verb: ClassVar[str] = "accept_contract"

    def check(self, world: World) -> int | Refusal:
        if not (offer := world.resource(TownArrivals).offer):
            return Refusal("target", N_("No contract is on offer."))
        return check_site(world, world.resource(Rules).city, offer.at) or 0

    def apply(self, world: World) -> None:
        arrivals = world.resource(TownArrivals)
        offer, arrivals.offer = arrivals.offer, None
        assert offer
        terms = {"price": offer.price, "penalty": offer.penalty, "priority": Priority.HIGH}
        _found(world, offer.at, mean=offer.demand * MILLI, profile=Profile.FLAT, **terms)


def _report(world: World) -> dict[str, Any]:
    offer = world.resource(TownArrivals).offer
    return {"contract_offered": offer and offer._asdict() | {"at": list(offer.at)}}


TOWNS = Feature(
    create=lambda world, level: world.set_resources(TownArrivals(level.seed)),
    systems=(FoundTowns(),),
    orders=(AcceptContract,),
    resources={"arrivals": TownArrivals},
    report=_report,
)
