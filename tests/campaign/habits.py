"""Players set in their ways. Each takes a session and a last tick, and returns the winning tick or None."""

from mmv_arcade.bots.power import solve
from mmv_arcade.bots.power.forecast import forecast_of
from mmv_arcade.bots.power.model import model_of
from mmv_arcade.bots.power.move import PlanMove
from mmv_arcade.bots.power.power_moves import more_power
from mmv_arcade.sim.buildings.construction import amend
from mmv_arcade.sim.buildings.orders import Upgrade
from mmv_arcade.sim.economy.bulk_orders import auto_buy_all
from mmv_arcade.sim.events import EventName
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.rules import Amendment, Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.treasury import money

GLANCE = 24  # ticks between one look at the game and the next


def idle(session, until):
    outcome = session.world.resource(Outcome)
    while outcome.won_at is None and session.tick < until:
        session.step()
    return outcome.won_at


def lighting_all(kind, upgrades=True):
    """Buys the cheapest light that this kind can give, as money allows, and leaves fuel to auto-buy."""

    def play(session, until):
        world, move, seen = session.world, None, None
        while world.resource(Outcome).won_at is None and session.tick < until:
            for order in auto_buy_all(world, on=True):
                session.execute(order)
            if seen != (now := (len(session.orders), world.resource(Rank).best)):
                move, seen = _cheapest_light(world, kind, upgrades), now
            if move and money(world) >= move.price + forecast_of(move.model).fuel // 2:
                for order in move.orders:
                    session.execute(order)
            elif any(
                event.name == EventName.LEVEL_EVENT for _ in range(GLANCE) for event in list(session.step())
            ):
                seen = None
        return world.resource(Outcome).won_at

    return play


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
