"""Fuel prices: each unit burned today adds a dollar to every fuel's price tomorrow."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import esper

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.fields import Amount, Parts, Total
from mmv_arcade.engine.world import World
from mmv_arcade.sim.rules import Rules


@dataclass
class Market:
    demand: Parts = 0  # units burned yesterday
    burned: Total = 0  # 240ths burned today
    shocks: dict[str, Amount] = field(
        default_factory=dict
    )  # percent on top of a fuel's price, on the live grid


def fuel_price(world: World, fuel: str) -> int:
    market = world.resource(Market)
    return world.resource(Rules).fuel_prices[fuel] * (100 + market.shocks.get(fuel, 0)) // 100 + market.demand


def cheapest_fuel(world: World, fuels: Sequence[str]) -> str:
    """The cheapest of these fuels; on a tie, the first listed."""
    return min(fuels, key=lambda fuel: fuel_price(world, fuel))


class SetPrices(esper.Processor):
    def process(self, world: World) -> None:
        if world.resource(Clock).tick % TICKS_PER_DAY == 0:
            market = world.resource(Market)
            market.demand, market.burned = market.burned // TICKS_PER_DAY, 0


def _report(world: World) -> dict[str, Any]:
    prices = {fuel: fuel_price(world, fuel) for fuel in world.resource(Rules).fuel_prices}
    return {"fuel_demand": world.resource(Market).demand, "prices": prices}


MARKET = Feature(
    create=lambda world, _: world.set_resources(Market()),
    systems=(SetPrices(),),
    resources={"market": Market},
    hash_state=lambda world: {"market": [world.resource(Market).demand, world.resource(Market).burned]},
    report=_report,
)
