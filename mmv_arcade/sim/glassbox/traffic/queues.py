"""The state of traffic: each network's links, queues, agents and paths."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field

import numpy as np

from mmv_arcade.engine.jit import Records
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.glassbox.networks import Network
from mmv_arcade.sim.glassbox.traffic.queue_kernels import (
    ROWS,
    drop_finished,
    enqueue,
    follow_paths,
    list_agents,
    move,
)
from mmv_arcade.sim.glassbox.traffic.tables import (
    AGENT,
    FLOW_TICKS,
    HOUR,
    LINK,
    PARTS,
    QUEUE,
    Listing,
    RoadGraph,
    Steps,
)

MAX_STEPS = 100_000_000  # ahead of all the agents on one network
SPARE_AGENTS, SPARE_STEPS = 16_384, 262_144  # the least room that is made at a time
LEAST_STORAGE = 4  # agents on a link

STRANDED = np.dtype([(name, np.int64) for name in ("rule", "home", "left", "cell", "retry")])


class LinkQueues:
    """One network's traffic. Agents and paths are appended, and those that are done are dropped in bulk."""

    def __init__(self, network: Network, slowest_pace: int) -> None:
        self.graph, self._slowest_pace = RoadGraph.of(network), slowest_pace
        self.links: Records = np.zeros(len(self.graph.ahead), LINK)
        self.queues: Records = np.zeros(2 * len(self.links), QUEUE)
        self.agents: Records = np.zeros(1, AGENT)
        self.steps: Steps = np.zeros(0, np.uint8)
        self.stranded: Records = np.zeros(0, STRANDED)  # those whose path or sink is gone
        self.count = 0  # in the queues
        self._written, self._steps_written = 1, 0
        self._steps_ahead = 0  # at most
        self.capacity = self.storage = np.ones(len(self.graph.cells), dtype=np.int64)  # by node
        self.capacity_key: object = None  # what those were worked out from

    def __copy__(self) -> LinkQueues:
        clone = object.__new__(LinkQueues)
        vars(clone).update(vars(self))
        clone.links, clone.queues, clone.stranded = map(_copied, (self.links, self.queues, self.stranded))
        clone.agents = _copied(self.agents[: self._written])
        clone.steps = self.steps[: self._steps_written].copy()
        clone.capacity, clone.storage = self.capacity.copy(), self.storage.copy()
        return clone

    def set_capacity(self, by_node: Ints, key: object) -> None:
        """To reach its capacity, a link must hold all that pass while one crosses it, and a tick's more."""
        self.capacity, self.capacity_key = by_node, key
        self.storage = np.maximum(-(-by_node * (self._slowest_pace + 1) // HOUR), LEAST_STORAGE)

    def send(self, agents: Records, links: Ints, steps: Steps) -> None:
        """Add agents to these links' driveways. Their paths count from the start of `steps`."""
        if self._written + len(agents) > len(self.agents) or self._steps_written + len(steps) > len(
            self.steps
        ):
            self.replace(*self.packed(), spare=(len(agents), len(steps)))
        first, start = self._written, self._steps_written
        self._written, self._steps_written = first + len(agents), start + len(steps)
        agents["step"] += start
        agents["last_step"] += start
        _as_bytes(self.agents[first : self._written])[:] = _as_bytes(agents)
        self.steps[start : self._steps_written] = steps
        enqueue(self.agents, self.queues, first, links + len(self.links))
        self.count += len(agents)
        self._steps_ahead += _steps_ahead(agents)

    def move(self, tick: int) -> Records:
        """Run one tick, and return the agents that arrive."""
        tables = self.agents, self.queues, self.links, self.steps, self.graph.ahead
        busy, arrived = np.empty((ROWS, len(self.links) + ROWS), np.int64), np.empty(self.count, AGENT)
        count = move(*tables, self.capacity, self.storage, tick, busy, arrived)
        self.count -= count
        return arrived[:count]

    @property
    def records(self) -> Records:
        """The agents in no order, which the caller may change. Those that have arrived have a sink of 0."""
        return self.agents[: self._written]

    def steps_to_spare(self, wanted: int) -> int:
        """How many more steps MAX_STEPS allows; or fewer, but then at least as many as are wanted."""
        if MAX_STEPS - self._steps_ahead < wanted:
            self._steps_ahead = _steps_ahead(self.records[self.records["sink"] != 0])
        return MAX_STEPS - self._steps_ahead

    def listing(self) -> Listing:
        listed = np.empty(self.count, dtype=np.int64)
        if self.count:
            list_agents(self.agents, self.queues, listed)
        return self._listing_of(listed)

    def remove_bound_for(self, sink: int) -> Listing:
        """Remove and return the agents that are on their way to a unit."""
        bound = np.flatnonzero(self.records["sink"] == sink)
        listing = self._listing_of(bound)
        self.agents["sink"][bound], self.count = 0, self.count - len(bound)
        drop_finished(self.agents, self.queues, np.unique(listing.agents["queue"]).astype(np.int64))
        # Their order in the table is not saved, so they are put in one that is.
        keys = (listing.agents[name] for name in ("home", "left", "rule"))
        return listing.only(np.lexsort((*keys, listing.places)))

    def _listing_of(self, indices: Ints) -> Listing:
        agents = self.agents.take(indices)
        outside, links = np.divmod(agents["queue"].astype(np.int64), max(len(self.links), 1))
        return Listing(agents, self.graph.places_of(links), outside > 0)

    def leading(self, links: Ints, most: int) -> tuple[Records, Ints]:
        """The first agents on these links, at most so many on each, and the index in `links` of each one's.

        They are in the order of their queues, as in `listing`. The work follows the links, not all agents.
        """
        found = np.zeros((len(links), most), dtype=np.int32)
        owners = np.flatnonzero(first := self.queues["first"][links])
        agents, behind = first[owners], self.agents["behind"]
        for place in range(most):
            if not agents.size:
                break
            found[owners, place], agents = agents, behind[agents]
            owners, agents = owners[agents != 0], agents[agents != 0]
        owners, places = np.nonzero(found)
        return self.agents.take(found[owners, places]), owners

    def packed(self) -> tuple[Listing, Steps]:
        """The listing, with only the steps that are still ahead: the same however they were stored."""
        listing = self.listing()
        step, last_step = listing.agents["step"], listing.agents["last_step"]
        ends, path = np.unique(last_step, return_inverse=True)  # a convoy shares one path
        starts = ends.copy()
        np.minimum.at(starts, path, step)
        edges = np.zeros(self._steps_written + 1, dtype=np.int8)
        edges[starts] += 1
        edges[ends + 1] -= 1
        dropped = (ends + 1 - np.cumsum(ends + 1 - starts))[path]
        step -= dropped
        last_step -= dropped
        return listing, self.steps[: self._steps_written][np.cumsum(edges[:-1], dtype=np.int8).view(bool)]

    def replace(self, listing: Listing, steps: Steps, spare: tuple[int, int] = (0, 0)) -> None:
        """Make these all the agents."""
        self.count, self._written, self._steps_written = (
            len(listing.agents),
            len(listing.agents) + 1,
            len(steps),
        )
        self.agents = np.zeros(3 * self._written + spare[0] + SPARE_AGENTS, AGENT)
        self.steps = np.zeros(
            len(steps) + min(3 * len(steps), MAX_STEPS // 4) + spare[1] + SPARE_STEPS, np.uint8
        )
        _as_bytes(self.agents[1 : self._written])[:] = _as_bytes(listing.agents)
        self.steps[: len(steps)] = steps
        self.queues, self._steps_ahead = np.zeros(2 * len(self.links), QUEUE), _steps_ahead(listing.agents)
        if self.count:
            queues = self.graph.links_at(listing.places) + len(self.links) * listing.outside
            enqueue(self.agents, self.queues, 1, queues)

    def change_network(self, network: Network) -> Listing:
        """Move to a changed network. Removes and returns the agents whose path is no longer on it."""
        (listing, steps), old, old_links = self.packed(), self.graph, self.links
        self.graph = RoadGraph.of(network)
        self.set_capacity(np.ones(len(self.graph.cells), dtype=np.int64), None)
        self.links = np.zeros(len(self.graph.ahead), LINK)
        moved = self.graph.links_at(old.places_of(np.arange(len(old_links))))
        self.links[moved[moved >= 0]] = old_links[moved >= 0]
        whole = self.last_links(listing, steps) >= 0
        self.replace(listing.only(whole), steps)
        return listing.only(~whole)

    def last_links(self, listing: Listing, steps: Steps) -> Ints:
        """The link by which each agent reaches its sink, or -1 if its path leaves the network."""
        links = self.graph.links_at(listing.places)
        if links.size:
            follow_paths(listing.agents, steps, self.graph.ahead, links)
        return links

    def rules(self) -> Ints:
        """The number of each agent's rule."""
        return np.concatenate([self.records["rule"][self.records["sink"] != 0], self.stranded["rule"]])

    def queued(self, tick: int) -> int:
        """The agents that could have moved on by now, but had to wait."""
        records = self.records
        return int(np.count_nonzero((records["sink"] != 0) & (records["ready"] <= tick))) + len(self.stranded)

    def hourly_flow(self) -> Ints:
        """By cell, the agents that left it in an hour, on average over the last half day."""
        flow = np.zeros(self.graph.network.grid.size, dtype=np.int64)
        flow[self.graph.cells] = self.links["flow"].reshape(-1, 4).sum(axis=1) * HOUR // (PARTS * FLOW_TICKS)
        return flow


@dataclass
class Traffic:
    """The resource that holds the queues of every network that has a capacity."""

    networks: dict[str, LinkQueues] = field(default_factory=dict)
    trips: int = 0  # arrivals so far

    def __copy__(self) -> Traffic:
        return Traffic({name: copy.copy(queues) for name, queues in self.networks.items()}, self.trips)

    @property
    def count(self) -> int:
        return sum(queues.count + len(queues.stranded) for queues in self.networks.values())

    def queued(self, tick: int) -> int:
        return sum(queues.queued(tick) for queues in self.networks.values())


def _steps_ahead(agents: Records) -> int:
    return int((agents["last_step"] - agents["step"]).sum(dtype=np.int64)) + len(agents)


def _copied(records: Records) -> Records:
    return _as_bytes(records).copy().view(records.dtype)


def _as_bytes(records: Records) -> Records:
    """A view for copying, since numpy would copy records field by field."""
    return records.view(np.uint8)
