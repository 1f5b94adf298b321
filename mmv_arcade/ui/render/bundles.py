"""Bundles the cables of a crowded map, so that they do not hide it."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mmv_arcade.engine.grid_graph import GridGraph
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.routing.links import Link

FEW_CABLES = 48  # a map with no more cables than this is not bundled
DISTRICT = 5  # tiles along a side
CROWDED = 5  # cables that end in one district

DistrictKey = tuple[int, int, int]  # its column and row, and the region: power cannot cross between regions


class CableBundles(NamedTuple):
    single: list[Link]  # those that keep a cable of their own
    trunks: list[Link]  # between the hubs of districts


def bundle(links: Sequence[Link], graph: GridGraph) -> CableBundles:
    """Replace the cables into crowded districts by the shortest trunks that join the same districts.

    Each such district also keeps its strongest inner cable, so that a self-sufficient one still shows a
    cable.
    """
    tiles = list(dict.fromkeys(tile for link in links for tile in (link.plant, link.city)))
    districts = {
        tile: (tile.x // DISTRICT, tile.y // DISTRICT, region)
        for tile, region in zip(tiles, graph.regions[graph.cells(tiles)].tolist(), strict=True)
    }
    arriving = Counter(districts[link.city] for link in links)
    single, inner, flows = [], dict[DistrictKey, Link](), Counter[tuple[DistrictKey, DistrictKey]]()
    members = defaultdict[DistrictKey, list[Tile]](list)
    for link in links:
        start, end = districts[link.plant], districts[link.city]
        if arriving[end] < CROWDED:
            single.append(link)
        elif start == end:
            inner[end] = max(inner.get(end, link), link, key=lambda one: one.given)
        else:
            flows[start, end] += link.given
            members[start].append(link.plant)
            members[end].append(link.city)
    hubs = {district: min(own, key=_from_middle) for district, own in members.items()}
    trunks = [Link(hubs[start], hubs[end], given, 0) for (start, end), given in flows.items()]
    return CableBundles([*single, *inner.values()], _spanning_forest(trunks))


def _from_middle(tile: Tile) -> float:
    return math.dist((tile.x % DISTRICT, tile.y % DISTRICT), (DISTRICT // 2, DISTRICT // 2))


def _spanning_forest(trunks: list[Link]) -> list[Link]:
    """The minimum spanning forest, by Kruskal's algorithm. Ties go to the trunk with more power."""
    parents: dict[Tile, Tile] = {}

    def root(hub: Tile) -> Tile:
        while (parent := parents.get(hub, hub)) != hub:
            parents[hub] = parents.get(parent, parent)
            hub = parent
        return hub

    kept = []
    for trunk in sorted(trunks, key=lambda trunk: (math.dist(trunk.plant, trunk.city), -trunk.given)):
        if (start := root(trunk.plant)) != (end := root(trunk.city)):
            parents[start] = end
            kept.append(trunk)
    return kept
