"""The classic power model as a feature: its systems, its part of the hash, and its report."""

from typing import Any

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.pausing import pausing
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Dam, given_name
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.routing.burning import BurnFuel
from mmv_arcade.sim.routing.components import Consumer, Customer, Generator, Polluter, cities, plants
from mmv_arcade.sim.routing.settlement import Accounts, SettleAccounts
from mmv_arcade.sim.routing.supply import RoutePower, Supply
from mmv_arcade.sim.rules import MILLI


def _has_blackout(world: World) -> bool:
    """Whether a lit city went dark in this tick, or any city is dark in the first.

    Without the second case, a level's plants could be stopped before the first tick unnoticed.
    """
    supply, tick = world.resource(Supply), world.resource(Clock).tick
    return supply.blackout_at == tick or (tick == 1 and supply.cities_powered < len(cities(world)))


def _hash_state(world: World) -> dict[str, Any]:
    """The hashed state. Recordings depend on this exact shape."""
    parts, dams = world.resource(BinTable).parts, world.components(Dam)
    return {
        "cities": [[c.at, c.tier, c.consumer.received, c.consumer.powered] for c in pausing(cities(world))],
        "plants": [
            (
                plant.at,
                plant.built.kind.id,
                plant.built.tier,
                (plant.switch.on, plant.burner.auto_buy, plant.switch.active),
                {fuel: parts(plant.stocks.named[fuel]) for fuel in plant.burner.fuels},
                dam.body if (dam := dams.get(plant.entity)) else None,
            )
            for plant in pausing(plants(world))
        ],
    }


def _report(world: World) -> dict[str, Any]:
    supply, accounts = world.resource(Supply), world.resource(Accounts)
    return {
        "income": accounts.income,
        "penalty": accounts.penalty,
        "cities_powered": supply.cities_powered,
        "powered_tiers": supply.powered_tiers,
        "output": supply.output / MILLI,
        "cities": [
            {
                "at": list(city.at),
                "tier": city.tier,
                "received": city.consumer.received / MILLI,
                "powered": city.consumer.powered,
                **given_name(city),
            }
            for city in cities(world)
        ],
        "plants": [
            {
                "at": list(plant.at),
                "kind": plant.kind.id,
                "tier": plant.tier,
                "active": plant.switch.active,
                "fuel": {f: round(stock(world, plant, f) / TICKS_PER_DAY, 4) for f in plant.burner.fuels},
            }
            for plant in plants(world)
        ],
    }


ROUTING = Feature(
    create=lambda world, _: world.set_resources(Supply(), Accounts()),
    systems=(BurnFuel(), RoutePower(), SettleAccounts()),
    measures={
        "cities": lambda world: len(cities(world)),
        "plants": lambda world: len(plants(world)),
        "cities_powered": lambda world: world.resource(Supply).cities_powered,
        "income": lambda world: world.resource(Accounts).income,
        "max_penalty": lambda world: world.resource(Accounts).penalty,
        "blackout": _has_blackout,
        "output": lambda world: world.resource(Supply).output,
        "delivered": lambda world: world.resource(Supply).delivered,
        "need": lambda world: world.resource(Supply).need,
    },
    resources={"supply": Supply, "accounts": Accounts},
    components={"generator": Generator, "polluter": Polluter, "consumer": Consumer, "customer": Customer},
    hash_state=_hash_state,
    report=_report,
)
