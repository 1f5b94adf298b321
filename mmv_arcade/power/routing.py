"""Who gets whose power. Pure: it takes plants and cities, in build order, and gives links.

Amounts are Python integers, since a level's largest numbers would not fit numpy's.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mmv_arcade.core.grid import Tile
from mmv_arcade.core.ways import Ways
from mmv_arcade.power.rules import MILLI


class Source(NamedTuple):
    at: Tile
    output: int
    lossless: bool


class Sink(NamedTuple):
    at: Tile
    need: int


class Link(NamedTuple):
    plant: Tile
    city: Tile
    given: int  # what arrives
    loss: int  # what the plant is charged on top
    pooled: bool = False  # through the grid, not directly


def line_loss(steps: int, lossless: bool) -> int:
    """One power for each tile between the two ends."""
    return 0 if lossless else (steps - 1) * MILLI


def received_by(links: Iterable[Link]) -> Counter[Tile]:
    received: Counter[Tile] = Counter()
    for link in links:
        received[link.city] += link.given
    return received


def route(ways: Ways, sources: Sequence[Source], sinks: Sequence[Sink], direct_steps: int) -> list[Link]:
    routing = _Routing(ways, sources, sinks)
    routing.link_directly(direct_steps)
    routing.share_the_pool()
    return routing.links


class _Routing:
    def __init__(self, ways: Ways, sources: Sequence[Source], sinks: Sequence[Sink]) -> None:
        self.ways, self.sources, self.sinks = ways, sources, sinks
        self.left = [source.output for source in sources]
        self.short = [sink.need for sink in sinks]
        self.source_cells = ways.cells([source.at for source in sources])
        self.sink_cells = ways.cells([sink.at for sink in sinks])
        self.links: list[Link] = []

    def link_directly(self, direct_steps: int) -> None:
        """All plants search outward together, so pairs turn up in the order of their steps."""
        size = self.ways.size
        city_on = np.full(size, -1)
        city_on[self.sink_cells] = np.where([need > 0 for need in self.short], np.arange(len(self.sinks)), -1)
        lossless = np.array([source.lossless for source in self.sources], dtype=bool)
        reach = np.array([self._reach(plant, direct_steps) for plant in range(len(self.sources))])
        cities_short = sum(need > 0 for need in self.short)

        ring = np.arange(len(self.sources)) * size + self.source_cells
        previous, steps = ring[:0], 0
        while cities_short and (ring := ring[reach[ring // size] > steps]).size:
            ring, previous, steps = self.ways.next_ring(ring, previous), ring, steps + 1
            found = city_on[ring % size]
            pairs = zip((ring[found >= 0] // size).tolist(), found[found >= 0].tolist(), strict=True)
            for plant, city in sorted(pairs):
                if self._link(plant, city, line_loss(steps, lossless[plant])):
                    reach[plant] = self._reach(plant, direct_steps)
                    if not self.short[city]:
                        city_on[self.sink_cells[city]] = -1
                        cities_short -= 1

    def share_the_pool(self) -> None:
        spare = [plant for plant, source in enumerate(self.sources) if source.lossless and self.left[plant]]
        needy = [city for city, need in enumerate(self.short) if need]
        if not spare or not needy:
            return
        regions = self.ways.regions
        pools: dict[int, deque[int]] = defaultdict(deque)
        for plant in spare:
            pools[regions[self.source_cells[plant]]].append(plant)
        steps = self.ways.steps_from([self.sources[plant].at for plant in spare])
        queue = sorted((steps[self.sinks[city].at.y, self.sinks[city].at.x], city) for city in needy)

        # The rules only say what each city gets. To have links to show, the oldest plant gives first.
        for _, city in queue:
            pool = pools[regions[self.sink_cells[city]]]
            while pool and self._link(pool[0], city, 0, pooled=True):
                if not self.left[pool[0]]:
                    pool.popleft()

    def _reach(self, plant: int, direct_steps: int) -> int:
        """The most steps over which what a plant has left could still give anything."""
        if self.sources[plant].lossless:
            return direct_steps if self.left[plant] else 0
        return min(-(-self.left[plant] // MILLI), self.ways.size)

    def _link(self, plant: int, city: int, loss: int, pooled: bool = False) -> bool:
        given = min(self.short[city], self.left[plant] - loss)
        if given <= 0:
            return False
        self.left[plant] -= given + loss
        self.short[city] -= given
        self.links.append(Link(self.sources[plant].at, self.sinks[city].at, given, loss, pooled))
        return True
