"""Delivering agents' loads, and rerouting agents whose path or sink is gone. No load is ever lost."""

from itertools import groupby
from typing import Any

import esper
import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.agents import NOWHERE, AgentTable
from mmv_arcade.sim.glassbox.script import AgentOrder, Script
from mmv_arcade.sim.glassbox.sinks import Sinks
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.glassbox.work_budget import PYTHON_WORK, VECTOR_WORK, WorkBudget

RETRY_TICKS = 20  # between a waiting agent's attempts
REROUTE_WORK, REROUTE_SEARCHED = 40_000_000, 500_000  # the work budget for rerouting in one tick


class MoveAgents(esper.Processor):
    def process(self, world: World) -> None:
        agent_table, table, tick = (
            world.resource(AgentTable),
            world.resource(BinTable),
            world.resource(Clock).tick,
        )
        if not agent_table.count:
            return
        arrivals, some_wait = agent_table.take_arrivals(tick)
        if arrivals.size:
            rows, loads = reservations(world, arrivals)
            table.deliver(rows, loads)
        if some_wait:
            _reroute(world)


def agent_order(world: World, number: int) -> AgentOrder:
    order = world.resource(Script).agent_orders[number].agent_order
    assert order
    return order


def reservations(world: World, agents: Any) -> tuple[Ints, Ints]:
    """The destination bin and the load of each of these agents."""
    unit_table, orders = world.resource(UnitTable), agents["rule"]
    units, rows = unit_table.index_of(agents["sink"]), np.zeros(len(agents), dtype=np.int64)
    by_order = np.argsort(orders)
    numbers, starts = np.unique(orders[by_order], return_index=True)
    for number, own in zip(numbers.tolist(), np.split(by_order, starts[1:]), strict=False):
        rows[own] = unit_table.rows(agent_order(world, number).resource)[units[own]]
    return rows, world.resource(AgentTable).loads[orders]


def lose_sink(world: World, entity: int) -> None:
    """Stop the agents bound for a unit. Call it before the unit is removed."""
    _halt(world, world.resource(AgentTable).agents["sink"] == entity)


def lose_network(world: World, network: str, cells: Mask) -> None:
    """Stop the agents whose path crosses these cells. Call it when they are cleared."""
    agent_table = world.resource(AgentTable)
    ahead, owners = agent_table.paths(agent_table.step_of(agent_table.agents, world.resource(Clock).tick))
    uses = np.array(
        [agent_order(world, n).network == network for n in range(len(agent_table.loads))], dtype=bool
    )
    cut = np.bincount(owners[cells[ahead]], minlength=len(agent_table.agents)) > 0
    _halt(world, cut & uses[agent_table.agents["rule"]] & (agent_table.agents["sink"] != NOWHERE))


def _halt(world: World, which: Mask) -> None:
    """Stop agents where they are, release their reservations, and reroute them in the next tick."""
    agent_table, tick = world.resource(AgentTable), world.resource(Clock).tick
    rows, loads = reservations(world, agent_table.agents[which])
    world.resource(BinTable).reserve(rows, -loads)
    cells = agent_table.cell_at(
        agent_table.agents[which], agent_table.step_of(agent_table.agents[which], tick)
    )
    starts = agent_table.keep(cells) + np.arange(len(cells))
    for key, value in {"sink": NOWHERE, "left": tick, "due": tick + 1, "path": starts, "length": 1}.items():
        agent_table.agents[key][which] = value


def _reroute(world: World) -> None:
    """Reroute waiting agents, the longest waiting first. Those beyond this tick's budget stay due."""
    agent_table, tick, budget = world.resource(AgentTable), world.resource(Clock).tick, WorkBudget()
    waiting = np.flatnonzero(agent_table.agents["due"] <= tick)
    waiting = waiting[np.lexsort((agent_table.agents["rule"][waiting], agent_table.agents["due"][waiting]))]
    steps_left = agent_table.steps_to_spare(tick)
    for number, group in groupby(waiting.tolist(), lambda index: int(agent_table.agents["rule"][index])):
        rerouter = _Rerouter(world, agent_order(world, number), budget)
        for index in group:
            steps_left -= rerouter.reroute(index, steps_left)
            if budget.work > REROUTE_WORK or budget.searched > REROUTE_SEARCHED:
                return


class _Rerouter:
    """Finds new paths for the waiting agents of one agent order."""

    def __init__(self, world: World, order: AgentOrder, budget: WorkBudget) -> None:
        self._world, self._agent_order, self._budget = world, order, budget
        self._agent_table, self._unit_table, self._tick = (
            world.resource(AgentTable),
            world.resource(UnitTable),
            world.resource(Clock).tick,
        )
        self._sinks, self._starts = Sinks(world, order, budget), dict[int, int | None]()

    def reroute(self, index: int, most_steps: int) -> int:
        """Send an agent to another sink, or else home. Returns how many steps that adds to its path."""
        agent_table, unit_table, sinks, agent = (
            self._agent_table,
            self._unit_table,
            self._sinks,
            self._agent_table.agents[index],
        )
        self._budget.charge(2 * PYTHON_WORK)
        agent["due"] = self._tick + RETRY_TICKS
        if (start := self._start(int(agent_table.cell_at(agent, 0)))) is None:
            return 0
        home = int(unit_table.index_of(agent["home"])) if agent["home"] in unit_table else None
        bookings = sinks.book((start,), 1, home) or ([] if home is None else sinks.book_home(start, home))
        if not bookings or len(bookings[0].path) - 1 > most_steps:
            sinks.cancel(bookings)
            return 0
        unit, path, _ = bookings[0]
        self._world.resource(BinTable).reserve(
            unit_table.rows(self._agent_order.resource)[unit], self._agent_order.load
        )
        agent["sink"], agent["path"], agent["length"] = (
            unit_table.entities[unit],
            agent_table.keep(path),
            len(path),
        )
        agent["left"], agent["due"] = self._tick, self._tick + len(path) * agent_table.paces[agent["rule"]]
        return len(path) - 1

    def _start(self, cell: int) -> int | None:
        """The cell that an agent restarts from: its own or, if that is gone, the nearest on the network."""
        network = self._sinks.access.network
        if network.laid[cell]:
            return cell
        if cell not in self._starts:
            self._budget.charge(VECTOR_WORK * network.grid.size)
            self._starts[cell] = network.nearest_to(cell)
        return self._starts[cell]
