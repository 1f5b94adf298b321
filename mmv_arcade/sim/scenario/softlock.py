"""Detecting a softlock: the player has no income, and no money to get any."""

import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.tiles import OPEN_LAND, Ground
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.buildings.orders import Upgrade, check_offer
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.economy.fuel import burn_of, fuels_of, stock
from mmv_arcade.sim.economy.research import ENERGY_STORAGE, Research
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.routing.components import Consumer, Generator, Plant, cities, plants, rated_output
from mmv_arcade.sim.routing.links import PowerSink, PowerSource, received_by, route
from mmv_arcade.sim.routing.settlement import Accounts
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.scenario.level_events import LevelEvents
from mmv_arcade.sim.treasury import can_afford


def is_softlocked(world: World) -> bool:
    """Whether the player is stuck. It errs toward no: any purchase that might light a city is a way out."""
    outcome = world.resource(Outcome)
    if world.resource(Rules).live_grid:  # its plants buy fuel on credit
        return False
    if world.resource(Rules).script or _grant_is_pending(world):  # a script's rules might pay at any time
        return False
    if world.resource(Accounts).income or (outcome.held and outcome.won_at is None and not outcome.lost):
        return False
    runnable = [plant for plant in plants(world) if _could_run(world, plant)]
    shortfall = _least_shortfall(world, runnable)
    return shortfall != 0 and not _can_build(world, runnable, shortfall) and not _can_boost(world, runnable)


def _grant_is_pending(world: World) -> bool:
    """Whether an event may yet help the player, or end the game."""
    day, events = world.resource(Clock).day, world.resource(LevelEvents)
    coming = (one for one in events.to_come if one.day > day or one.every or one.chance < 100)
    helps = any(one.money > 0 or one.plants or one.outcome or one.choices for one in coming)
    return helps or bool(events.questions or world.resource(BuildingIndex).broken)


def _first_fuel(world: World, kind: BuildingKind) -> int:
    """The price of a first unit of fuel: its base price, to which it returns after a day with no burning."""
    return min(world.resource(Rules).fuel_prices[fuel] for fuel in fuels_of(kind)) if burn_of(kind) else 0


def _could_run(world: World, plant: Plant) -> bool:
    return stock(world, plant) >= plant.burn or can_afford(world, _first_fuel(world, plant.kind))


def _least_shortfall(world: World, runnable: list[Plant]) -> int | None:
    """What the city nearest to being lit would still lack, with all those plants running by day."""
    sources = [PowerSource(p.at, rated_output(world, p.kind, p.tier), p.generator.lossless) for p in runnable]
    sinks = [PowerSink(city.at, city.need) for city in cities(world)]
    received = received_by(route(power_graph(world), sources, sinks, world.resource(Rules).direct_steps))
    return min((sink.need - received[sink.at] for sink in sinks), default=None)


def _can_build(world: World, runnable: list[Plant], shortfall: int | None) -> bool:
    rules, ground = world.resource(Rules), world.resource(Ground)
    if np.isin(ground.terrain, OPEN_LAND).sum() == len(world.resource(BuildingIndex).built):
        return False
    prices = [] if shortfall is None else [_price_of_power(world, shortfall)]
    if rules.city.buildable:
        demand = rules.city[Consumer].demand
        power = 0 if runnable or not demand else _price_of_power(world, demand * MILLI)
        prices.append(None if power is None else rules.city.price(1) + power)
    return any(price is not None and can_afford(world, price) for price in prices)


def _price_of_power(world: World, wanted: int) -> int | None:
    """A lower bound on the price of this much new output: one plant at least, at the best rate."""
    offers = [
        (kind.price(tier) + _first_fuel(world, kind), rated_output(world, kind, tier))
        for kind in world.resource(Rules).plants.values()
        for tier in range(1, world.resource(Rank).best + 1)
        if kind[Generator].output and not check_offer(world, kind, tier)
    ]
    if not offers:
        return None
    return max(min(price for price, _ in offers), min(price * wanted // output for price, output in offers))


def _can_boost(world: World, runnable: list[Plant]) -> bool:
    boosts: list[Upgrade | Research] = [Upgrade(plant.at) for plant in runnable]
    if any(plant.generator.storage for plant in runnable):
        boosts.append(Research(ENERGY_STORAGE))
    return bool(cities(world)) and any(isinstance(order.check(world), int) for order in boosts)
