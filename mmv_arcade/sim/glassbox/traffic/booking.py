"""Booking trips on a network that has a capacity."""

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.fields import LARGEST_AMOUNT, LARGEST_NUMBER
from mmv_arcade.engine.jit import Records
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.agents import MAX_AGENTS, AgentTable
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.rule_context import Globals
from mmv_arcade.sim.glassbox.script import AgentOrder, Rule, Scope, Script
from mmv_arcade.sim.glassbox.traffic.booking_kernel import (
    PROGRESS,
    TRIP,
    BookingLimits,
    Bookings,
    Senders,
    book,
)
from mmv_arcade.sim.glassbox.traffic.queues import MAX_STEPS, LinkQueues, Traffic
from mmv_arcade.sim.glassbox.traffic.search import UNREACHABLE, Demand, Roads, SearchSpace
from mmv_arcade.sim.glassbox.traffic.tables import AGENT, MOST_DELAY, PARTS
from mmv_arcade.sim.glassbox.unit_table import NO_BIN, NO_UNIT, UnitTable
from mmv_arcade.sim.glassbox.work_budget import MAX_WORK, PYTHON_WORK, VECTOR_WORK, WorkBudget

NODE_WORK, SENDER_WORK = 10, 100  # of expanding one node in a search, and of starting one
FIRST_TRIPS, FIRST_LINKS = 4096, 1 << 18  # the room that bookings start with
MANY_SENDERS = 64  # for whom estimates are worth making before the first search
REFUSED = -1


