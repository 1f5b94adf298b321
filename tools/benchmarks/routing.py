"""Benchmark: routing, against scipy's graph search, at ten times the size, and in its worst case."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from mmv_arcade.engine.grid_graph import GridGraph
from mmv_arcade.engine.tiles import Mask, Tile
from mmv_arcade.sim.routing.links import PowerSink, PowerSource, route
from tools.benchmarks.maps import scattered
from tools.benchmarks.timing import Row, Work, time_interleaved

SIDE, PLANTS, SAMPLE = 256, 2000, 40
DIRECT_STEPS = 15


def routing(passable: Mask, plants: list[Tile], cities: list[Tile], all_lossless: bool = False) -> Work:
    """A routing job with classic outputs and needs at every tier. The graph is built once, as in play."""
    sources = []
    for index, tile in enumerate(plants):
        lossless, large = all_lossless or index % 3 == 0, index % 6 == 1
        sources.append(
            PowerSource(tile, (index // 6 % 3 + 1) * (5000 if large and not lossless else 1000), lossless)
        )
    sinks = [PowerSink(tile, (index % 3 + 1) * 1000) for index, tile in enumerate(cities)]
    work = partial(route, GridGraph(passable), sources, sinks, DIRECT_STEPS)
    work()
    return work


def scipy_distances(passable: Mask, plants: list[Tile]) -> Work:
    """A scipy job that finds only the distances, and does not share out power."""
    index = np.arange(passable.size).reshape(passable.shape)
    across, down = passable[:, :-1] & passable[:, 1:], passable[:-1] & passable[1:]
    one = np.concatenate([index[:, :-1][across], index[:-1][down]])
    other = np.concatenate([index[:, 1:][across], index[1:][down]])
    graph = csr_array((np.ones(2 * len(one)), (np.r_[one, other], np.r_[other, one])), (passable.size,) * 2)
    return partial(dijkstra, graph, unweighted=True, indices=[index[y, x] for x, y in plants])


def rows() -> Iterator[Row]:
    passable, tiles = scattered(SIDE, 2 * PLANTS)
    wide, many = scattered(round(SIDE * 10**0.5), 20 * PLANTS)
    by_corner = sorted((Tile(x, y) for y, x in np.argwhere(passable).tolist()), key=sum)
    ours, sample, larger, corners = time_interleaved(
        routing(passable, tiles[:PLANTS], tiles[PLANTS:]),
        scipy_distances(passable, tiles[:SAMPLE]),
        routing(wide, many[: 10 * PLANTS], many[10 * PLANTS :]),
        routing(passable, by_corner[:PLANTS], by_corner[-PLANTS:], all_lossless=True),
        turns=11,
    )
    theirs = sample * PLANTS / SAMPLE
    figures = f"{ours:.1f} ms; scipy {theirs:,.0f} ms, scaled up from {SAMPLE} of the plants"
    yield Row("Routing, 256x256, 2,000 plants and 2,000 cities", figures, theirs / ours, 300)
    yield Row(
        "Routing, ten times the tiles and buildings", f"{larger:.0f} ms", larger / ours, 15, at_most=True
    )
    yield Row("Routing, from corner to corner", f"{corners:.1f} ms", corners / ours, 1, at_most=True)
