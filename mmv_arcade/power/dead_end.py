"""Noticing that a player has no income, and no money to get any."""

from collections import Counter

from mmv_arcade.core.grid import Tile
from mmv_arcade.core.world import World
from mmv_arcade.power.accounts import Accounts
from mmv_arcade.power.buildings import Plant, cities, plants
from mmv_arcade.power.fuel import stock
from mmv_arcade.power.goal import Outcome
from mmv_arcade.power.orders import Research, Upgrade
from mmv_arcade.power.routing import Sink, Source, route
from mmv_arcade.power.rules import PlantKind, Rules
from mmv_arcade.power.supply import power_ways, rated_output
from mmv_arcade.power.technology import ENERGY_STORAGE
from mmv_arcade.power.treasury import can_afford


def is_dead_end(world: World) -> bool:
    """It errs toward hope: any purchase that might light a city counts as a way on."""
    outcome = world.the(Outcome)
    if world.the(Accounts).income or (outcome.held and outcome.won_at is None and not outcome.lost):
        return False
    runnable = [plant for plant in plants(world) if _could_run(world, plant)]
    return not _would_light_a_city(world, runnable) and not _can_buy_a_way_on(world, runnable)


def _first_fuel(world: World, kind: PlantKind) -> int:
    """Prices fall back to their base after a day in the dark."""
    return min(world.the(Rules).fuel_prices[fuel] for fuel in kind.fuels) if kind.burn else 0


def _could_run(world: World, plant: Plant) -> bool:
    return stock(world, plant) >= plant.burn or can_afford(world, _first_fuel(world, plant.kind))


def _would_light_a_city(world: World, runnable: list[Plant]) -> bool:
    sources = [Source(p.at, rated_output(world, p.kind, p.tier), p.kind.lossless) for p in runnable]
    sinks = [Sink(city.at, city.need) for city in cities(world)]
    received: Counter[Tile] = Counter()
    for link in route(power_ways(world), sources, sinks, world.the(Rules).direct_steps):
        received[link.city] += link.given
    return any(received[sink.at] >= sink.need for sink in sinks)


def _can_buy_a_way_on(world: World, runnable: list[Plant]) -> bool:
    rules = world.the(Rules)
    new_plants = [k.price(1) + _first_fuel(world, k) for k in rules.plants.values() if k.buildable]
    prices = list(new_plants) if cities(world) else []
    if rules.city.buildable:
        extras = [0] if runnable or not rules.city.demand else new_plants
        prices += [rules.city.price(1) + extra for extra in extras]
    if any(can_afford(world, price) for price in prices):
        return True

    boosts: list[Upgrade | Research] = [Upgrade(plant.at) for plant in runnable]
    if any(plant.kind.storage for plant in runnable):
        boosts.append(Research(ENERGY_STORAGE))
    return bool(cities(world)) and any(isinstance(order.check(world), int) for order in boosts)
