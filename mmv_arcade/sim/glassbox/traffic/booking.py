"""Booking trips on a network that has a capacity."""

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.fields import LARGEST_AMOUNT, LARGEST_NUMBER
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.agents import MAX_AGENTS, AgentTable
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.rule_context import Globals
from mmv_arcade.sim.glassbox.script import AgentOrder, Rule, Scope, Script
from mmv_arcade.sim.glassbox.traffic.compiled import kernels
from mmv_arcade.sim.glassbox.traffic.queues import MAX_STEPS, LinkQueues, Traffic
from mmv_arcade.sim.glassbox.traffic.tables import AGENT, HOUR, PARTS, Records
from mmv_arcade.sim.glassbox.unit_table import NO_BIN, UnitTable
from mmv_arcade.sim.glassbox.work_budget import MAX_WORK, PYTHON_WORK, VECTOR_WORK, WorkBudget

NODE_WORK = 10  # of expanding one node in a search
NO_UNIT = REFUSED = -1


def queues_of(world: World, name: str) -> LinkQueues:
    """A network's queues, with their capacities up to date. Its tiles are kept so by `follow_networks`."""
    queues, script, layers = (
        world.resource(Traffic).networks[name],
        world.resource(Script),
        world.resource(Layers),
    )
    kind, parts = script.networks[name], script.parts_of[name]
    boost = world.resource(BinTable).units(world.resource(Globals).named[kind.boost]) if kind.boost else 0
    if queues.capacity_key != (key := (boost, *(layers.networks[part] for part in parts))):
        capacity = np.full(len(queues.graph.cells), kind.capacity)
        for part in parts:
            capacity[layers.networks[part].laid[queues.graph.cells]] = script.networks[part].capacity
        queues.set_capacity(
            np.minimum(capacity * (100 + min(boost, LARGEST_NUMBER)) // 100, LARGEST_NUMBER), key
        )
    return queues


class Booking:
    """Books and sends the agents of one rule, within one tick."""

    def __init__(self, world: World, rule: Rule, budget: WorkBudget) -> None:
        assert rule.agent_order
        self._world, self._rule, self._order, self._budget = world, rule, rule.agent_order, budget
        self._queues, self._units = queues_of(world, self._order.network), world.resource(UnitTable)
        self._takes, self._rows = _sinks(self._units, self._order)
        budget.charge(20 * PYTHON_WORK + VECTOR_WORK * (len(self._units) + len(self._queues.links)))
        self._room = np.zeros(len(self._units), dtype=np.int64)
        sinks = np.flatnonzero(self._takes.any(axis=0))
        self._room[sinks] = world.resource(BinTable).room(self._rows[sinks])
        self.all_full = not (self._room >= self._order.load).any()

    def send(
        self, units: Ints, wanted: Ints, total: int = LARGEST_AMOUNT, last_start: int = LARGEST_AMOUNT
    ) -> Ints:
        """Send up to so many agents from each unit in turn. Returns how many each sent, or REFUSED."""
        world, graph = self._world, self._queues.graph
        own = self._rule.changes.get((Scope.LOCAL, self._order.resource))
        # The rule's own change to a sender's bin matters only if agents can be booked into that bin.
        own_gain = own.net if own else 0
        if own_gain:
            self._measure_room(units)
        total = min(total, MAX_AGENTS - world.resource(Traffic).count - world.resource(AgentTable).count)
        entrances = graph.nodes[graph.network.grid.beside(self._units.cells[units])]
        granted, agents, senders = self._book(
            entrances, units, wanted, self._order.within, (self._rule.least, total, last_start, own_gain, 0)
        )
        agents["home"], agents["left"] = self._units.entities[units[senders]], world.resource(Clock).tick
        self._start(agents)
        return granted

    def resend(self, stranded: Records, going_home: bool) -> Ints:
        """Find each stranded agent a new sink, or its way home. Returns those that have none, by index."""
        units, graph = self._units, self._queues.graph
        homes = np.minimum(units.index_of(stranded["home"]), len(units) - 1)
        homes = np.where(units.entities[homes] == stranded["home"], homes, NO_UNIT)
        entrances = np.full((len(stranded), 4), -1)
        entrances[:, 0] = graph.nodes[stranded["cell"]]
        if going_home:
            self._measure_room(homes[homes != NO_UNIT])
            entrances[(homes == NO_UNIT) | (self._room[homes] < self._order.load)] = -1
        limits = 1, LARGEST_AMOUNT, LARGEST_AMOUNT, 0, int(going_home)
        granted, agents, senders = self._book(entrances, homes, np.ones_like(homes), 0, limits)
        agents["home"], agents["left"] = stranded["home"][senders], stranded["left"][senders]
        self._start(agents)
        return np.flatnonzero(granted == REFUSED)

    def _measure_room(self, units: Ints) -> None:
        """Add the room of units that are not sinks."""
        units = units[(self._rows[units] != NO_BIN) & ~self._takes[:, units].any(axis=0)]
        self._room[units] = self._world.resource(BinTable).room(self._rows[units])

    def _book(
        self, entrances: Ints, units: Ints, wanted: Ints, within: int, limits: tuple[int, ...]
    ) -> tuple[Ints, Records, Ints]:
        """Each sender's number of agents; the agents, with their paths; and the sender of each."""
        queues, code, script = self._queues, kernels(), self._world.resource(Script)
        pace, granted = script.agents[self._order.agent].ticks_per_tile, np.full(len(units), REFUSED)
        driveways = queues.queues["count"][len(queues.links) :].astype(np.int64)
        roads = code.Roads(queues.graph.ahead, self._units_ahead(), queues.links, driveways, queues.capacity)
        longest = min(int(wanted.sum()) * len(queues.graph.cells), MAX_STEPS)
        terms = code.Terms(
            self._order.load,
            min(pace * PARTS, code.MOST_COST),
            HOUR * PARTS,
            min(within * PARTS if within else LARGEST_AMOUNT, code.UNREACHABLE - 1),
            *limits,
            queues.steps_to_spare(longest),
            (MAX_WORK - self._budget.work) // NODE_WORK,
        )
        senders = code.Senders(entrances, units, wanted)
        trips, self._steps, expanded = code.book(roads, self._takes, self._room, senders, terms, granted)
        self._budget.charge(NODE_WORK * expanded + 100 * len(units))

        sender, sink, count, link, length = trips.reshape(-1, 5).T
        trip, ends = np.repeat(np.arange(len(count)), count), np.cumsum(length)
        agents = np.zeros(len(trip), AGENT)
        agents["rule"], agents["sink"] = (
            script.agent_order_numbers[self._rule.name],
            self._units.entities[sink][trip],
        )
        agents["step"], agents["last_step"] = (ends - length)[trip], ends[trip] - 1
        self._links = link[trip]
        return granted, agents, sender[trip]

    def _start(self, agents: Records) -> None:
        if agents.size:
            agents["ready"] = self._world.resource(Clock).tick
            attach(self._world, agents, self._order)
            self._queues.send(agents, self._links, self._steps)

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
    agents["timer"] = NO_BIN
    if order.timer:
        homes = np.minimum(units.index_of(agents["home"]), len(units) - 1)
        agents["timer"] = np.where(
            units.entities[homes] == agents["home"], units.rows(order.timer)[homes], NO_BIN
        )


def _sinks(units: UnitTable, order: AgentOrder) -> tuple[np.ndarray, Ints]:
    """For each destination, a mask of its sinks; and each unit's bin of the load."""

    def find() -> np.ndarray:
        takes = np.zeros((len(order.destinations), len(units)), dtype=bool)
        for row, name in zip(takes, order.destinations, strict=True):
            row[units.taking(name, order.resource)] = True
        return takes

    return units.cached(("takes", order.destinations, order.resource), find), units.rows(order.resource)
