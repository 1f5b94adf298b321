"""The searches for a trip's way, in the plain Python that numba compiles. tables.py has the layout.

A trip goes to the sink that is nearest in time. It is found by weighted A*, whose estimates are the exact
times from one search backward from all the sinks. Sinks only fill and links only slow down while trips are
booked, so old estimates are never too high, and a trip is at most an eighth slower than the quickest. With no
weight, a search would try all the ways through a grid of streets that are nearly as quick.

In the rush hour of a city many times larger than any level, that still takes too long. So once a rule has
expanded HURRY_FROM nodes in a tick, the weight is higher, and each search raises the estimates of the nodes
that it expanded, as in Adaptive A*.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.jit import ArrayType, Scratch
from mmv_arcade.sim.glassbox.traffic.tables import HOUR, MOST_DELAY, PARTS, Links

Flags = NDArray[Any]

ENTRY_BITS = 22  # a key in the heap is a cost, and then the number of an entry
ENTRIES = 2**ENTRY_BITS - 1
UNREACHABLE = 2**40
NO_KEY = 2**63 - 1
HURRY_FROM = 30_000
WEIGHT, HURRIED_WEIGHT = 9, 24  # in eighths


class Roads(NamedTuple):
    ahead: Scratch  # by link: the next node, or -1
    unit_ahead: Scratch  # by link: the unit that it leads into, or -1
    links: Links
    driveways: Scratch  # by link: how many wait to start on it
    capacity: Scratch  # by node
    free_cost: int  # of a link with no delay


class Demand(NamedTuple):
    """Where one rule's loads can go."""

    takes: Annotated[Flags, ArrayType(np.bool_, 2)]  # for each destination, a mask of its units
    room: Scratch  # by unit
    load: int
    most_cost: int  # of a trip
    going_home: int  # 1 if a sender's own unit is its only sink


class SearchSpace(NamedTuple):
    closed: Scratch  # by node: the number of the last search that expanded it
    came_by: Scratch  # by node: the link, or -1 at an entrance
    entry_link: Scratch
    entry_cost: Scratch
    heap: Scratch
    counts: Scratch  # of searches, and of nodes expanded

    @classmethod
    def of(cls, nodes: int) -> "SearchSpace":
        came_by, links, costs, heap = np.empty((4, 5 * nodes + 4), np.int64)
        return cls(np.zeros(nodes, np.int64), came_by, links, costs, heap, np.zeros(2, np.int64))


