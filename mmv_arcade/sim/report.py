"""The power game's report."""

from typing import Any

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import cities, plants
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.economy.market import Market, fuel_price
from mmv_arcade.sim.economy.research import Technology
from mmv_arcade.sim.rank import Rank, rank_for
from mmv_arcade.sim.routing.settlement import Accounts
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.town import feature
from mmv_arcade.sim.treasury import donated, money


def power_report(world: World) -> dict[str, Any]:
    supply, standing, outcome = world.resource(Supply), world.resource(Rank), world.resource(Outcome)
    return {
        "tick": world.resource(Clock).tick,
        "money": money(world),
        "income": world.resource(Accounts).income,
        "penalty": world.resource(Accounts).penalty,
        "level": standing.level,
        "best_level": standing.best,
        "progress": round(rank_for(supply.cities_powered).progress, 4),
        "cities_powered": supply.cities_powered,
        "powered_tiers": supply.powered_tiers,
        "output": supply.output / MILLI,
        "fuel_demand": world.resource(Market).demand,
        "prices": {fuel: fuel_price(world, fuel) for fuel in world.resource(Rules).fuel_prices},
        "tech": dict(world.resource(Technology).steps),
        "donated": donated(world),
        "won_at": outcome.won_at,
        "lost": outcome.lost,
        "cities": [
            {
                "at": list(city.at),
                "tier": city.tier,
                "received": city.consumer.received / MILLI,
                "powered": city.consumer.powered,
            }
            for city in cities(world)
        ],
        "plants": [
            {
                "at": list(plant.at),
                "kind": plant.kind.id,
                "tier": plant.tier,
                "active": plant.generator.active,
                "fuel": {f: round(stock(world, plant, f) / TICKS_PER_DAY, 4) for f in plant.kind.fuels},
            }
            for plant in plants(world)
        ],
        **(feature.report(world) if world.resource(Rules).script else {}),
    }
