"""The loops that book trips, in the plain Python that numba compiles. tables.py has the layout.

A trip goes to the sink that is nearest in time. It is found by A*, whose estimates are the exact times from
one search backward from all the sinks. Sinks only fill and links only slow down while trips are booked, so
old estimates are never too high. They are renewed when they have wasted as much work as renewing takes.

numba's cache notices changes to this file only, so the kernels take nothing from other modules.
"""

from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]

MOST_COST = 2**19  # of a link's free time, and of its delay
ENTRY_BITS = 22  # a heap's key is a cost, and then the number of an entry
ENTRIES = 2**ENTRY_BITS - 1
UNREACHABLE = 2**40
SMALLEST_CONVOY = 8  # agents that share one search; else it is half an hour's capacity
CROWDING = 16  # a booked agent adds the time that it takes to pass a link, over this, to the link's delay


class Roads(NamedTuple):
    ahead: Array  # by link: the next node, or -1
    unit_ahead: Array  # by link: the unit that it leads into, or -1
    links: Array
    driveways: Array  # by link: how many wait to start on it
    capacity: Array  # by node


class Senders(NamedTuple):
    entrances: Array  # four nodes for each, or -1
    unit: Array  # that sent the load, or -1
    wanted: Array  # how many agents


class Terms(NamedTuple):
    load: int
    free_cost: int  # of a link with no delay
    hour_cost: int
    most_cost: int  # of a trip
    least: int  # agents from a sender, or else none
    total: int  # agents from all
    last_start: int  # no sender starts after this many
    own_gain: int  # what each agent adds to its sender's own bin of the load
    going_home: int  # 1 if each sender's unit is its only sink
    most_steps: int
    most_work: int  # nodes to expand


class _Scratch(NamedTuple):
    closed: Array  # by node: the number of the last search that expanded it
    came_by: Array  # by node: the link, or -1 at an entrance
    entry_link: Array
    entry_cost: Array
    counts: Array  # of searches, and of nodes expanded


