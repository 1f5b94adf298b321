"""Looking ahead at a level's events."""

from collections.abc import Iterator
from enum import Enum, auto

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.construction import amend
from mmv_arcade.sim.economy.fuel import BuyFuel, stock, tank_room
from mmv_arcade.sim.economy.market import cheapest_fuel, fuel_price
from mmv_arcade.sim.level import LevelEvent
from mmv_arcade.sim.routing.components import plants
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.scenario.level_events import LevelEvents
from mmv_arcade.sim.treasury import money

LONGEST_STOCK = 10  # days, for a price that never falls again


class EventPolicy(Enum):
    """A way to prepare for events. The best depends on the level, so the bot tries each."""

    REACT = auto()
    BUILD_FOR_LATER = auto()  # plan by the rules as they will be after all dated events
    STOCK_UP = auto()  # fill the tanks just before a price rise; change nothing while the goal holds


def event_policies(world: World) -> Iterator[EventPolicy]:
    """The policies that could make a difference in this game."""
    yield EventPolicy.REACT
    if with_later_rules(world).resource(Rules) != world.resource(Rules):
        yield EventPolicy.BUILD_FOR_LATER
    if next_rise(world) or world.resource(Outcome).held:
        yield EventPolicy.STOCK_UP


def upcoming_events(world: World) -> list[LevelEvent]:
    """The upcoming events that do more than show a message."""
    coming = world.resource(LevelEvents).to_come
    return [event for event in coming if event.changes_the_game]


def with_later_rules(world: World) -> World:
    later = world.fork()
    amend(later, [amendment for event in _dated_events(world) for amendment in event.amendments])
    return later


def next_rise(world: World) -> LevelEvent | None:
    prices = world.resource(Rules).fuel_prices
    for event in _dated_events(world):
        if any(price > prices[fuel] for fuel, price in _prices_set_by(event).items()):
            return event
    return None


def stock_up_orders(world: World, rise: LevelEvent) -> list[BuyFuel]:
    """Orders for enough fuel to last until prices change again, or for as many days as the money buys."""
    changes = (later.day for later in _dated_events(world) if later.day > rise.day and _prices_set_by(later))
    for days in range(next(changes, rise.day + LONGEST_STOCK) - rise.day, 0, -1):
        orders = list(_top_ups(world, days))
        if sum(order.units * fuel_price(world, order.fuel) for order in orders) <= money(world):
            return orders
    return []


def _top_ups(world: World, days: int) -> Iterator[BuyFuel]:
    for plant in plants(world):
        units, room = days * plant.burn - stock(world, plant) // TICKS_PER_DAY, tank_room(world, plant)
        units = units if room is None else min(units, room)
        if plant.switch.on and units > 0:
            yield BuyFuel(plant.at, cheapest_fuel(world, plant.burner.fuels), units)


def _dated_events(world: World) -> list[LevelEvent]:
    """The upcoming events that have no conditions, in order."""
    timed = (event for event in upcoming_events(world) if event.is_certain)
    return sorted(timed, key=lambda event: event.day)


def _prices_set_by(event: LevelEvent) -> dict[str, int]:
    return {name: changes["price"] for part, name, changes in event.amendments if part == "fuel"}
