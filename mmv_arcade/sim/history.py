"""The figures of a game over time, for its graphs."""

from collections.abc import Sequence
from typing import NamedTuple

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.feature import measure
from mmv_arcade.engine.world import World
from mmv_arcade.sim.economy.market import Market
from mmv_arcade.sim.treasury import money

MAX_SAMPLES = 160
MEASURES = ("output", "delivered", "need", "max_penalty")


class Sample(NamedTuple):
    """A game's figures at one tick."""

    tick: int
    money: int
    output: int
    delivered: int
    need: int
    fuel_demand: int
    penalty: int


class History:
    """Samples for the graphs. A long game is sampled less often, so that all of it fits."""

    def __init__(self, samples: Sequence[Sample] = ()) -> None:
        self.samples = list(samples[-MAX_SAMPLES:])
        self._every = max(10, samples[-1].tick - samples[-2].tick) if len(samples) > 1 else 10

    def sample(self, world: World) -> None:
        """Take a sample if one is due. Call it after each tick."""
        tick = world.resource(Clock).tick
        if self.samples and tick - self.samples[-1].tick < self._every:
            return
        output, delivered, need, penalty = (measure(world, name) for name in MEASURES)
        fuel_demand = world.resource(Market).demand
        self.samples.append(Sample(tick, money(world), output, delivered, need, fuel_demand, penalty))
        if len(self.samples) > MAX_SAMPLES:
            self.samples, self._every = self.samples[::2], self._every * 2

    def truncate_after(self, tick: int) -> None:
        self.samples = [sample for sample in self.samples if sample.tick <= tick]
