"""The loop that books trips, in the plain Python that numba compiles."""

from typing import Annotated, NamedTuple

import numpy as np

from mmv_arcade.engine.jit import ArrayType, Kernel, Record, Records, Scratch, record_type
from mmv_arcade.sim.glassbox.traffic.search import Demand, Roads, SearchSpace, search, search_back
from mmv_arcade.sim.glassbox.traffic.tables import HOUR, MOST_DELAY, PARTS, Table

SMALLEST_CONVOY = 8  # agents that share one search; else it is half an hour's capacity
CROWDING = 16  # a booked agent adds the time that it takes to pass a link, over this, to the link's delay

TRIP = record_type("sender", "sink", "agents", "start", "length")  # of its path, in the array of links
# The next sender, and what has been used of the trips, of the links, and of the limits.
PROGRESS = record_type("sender", "trips", "links", "agents", "steps")


class Senders(NamedTuple):
    entrances: Table  # four nodes for each, or -1
    unit: Scratch  # that sent the load, or -1
    wanted: Scratch  # how many agents
    granted: Scratch  # set for each that gets as many as it needs


class BookingLimits(NamedTuple):
    least: int  # agents from a sender, or else none
    total: int  # agents from all
    last_start: int  # no sender starts after this many
    own_gain: int  # what each agent adds to its sender's own bin of the load
    most_steps: int
    most_work: int  # nodes to expand


class Bookings(NamedTuple):
    trips: Annotated[Records, ArrayType(TRIP)]
    links: Annotated[Records, ArrayType(np.int32)]
    progress: Annotated[Records, ArrayType(PROGRESS)]  # one row
    estimates: Table  # by destination and node
    wasted: Scratch  # by destination: nodes that were expanded off the path since its estimates were made


@Kernel
def book(
    roads: Roads,
    demand: Demand,
    senders: Senders,
    limits: BookingLimits,
    space: SearchSpace,
    bookings: Bookings,
) -> bool:
    """Book trips for each sender in turn. Returns false if `bookings` is full: enlarge it, and call again."""
    done, room = bookings.progress[0], demand.room
    while done.sender < len(senders.unit) and space.counts[1] <= limits.most_work:
        if done.agents > limits.last_start or limits.total - done.agents < limits.least:
            break
        own, first_trip = senders.unit[done.sender], done.trips
        most = min(senders.wanted[done.sender], limits.total - done.agents)
        if limits.own_gain > 0:
            most = min(most, max(room[own], 0) // limits.own_gain)
        count, steps = _book_sender(roads, demand, senders, limits, space, bookings, most)
        if count >= limits.least and steps <= limits.most_steps - done.steps:
            senders.granted[done.sender], done.agents, done.steps = (
                count,
                done.agents + count,
                done.steps + steps,
            )
            if limits.own_gain:
                if room[own] < demand.load <= room[own] - count * limits.own_gain:
                    _forget_estimates(bookings)
                room[own] -= count * limits.own_gain
        elif done.trips > first_trip:
            for trip in range(first_trip, done.trips):
                _claim(roads, demand, bookings, bookings.trips[trip], -1)
            done.trips, done.links = first_trip, bookings.trips[first_trip].start
            _forget_estimates(bookings)
        if count < 0:
            return False
        done.sender += 1
    return True


def _book_sender(
    roads: Roads,
    demand: Demand,
    senders: Senders,
    limits: BookingLimits,
    space: SearchSpace,
    bookings: Bookings,
    most: int,
) -> tuple[int, int]:
    """Book the next sender's trips. Returns its agents, or -1 if `bookings` is full, and their steps."""
    done, nodes, count, steps = bookings.progress[0], len(roads.capacity), 0, 0
    for destination in range(len(demand.takes)):
        estimate, wasted = bookings.estimates[destination], bookings.wasted
        while count < most and steps <= limits.most_steps and space.counts[1] <= limits.most_work:
            if done.trips == len(bookings.trips) or done.links + nodes > len(bookings.links):
                return -1, 0
            # Estimates are renewed once the old ones have wasted as much work as that takes.
            if wasted[destination] > nodes and not demand.going_home:
                search_back(roads, demand, destination, estimate, space.heap)
                space.counts[1], wasted[destination] = space.counts[1] + nodes, 0
            wasted[destination] -= space.counts[1]
            entrances, own = senders.entrances[done.sender], senders.unit[done.sender]
            link = search(roads, demand, destination, estimate, entrances, own, space)
            wasted[destination] += space.counts[1]
            if link < 0:
                break
            trip = bookings.trips[done.trips]
            trip.sender, trip.sink, trip.start = done.sender, roads.unit_ahead[link], done.links
            trip.length = _trace(space.came_by, link, bookings.links, done.links)
            convoy = max(roads.capacity[bookings.links[trip.start] // 4] // 2, SMALLEST_CONVOY)
            trip.agents = min(most - count, demand.room[trip.sink] // demand.load, convoy)
            _claim(roads, demand, bookings, trip, 1)
            wasted[destination] -= trip.length
            done.trips, done.links = done.trips + 1, done.links + trip.length
            count, steps = count + trip.agents, steps + trip.agents * trip.length
    return count, steps


def _trace(came_by: Scratch, last: int, links: Records, start: int) -> int:
    """Write out the path that ends with this link, and return its length."""
    length, link = 0, last
    while link >= 0:
        length, link = length + 1, came_by[link >> 2]
    for step in range(start + length - 1, start - 1, -1):
        links[step], last = last, came_by[last >> 2]
    return length


def _claim(roads: Roads, demand: Demand, bookings: Bookings, trip: Record, sign: int) -> None:
    """Take a trip's room in its sink, and count it in its links' delay. A sign of -1 undoes that."""
    agents = sign * trip.agents
    demand.room[trip.sink] -= agents * demand.load
    roads.driveways[bookings.links[trip.start]] += agents
    capacity = added = 0
    for step in range(trip.start, trip.start + trip.length):
        link = bookings.links[step]
        if roads.capacity[link >> 2] != capacity:  # dividing is slow, and most links are like the last
            capacity = roads.capacity[link >> 2]
            added = sign * (trip.agents * HOUR * PARTS // (CROWDING * capacity))
        roads.links[link].delay = min(max(roads.links[link].delay + added, 0), MOST_DELAY)


def _forget_estimates(bookings: Bookings) -> None:
    """A sink has room again, so they may be too high."""
    for destination in range(len(bookings.estimates)):
        for node in range(bookings.estimates.shape[1]):
            bookings.estimates[destination, node] = 0
