"""Fuel prices: each unit burned today makes every fuel a dollar dearer tomorrow."""

from dataclasses import dataclass

import esper

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.world import World
from mmv_arcade.sim.rules import PlantKind, Rules


@dataclass
class Market:
    demand: int = 0  # units burned yesterday
    burned: int = 0  # 240ths burned today


def fuel_price(world: World, fuel: str) -> int:
    return world.resource(Rules).fuel_prices[fuel] + world.resource(Market).demand


def cheapest_fuel(world: World, kind: PlantKind) -> str:
    """The first listed, on a tie."""
    return min(kind.fuels, key=lambda fuel: fuel_price(world, fuel))


class SetPrices(esper.Processor):
    def process(self, world: World) -> None:
        if world.resource(Clock).tick % TICKS_PER_DAY == 0:
            market = world.resource(Market)
            market.demand, market.burned = market.burned // TICKS_PER_DAY, 0
