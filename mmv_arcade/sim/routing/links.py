"""Power routing: a pure function from plants and cities, in build order, to links.

Amounts are Python integers, since a level's largest numbers would not fit numpy's.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.grid_graph import GridGraph
from mmv_arcade.engine.parallel_bfs import NEAR, FarSearches, NearSearches, Searches
from mmv_arcade.engine.tiles import Ints, Mask, Tile
from mmv_arcade.sim.rules import MILLI


class PowerSource(NamedTuple):
    at: Tile
    output: int
    lossless: bool


class PowerSink(NamedTuple):
    at: Tile
    need: int


class Link(NamedTuple):
    plant: Tile
    city: Tile
    given: int  # what arrives
    loss: int  # what the plant is charged on top
    pooled: bool = False  # through the grid, not directly


def line_loss(steps: int, lossless: bool) -> int:
    """The power lost on a line: one for each tile between its ends."""
    return 0 if lossless else (steps - 1) * MILLI


def received_by(links: Iterable[Link]) -> Counter[Tile]:
    received: Counter[Tile] = Counter()
    for link in links:
        received[link.city] += link.given
    return received


def route(
    graph: GridGraph, sources: Sequence[PowerSource], sinks: Sequence[PowerSink], direct_steps: int
) -> list[Link]:
    routing = _Routing(graph, sources, sinks)
    routing.link_directly(direct_steps)
    routing.share_the_pool()
    return routing.links


class _Routing:
    def __init__(self, graph: GridGraph, sources: Sequence[PowerSource], sinks: Sequence[PowerSink]) -> None:
        self.graph, self.sources, self.sinks = graph, sources, sinks
        self.left = [source.output for source in sources]
        self.short = [sink.need for sink in sinks]
        self.source_cells = graph.cells([source.at for source in sources])
        self.sink_cells = graph.cells([sink.at for sink in sinks])
        self.links: list[Link] = []

    def link_directly(self, direct_steps: int) -> None:
        """Make the direct links. All plants search outward together, so pairs are found nearest first."""
        city_on = np.full(self.graph.size, -1)
        city_on[self.sink_cells] = np.arange(len(self.sinks))
        unmet = np.array([need > 0 for need in self.short], dtype=bool)
        reach = np.array(
            [self._reach(plant, direct_steps) for plant in range(len(self.sources))], dtype=np.int64
        )
        searches, steps = self._searches(reach, unmet), 0
        while searches and unmet.any():
            finds = {search: found for search in searches if (found := search.step(reach > steps))}
            searches, steps = list(finds), steps + 1
            plants, cells = np.concatenate([np.zeros((2, 0), dtype=np.int64), *finds.values()], axis=1)
            cities = city_on[cells]
            useful = unmet[cities] & (reach[plants] >= steps)
            plants, cities = np.divmod(
                np.sort(plants[useful] * len(self.sinks) + cities[useful]), len(self.sinks)
            )

            for plant, city in zip(plants.tolist(), cities.tolist(), strict=True):
                if self._link(plant, city, line_loss(steps, self.sources[plant].lossless)):
                    reach[plant], unmet[city] = self._reach(plant, direct_steps), self.short[city] > 0

    def share_the_pool(self) -> None:
        spare = [plant for plant, source in enumerate(self.sources) if source.lossless and self.left[plant]]
        short_cities = np.flatnonzero([need > 0 for need in self.short])
        if not spare or not short_cities.size:
            return
        pools: dict[int, deque[int]] = defaultdict(deque)
        for plant, region in zip(spare, self.graph.regions[self.source_cells[spare]].tolist(), strict=True):
            pools[region].append(plant)
        short_cities = short_cities[np.isin(self.graph.regions[self.sink_cells[short_cities]], list(pools))]
        steps = self.graph.steps_between(self.source_cells[spare], self.sink_cells[short_cities])
        queue = short_cities[np.argsort(steps, kind="stable")]

        # The rules only say what each city gets. To have links to show, the oldest plant gives first.
        for city, region in zip(
            queue.tolist(), self.graph.regions[self.sink_cells[queue]].tolist(), strict=True
        ):
            pool = pools[region]
            while pool and self.short[city]:
                self._link(pool[0], city, 0, pooled=True)
                if not self.left[pool[0]]:
                    pool.popleft()

    def _searches(self, reach: Ints, unmet: Mask) -> list[Searches]:
        marked = np.zeros(self.graph.size, dtype=bool)
        marked[self.sink_cells] = unmet
        groups = ((NearSearches, np.flatnonzero(reach <= NEAR)), (FarSearches, np.flatnonzero(reach > NEAR)))
        return [
            kind(self.graph, plants, self.source_cells[plants], marked)
            for kind, plants in groups
            if plants.size
        ]

    def _reach(self, plant: int, direct_steps: int) -> int:
        """The most steps over which a plant's remaining output could still deliver anything."""
        if self.sources[plant].lossless:
            return direct_steps if self.left[plant] else 0
        return min(-(-self.left[plant] // MILLI), self.graph.size)

    def _link(self, plant: int, city: int, loss: int, pooled: bool = False) -> bool:
        given = min(self.short[city], self.left[plant] - loss)
        if given <= 0:
            return False
        self.left[plant] -= given + loss
        self.short[city] -= given
        self.links.append(Link(self.sources[plant].at, self.sinks[city].at, given, loss, pooled))
        return True