def book(
    roads: Roads, takes: Array, room: Array, senders: Senders, terms: Terms, granted: Array
) -> tuple[Array, Array, int]:
    """Book trips for each sender in turn, using up `room`. `takes` has a row of units for each destination.

    Fills `granted` with each sender's number of agents, or leaves it if there are too few. Returns the trips,
    as rows of sender, sink, agents, first link and length; their steps; and how many nodes were expanded.
    """
    nodes = len(roads.capacity)
    entries = np.empty(4 * nodes + 4, np.int64)
    scratch = _Scratch(
        np.zeros(nodes, np.int64), entries[:nodes].copy(), entries, entries.copy(), np.zeros(2, np.int64)
    )
    estimates, wasted = np.zeros((len(takes), nodes), np.int64), np.zeros(len(takes), np.int64)
    trips, path, heap = _empty_list(), _empty_list(), _empty_list()
    made, steps_left = 0, terms.most_steps
    for sender in range(len(granted)):
        if made > terms.last_start or terms.total - made < terms.least or scratch.counts[1] > terms.most_work:
            break
        own, most = senders.unit[sender], min(senders.wanted[sender], terms.total - made)
        if terms.own_gain > 0:
            most = min(most, max(room[own], 0) // terms.own_gain)
        first_trip, first_step, count, steps = len(trips), len(path), 0, 0
        for destination in range(len(takes)):
            while count < most and scratch.counts[1] <= terms.most_work:
                if wasted[destination] > nodes and not terms.going_home:
                    _search_back(roads, takes[destination], room, terms, estimates[destination], heap)
                    scratch.counts[1], wasted[destination] = scratch.counts[1] + nodes, 0
                before, start = scratch.counts[1], len(path)
                link = _search(
                    roads, takes[destination], room, terms, estimates[destination],
                    senders.entrances[sender], own, scratch, heap,
                )  # fmt: skip
                sink = roads.unit_ahead[link] if link >= 0 else -1
                while link >= 0:  # so each path is backward, until the end
                    path.append(link)
                    link = scratch.came_by[link // 4]
                length = len(path) - start
                wasted[destination] += scratch.counts[1] - before - length
                if not length:
                    break
                convoy = max(roads.capacity[path[-1] // 4] // 2, SMALLEST_CONVOY)
                agents = min(most - count, room[sink] // terms.load, convoy)
                for value in (sender, sink, agents, path[-1], length):
                    trips.append(value)
                _claim(roads, room, terms, path, start, length, sink, agents)
                count, steps = count + agents, steps + agents * length
        if count >= terms.least and steps <= steps_left:
            granted[sender], made, steps_left = count, made + count, steps_left - steps
            if terms.own_gain:
                opens = room[own] < terms.load <= room[own] - count * terms.own_gain
                room[own] -= count * terms.own_gain
                if opens:
                    estimates[:] = 0
        elif count:
            for trip in range(first_trip, len(trips), 5):
                length = trips[trip + 4]
                _claim(roads, room, terms, path, first_step, length, trips[trip + 1], -trips[trip + 2])
                first_step += length
            for _ in range(first_trip, len(trips), 5):
                for _ in range(trips[-1]):
                    path.pop()
                for _ in range(5):
                    trips.pop()
            estimates[:] = 0  # the sinks are open again

    directions, start = np.empty(len(path), np.uint8), 0
    for trip in range(4, len(trips), 5):
        for step in range(trips[trip]):
            directions[start + step] = path[start + trips[trip] - 1 - step] % 4
        start += trips[trip]
    return np.array(trips), directions, scratch.counts[1]


@register_jitable
def _empty_list() -> list[Any]:
    """One that numba knows to be of integers."""
    return [np.int64(0) for _ in range(0)]


@register_jitable
def _claim(
    roads: Roads, room: Array, terms: Terms, path: list[Any], start: int, length: int, sink: int, agents: int
) -> None:
    """Take a trip's room in its sink, and count it in its links' delay. Agents below 0 undo that."""
    room[sink] -= agents * terms.load
    roads.driveways[path[start + length - 1]] += agents
    for step in range(start, start + length):
        link = path[step]
        added = agents * (terms.hour_cost // (CROWDING * roads.capacity[link // 4]))
        roads.links[link]["delay"] = min(max(roads.links[link]["delay"] + added, 0), MOST_COST)


@register_jitable
def _search(
    roads: Roads,
    takes: Array,
    room: Array,
    terms: Terms,
    estimate: Array,
    entrances: Array,
    own: int,
    scratch: _Scratch,
    heap: list[Any],
) -> int:
    """The last link of the quickest path to a sink with room, or -1. `scratch.came_by` leads back from it."""
    closed, came_by, entry_link, entry_cost, counts = scratch
    counts[0] += 1
    number, entries, started = counts[0], 0, 0
    heap.clear()
    for node in entrances:
        if node >= 0:
            closed[node], came_by[node] = number, -1
    while started < 4 or heap:
        if started < 4:
            node, cost, started = entrances[started], 0, started + 1
            if node < 0 or estimate[node] > terms.most_cost:
                continue
        else:
            entry = ENTRIES - (heappop(heap) & ENTRIES)  # of equals, the newest is the furthest along
            node, cost = roads.ahead[entry_link[entry]], entry_cost[entry]
            if node < 0:
                return entry_link[entry]  # type: ignore[no-any-return]
            if closed[node] == number:
                continue
            closed[node], came_by[node] = number, entry_link[entry]
        counts[1] += 1
        for link in range(4 * node, 4 * node + 4):
            onto, unit = roads.ahead[link], roads.unit_ahead[link]
            if onto >= 0:
                if closed[onto] == number:
                    continue
            elif (
                unit < 0
                or room[unit] < terms.load
                or ((unit != own) if terms.going_home else (unit == own or not takes[unit]))
            ):
                continue
            reached = cost + terms.free_cost + roads.links[link]["delay"]
            if came_by[node] < 0:
                reached += min(roads.driveways[link] * terms.hour_cost // roads.capacity[node], MOST_COST)
            whole = reached + (estimate[onto] if onto >= 0 else 0)
            if whole <= terms.most_cost:
                entry_link[entries], entry_cost[entries] = link, reached
                heappush(heap, whole << ENTRY_BITS | ENTRIES - entries)
                entries += 1
    return -1


@register_jitable
def _search_back(
    roads: Roads, takes: Array, room: Array, terms: Terms, times: Array, heap: list[Any]
) -> None:
    """Fill `times` with each node's time to the nearest sink that has room, by Dijkstra's algorithm."""
    times[:] = UNREACHABLE
    heap.clear()
    for link in range(len(roads.ahead)):
        unit = roads.unit_ahead[link]
        if unit >= 0 and takes[unit] and room[unit] >= terms.load:
            cost = terms.free_cost + roads.links[link]["delay"]
            if cost < times[link // 4]:
                times[link // 4] = cost
                heap.append(cost << ENTRY_BITS | link // 4)
    heapify(heap)
    while heap:
        key = heappop(heap)
        node, cost = key & ENTRIES, key >> ENTRY_BITS
        if cost == times[node]:
            for way in range(4):
                before = roads.ahead[4 * node + way]
                if before >= 0:
                    through = cost + terms.free_cost + roads.links[4 * before + 3 - way]["delay"]
                    if through < times[before] and through <= terms.most_cost:
                        times[before] = through
                        heappush(heap, through << ENTRY_BITS | before)