def queues_of(world: World, name: str) -> LinkQueues:
    """A network's queues, with their capacities up to date. Its tiles are kept so by `follow_networks`."""
    queues, script, layers = (
        world.resource(Traffic).networks[name],
        world.resource(Script),
        world.resource(Layers),
    )
    kind, parts = script.networks[name], script.parts_of[name]
    boost = world.resource(BinTable).units(world.resource(Globals).named[kind.boost]) if kind.boost else 0
    if queues.capacity_key != (key := (boost, *map(layers.networks.get, parts))):
        capacity = np.full(len(queues.graph.cells), kind.capacity)
        for part in parts:
            capacity[layers.networks[part].laid[queues.graph.cells]] = script.networks[part].capacity
        queues.set_capacity(
            np.minimum(capacity * (100 + min(boost, LARGEST_NUMBER)) // 100, LARGEST_NUMBER), key
        )
    return queues


class TripBooker:
    """Books and sends the agents of one rule, within one tick."""

    def __init__(self, world: World, rule: Rule, budget: WorkBudget) -> None:
        assert rule.agent_order
        self._world, self._rule, self._order, self._budget = world, rule, rule.agent_order, budget
        self._queues, self._units = queues_of(world, self._order.network), world.resource(UnitTable)
        self._takes, self._rows = _sinks(self._units, self._order), self._units.rows(self._order.resource)
        budget.charge(20 * PYTHON_WORK + VECTOR_WORK * (len(self._units) + len(self._queues.links)))
        self._room = np.where(self._rows == NO_BIN, 0, world.resource(BinTable).room(self._rows))

    @property
    def all_full(self) -> bool:
        return not (self._takes & (self._room >= self._order.load)).any()

    def send(
        self, units: Ints, wanted: Ints, total: int = LARGEST_AMOUNT, last_start: int = LARGEST_AMOUNT
    ) -> Ints:
        """Send up to so many agents from each unit in turn. Returns how many each sent, or REFUSED."""
        world, graph = self._world, self._queues.graph
        own = self._rule.changes.get((Scope.LOCAL, self._order.resource))  # a sender may be a sink too
        total = min(total, MAX_AGENTS - world.resource(Traffic).count - world.resource(AgentTable).count)
        doors = self._units.cached("doors", lambda: graph.network.grid.beside(self._units.cells))
        entrances = graph.nodes[doors.take(units, axis=0)]
        senders = Senders(entrances, units, wanted, np.full(len(units), REFUSED))
        limits = BookingLimits(self._rule.least, total, last_start, own.net if own else 0, 0, 0)
        bookings = self._book(senders, limits, self._order.within)
        self._start(bookings, self._units.entities[units], np.full(len(units), world.resource(Clock).tick))
        return senders.granted

    def resend(self, stranded: Records, going_home: bool) -> Ints:
        """Find each stranded agent a new sink, or its way home. Returns those that have none, by index."""
        homes, entrances = self._units.find(stranded["home"]), np.full((len(stranded), 4), -1)
        entrances[:, 0] = self._queues.graph.nodes[stranded["cell"]]
        if going_home:
            entrances[(homes == NO_UNIT) | (self._room[homes] < self._order.load)] = -1
        senders = Senders(entrances, homes, np.ones_like(homes), np.full(len(homes), REFUSED))
        bookings = self._book(
            senders, BookingLimits(1, LARGEST_AMOUNT, LARGEST_AMOUNT, 0, 0, 0), 0, going_home
        )
        self._start(bookings, stranded["home"], stranded["left"])
        return np.flatnonzero(senders.granted == REFUSED)

    def _book(
        self, senders: Senders, limits: BookingLimits, within: int, going_home: bool = False
    ) -> Bookings:
        queues, nodes = self._queues, len(self._queues.graph.cells)
        pace = self._world.resource(Script).agents[self._order.agent].ticks_per_tile
        driveways = queues.queues["count"][len(queues.links) :].astype(np.int64)
        free_cost, most_cost = (
            min(pace * PARTS, MOST_DELAY),
            min(within * PARTS or UNREACHABLE, UNREACHABLE - 1),
        )
        roads = Roads(
            queues.graph.ahead, self._units_ahead(), queues.links, driveways, queues.capacity, free_cost
        )
        demand = Demand(self._takes, self._room, self._order.load, most_cost, int(going_home))
        limits = limits._replace(
            most_steps=queues.steps_to_spare(min(int(senders.wanted.sum()) * nodes, MAX_STEPS)),
            most_work=(MAX_WORK - self._budget.work) // NODE_WORK,
        )
        space, places = SearchSpace.of(nodes), len(self._takes)
        bookings = Bookings(
            np.empty(FIRST_TRIPS, TRIP),
            np.empty(FIRST_LINKS + nodes, np.int32),
            np.zeros(1, PROGRESS),
            np.zeros((places, nodes), np.int64),
            np.full(places, (nodes + 1) * (len(senders.unit) >= MANY_SENDERS)),
        )
        while not book(roads, demand, senders, limits, space, bookings):
            trips, links = (np.concatenate([array, array]) for array in bookings[:2])
            bookings = bookings._replace(trips=trips, links=links)
        self._budget.charge(NODE_WORK * int(space.counts[1]) + SENDER_WORK * len(senders.unit))
        return bookings

    def _start(self, bookings: Bookings, homes: Ints, lefts: Ints) -> None:
        """Put the booked agents in their driveways. `homes` and `lefts` are by sender."""
        world, (done,) = self._world, bookings.progress
        if not done["trips"]:
            return
        sender, sink, _, start, length = np.repeat(
            bookings.trips[: done["trips"]].view(np.int64).reshape(-1, 5),
            bookings.trips["agents"][: done["trips"]],
            axis=0,
        ).T
        agents = np.zeros(len(sender), AGENT)
        agents["rule"] = world.resource(Script).agent_order_numbers[self._rule.name]
        agents["home"], agents["sink"] = homes[sender], self._units.entities[sink]
        agents["left"], agents["ready"] = lefts[sender], world.resource(Clock).tick
        agents["step"], agents["last_step"] = start, start + length - 1
        attach(world, agents, self._order)
        links = bookings.links[: done["links"]]
        self._queues.send(agents, links[start].astype(np.int64), (links % 4).astype(np.uint8))

    def _units_ahead(self) -> Ints:
        graph, units = self._queues.graph, self._units
        latest: list[tuple[object, Ints]] = units.cached(("ahead", self._order.network), list)
        if not latest or latest[0][0] is not graph:
            unit_at = np.full(len(graph.nodes), NO_UNIT)
            unit_at[units.cells] = np.arange(len(units))
            latest[:] = [(graph, unit_at[graph.exits])]
        return latest[0][1]


def attach(world: World, agents: Records, order: AgentOrder) -> None:
    """Fill in what follows from the agents' rule, and reserve their loads' room."""
    units = world.resource(UnitTable)
    agents["pace"] = world.resource(Script).agents[order.agent].ticks_per_tile
    agents["bin"] = rows = units.rows(order.resource)[units.index_of(agents["sink"])]
    world.resource(BinTable).reserve(rows, order.load)


def _sinks(units: UnitTable, order: AgentOrder) -> Mask:
    """For each destination, a mask of its sinks."""

    def find() -> Mask:
        takes = np.zeros((len(order.destinations), len(units)), dtype=bool)
        for row, name in zip(takes, order.destinations, strict=True):
            row[units.taking(name, order.resource)] = True
        return takes

    return units.cached(("takes", order.destinations, order.resource), find)