def search(
    roads: Roads,
    demand: Demand,
    destination: int,
    estimate: Scratch,
    entrances: Scratch,
    own: int,
    space: SearchSpace,
) -> int:
    """The last link of a quick path to a sink with room, or -1. `space.came_by` leads back from it."""
    closed, came_by, entry_link, entry_cost, heap, counts = space
    counts[0] += 1
    number, entries, waiting, started = counts[0], 0, 0, 0
    held = NO_KEY  # a low key that is kept out of the heap: along a street, it is the next to be taken
    weight = WEIGHT if counts[1] < HURRY_FROM else HURRIED_WEIGHT
    for node in entrances:
        if node >= 0:
            closed[node], came_by[node] = number, -1
    while started < 4 or held != NO_KEY or waiting:
        if started < 4:
            node, cost, started = entrances[started], 0, started + 1
            if node < 0 or estimate[node] > demand.most_cost:
                continue
        else:
            if waiting and heap[0] < held:
                key, waiting = _pop(heap, waiting), waiting - 1
            else:
                key, held = held, NO_KEY
            entry = ENTRIES - (key & ENTRIES)  # of equals, the latest is the furthest along
            last: int = entry_link[entry]
            node, cost = roads.ahead[last], entry_cost[entry]
            if node < 0:
                # A sender is never its own sink, so what such a one finds does not hold for others.
                if weight > WEIGHT and not (demand.going_home or _may_enter(demand, destination, own, -1)):
                    _raise_estimates(roads, estimate, space, entries, cost)
                return last
            if closed[node] == number:
                continue
            closed[node], came_by[node] = number, last
        counts[1] += 1
        for link in range(4 * node, 4 * node + 4):
            onto, unit = roads.ahead[link], roads.unit_ahead[link]
            if onto >= 0:
                if closed[onto] == number:
                    continue
            elif unit < 0 or not _may_enter(demand, destination, unit, own):
                continue
            reached = cost + roads.free_cost + roads.links[link].delay
            if came_by[node] < 0:
                reached += min(roads.driveways[link] * HOUR * PARTS // roads.capacity[node], MOST_DELAY)
            rest = estimate[onto] if onto >= 0 else 0
            if reached + rest <= demand.most_cost:
                whole = min(reached + (weight * rest >> 3), UNREACHABLE)
                entry_link[entries], entry_cost[entries] = link, reached
                key, entries = whole << ENTRY_BITS | ENTRIES - entries, entries + 1
                if held != NO_KEY:
                    _push(heap, waiting, max(key, held))
                    waiting += 1
                held = min(key, held)
    return -1


def _raise_estimates(roads: Roads, estimate: Scratch, space: SearchSpace, entries: int, total: int) -> None:
    """No sink is nearer to a node that the last search expanded than the rest of the trip that it found."""
    for entry in range(entries):
        link = space.entry_link[entry]
        node = roads.ahead[link]
        if node >= 0 and space.closed[node] == space.counts[0] and space.came_by[node] == link:
            estimate[node] = max(estimate[node], total - space.entry_cost[entry])


def search_back(roads: Roads, demand: Demand, destination: int, times: Scratch, heap: Scratch) -> None:
    """Fill `times` with each node's time to the nearest sink that has room, by Dijkstra's algorithm."""
    waiting = 0
    for node in range(len(times)):
        times[node] = UNREACHABLE
        for link in range(4 * node, 4 * node + 4):
            if roads.unit_ahead[link] >= 0 and _may_enter(demand, destination, roads.unit_ahead[link], -1):
                times[node] = min(times[node], roads.free_cost + roads.links[link].delay)
        if times[node] < UNREACHABLE:
            _push(heap, waiting, times[node] << ENTRY_BITS | node)
            waiting += 1
    while waiting:
        key, waiting = _pop(heap, waiting), waiting - 1
        node, cost = key & ENTRIES, key >> ENTRY_BITS
        for first_way in range(4 if cost == times[node] else 0):
            # A street is followed to its next crossing, since only crossings need the heap.
            before, way, through = roads.ahead[4 * node + first_way], first_way, cost
            while before >= 0:
                through += roads.free_cost + roads.links[4 * before + 3 - way].delay
                if through >= times[before] or through > demand.most_cost:
                    break
                times[before], way = through, _only_way_on(roads, before, way)
                if way < 0:
                    _push(heap, waiting, through << ENTRY_BITS | before)
                    waiting += 1
                    break
                before = roads.ahead[4 * before + way]


def _only_way_on(roads: Roads, node: int, came: int) -> int:
    """The way out of a node, for one who came in this direction; or -1 if there is none or a choice."""
    count = found = 0
    for way in range(4):
        if way != 3 - came and roads.ahead[4 * node + way] >= 0:
            count, found = count + 1, way
    return found if count == 1 else -1


def _may_enter(demand: Demand, destination: int, unit: int, own: int) -> bool:
    if demand.room[unit] < demand.load:
        return False
    return unit == own if demand.going_home else unit != own and bool(demand.takes[destination, unit])


def _push(heap: Scratch, size: int, key: int) -> None:
    place = size
    while place and heap[(place - 1) >> 1] > key:
        heap[place], place = heap[(place - 1) >> 1], (place - 1) >> 1
    heap[place] = key


def _pop(heap: Scratch, size: int) -> int:
    least: int = heap[0]
    key, place, child = heap[size - 1], 0, 1
    while child < size - 1:
        child += heap[child + 1] < heap[child]
        if heap[child] >= key:
            break
        heap[place], place, child = heap[child], child, 2 * child + 1
    heap[place] = key
    return least
