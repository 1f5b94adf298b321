"""Players set in their ways. Each takes a session and a last tick, and returns the winning tick or None."""

from mmv_arcade.bots.power import solve
from mmv_arcade.bots.power.forecast import forecast_of
from mmv_arcade.bots.power.model import model_of
from mmv_arcade.bots.power.move import PlanMove
from mmv_arcade.bots.power.power_moves import more_power
from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.feature import measure
from mmv_arcade.sim.buildings.construction import amend
from mmv_arcade.sim.buildings.orders import Upgrade
from mmv_arcade.sim.economy.bulk_orders import auto_buy_all, cost_of
from mmv_arcade.sim.economy.donations import Donate
from mmv_arcade.sim.economy.fuel import BuyFuel, FuelUser, stock
from mmv_arcade.sim.economy.research import CARBON_CAPTURE, Research
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.rules import Amendment, Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.treasury import donated, money

GLANCE = 24  # ticks between one look at the game and the next
HUMAN_PACE = TICKS_PER_DAY // 2  # for each purchase: six seconds at 1x, with the game never paused


def idle(session, until):
    outcome = session.world.resource(Outcome)
    while outcome.won_at is None and session.tick < until:
        session.step()
    return outcome.won_at


def lighting_all(kind, upgrades=True, max_cities=None, otherwise=None):
    """Buys the cheapest light that this kind can give, as money allows, and leaves fuel to auto-buy.

    With nothing left to light, it gives the orders of `otherwise(world)`. Each purchase takes `pace` ticks.
    """

    def play(session, until, pace=0):
        world, move, seen, ready_at = session.world, None, None, pace
        while world.resource(Outcome).won_at is None and session.tick < until:
            for order in auto_buy_all(world, on=True):
                session.execute(order)
            if seen != (now := (len(session.orders), world.resource(Rank).best)):
                has_enough = max_cities and measure(world, "cities_powered") >= max_cities
                move, seen = None if has_enough else _cheapest_light(world, kind, upgrades), now
            if move:
                orders = move.orders if money(world) >= move.price + forecast_of(move.model).fuel // 2 else []
            else:
                orders = otherwise(world) if otherwise else []
            if orders and session.tick >= ready_at:
                ready_at = session.tick + pace
                for order in orders:
                    session.execute(order)
            elif any(
                event.name == EventName.LEVEL_EVENT for _ in range(GLANCE) for event in list(session.step())
            ):
                seen = None
        return world.resource(Outcome).won_at

    return play


def _stocking_up(world):
    """A week's gas for every plant, on the last day before the shortage."""
    plants = world.query(FuelUser)
    wanted = [(plant, 7 * plant.burn - stock(world, plant) // TICKS_PER_DAY) for plant in plants]
    orders = [BuyFuel(plant.at, "gas", units) for plant, units in wanted if units > plant.burn]
    return orders if world.resource(Clock).day == 10 and cost_of(world, orders) <= money(world) else []


def _capturing_then_giving(world):
    if measure(world, "max_penalty") > 100:
        return _if_affordable(world, Research(CARBON_CAPTURE))
    return [] if donated(world) else _if_affordable(world, Donate(5000))


def _if_affordable(world, order):
    """The order, if it leaves a day's fuel money."""
    if not isinstance(price := order.check(world), int):
        return []
    return [order] if money(world) >= price + forecast_of(model_of(world)).fuel else []


def _cheapest_light(world, kind, upgrades):
    valley, rules = model_of(world), world.resource(Rules)
    books, top_tier = forecast_of(valley), min(world.resource(Rank).best, rules.max_tier)
    prices = {}
    for move in more_power(PlanMove(valley), valley, books, valley.analysis.plants[kind], top_tier):
        after = forecast_of(move.model).day
        gain = after.income + after.partial_income - books.day.income - books.day.partial_income
        if gain > 0 and (upgrades or not any(isinstance(order, Upgrade) for order in move.orders)):
            prices[move.price / gain] = move
    return prices[min(prices)] if prices else None


def bot_without(part, name, **changes):
    """The bot at its best, but with the lesson's tool taken out of the rules."""

    def play(session, until):
        amend(session.world, [Amendment(part, name, changes)])
        return solve(session).won_at

    return play


# By level: its lesson, applied with no cleverness.
OBVIOUS_PLANS = {
    "first-light": lighting_all("gas"),
    "deep-woods": lighting_all("gas"),
    "silver-fjord": lighting_all("gas"),
    "embargo": lighting_all("coal"),
    "boom-town": lighting_all("gas", max_cities=12),
    "the-high-pass": lighting_all("gas", otherwise=_stocking_up),
    "the-skerries": lighting_all("wind"),
    "four-lakes": lighting_all("hydro"),
    "green-belt": lighting_all("nuclear"),
    "still-sands": lighting_all("solar"),
    "standing-room": lighting_all("wind"),
    "clean-air": lighting_all("gas", otherwise=_capturing_then_giving),
}

# By level: what worked in the one before it.
OLD_HABITS = {
    "deep-woods": bot_without("", "", max_tier=1),
    "silver-fjord": lighting_all("gas", upgrades=False),
    "embargo": bot_without("plant", "coal", buildable=False),
    "boom-town": lighting_all("coal"),
    "the-high-pass": lighting_all("coal"),
    "the-skerries": bot_without("plant", "wind", buildable=False),
    "four-lakes": bot_without("plant", "hydro", buildable=False),
    "green-belt": bot_without("plant", "nuclear", buildable=False),
    "still-sands": bot_without("plant", "solar", buildable=False),
    "standing-room": bot_without("tech", "energy_storage", percent=0),
    "clean-air": bot_without("tech", "carbon_capture", percent=0),
}
