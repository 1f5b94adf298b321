"""Agents arriving, and finding another way when theirs is gone. Nothing carried is ever lost."""

from itertools import groupby
from typing import Any

import esper
import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.tiles import Ints, Mask
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.agents import NOWHERE, Fleet
from mmv_arcade.sim.glassbox.script import Errand, Script
from mmv_arcade.sim.glassbox.sinks import Sinks
from mmv_arcade.sim.glassbox.unit_table import Roster
from mmv_arcade.sim.glassbox.work_budget import BY_HAND, IN_COLUMN, Meter

PATIENCE = 20  # ticks that a waiting agent lets pass before it looks again
LOOKING_WORK, LOOKING_SEARCHED = 40_000_000, 500_000  # the most that they all do in one tick, by the meter


class MoveAgents(esper.Processor):
    def process(self, world: World) -> None:
        fleet, table, tick = world.the(Fleet), world.the(BinTable), world.the(Clock).tick
        arrivals, some_wait = fleet.take_arrivals(tick)
        if arrivals.size:
            rows, loads = reservations(world, arrivals)
            table.reserve(rows, -loads)
            table.add(rows, loads)
        if some_wait:
            _look_again(world)


def errand_of(world: World, number: int) -> Errand:
    errand = world.the(Script).errands[number].errand
    assert errand
    return errand


def reservations(world: World, agents: Any) -> tuple[Ints, Ints]:
    """The bin that each of these is bound for, and its load."""
    roster, errands = world.the(Roster), agents["errand"]
    units, rows = roster.index_of(agents["sink"]), np.zeros(len(agents), dtype=np.int64)
    order = np.argsort(errands)
    numbers, starts = np.unique(errands[order], return_index=True)
    for number, own in zip(numbers.tolist(), np.split(order, starts[1:]), strict=False):
        rows[own] = roster.rows(errand_of(world, number).resource)[units[own]]
    return rows, world.the(Fleet).loads[errands]


def lose_sink(world: World, entity: int) -> None:
    """Call this before a unit is taken away."""
    _halt(world, world.the(Fleet).agents["sink"] == entity)


def lose_way(world: World, network: str, cells: Mask) -> None:
    """Call this when these cells of a network are cleared."""
    fleet = world.the(Fleet)
    ahead, owners = fleet.paths(fleet.step_of(fleet.agents, world.the(Clock).tick))
    uses = np.array([errand_of(world, n).network == network for n in range(len(fleet.loads))], dtype=bool)
    cut = np.bincount(owners[cells[ahead]], minlength=len(fleet.agents)) > 0
    _halt(world, cut & uses[fleet.agents["errand"]] & (fleet.agents["sink"] != NOWHERE))


def _halt(world: World, which: Mask) -> None:
    """They stop where they are, give up their room, and look for another way in the next tick."""
    fleet, tick = world.the(Fleet), world.the(Clock).tick
    rows, loads = reservations(world, fleet.agents[which])
    world.the(BinTable).reserve(rows, -loads)
    cells = fleet.cell_at(fleet.agents[which], fleet.step_of(fleet.agents[which], tick))
    starts = fleet.keep(cells) + np.arange(len(cells))
    for key, value in {"sink": NOWHERE, "left": tick, "due": tick + 1, "path": starts, "length": 1}.items():
        fleet.agents[key][which] = value


def _look_again(world: World) -> None:
    """Those that have waited longest go first. If there are too many for one tick, the rest stay due."""
    fleet, tick, meter = world.the(Fleet), world.the(Clock).tick, Meter()
    waiting = np.flatnonzero(fleet.agents["due"] <= tick)
    waiting = waiting[np.lexsort((fleet.agents["errand"][waiting], fleet.agents["due"][waiting]))]
    steps_left = fleet.steps_to_spare(tick)
    for number, group in groupby(waiting.tolist(), lambda index: int(fleet.agents["errand"][index])):
        lookout = _Lookout(world, errand_of(world, number), meter)
        for index in group:
            steps_left -= lookout.send_on(index, steps_left)
            if meter.work > LOOKING_WORK or meter.searched > LOOKING_SEARCHED:
                return


class _Lookout:
    """Finds new ways for the waiting agents of one errand."""

    def __init__(self, world: World, errand: Errand, meter: Meter) -> None:
        self._world, self._errand, self._meter = world, errand, meter
        self._fleet, self._roster, self._tick = world.the(Fleet), world.the(Roster), world.the(Clock).tick
        self._sinks, self._starts = Sinks(world, errand, meter), dict[int, int | None]()

    def send_on(self, index: int, most_steps: int) -> int:
        """To another sink, or else home. Returns how many steps that adds to its path."""
        fleet, roster, sinks, agent = self._fleet, self._roster, self._sinks, self._fleet.agents[index]
        self._meter.charge(2 * BY_HAND)
        agent["due"] = self._tick + PATIENCE
        if (start := self._start(int(fleet.cell_at(agent, 0)))) is None:
            return 0
        home = int(roster.index_of(agent["home"])) if agent["home"] in roster else None
        bookings = sinks.book((start,), 1, home) or ([] if home is None else sinks.book_home(start, home))
        if not bookings or len(bookings[0].path) - 1 > most_steps:
            sinks.cancel(bookings)
            return 0
        unit, path, _ = bookings[0]
        self._world.the(BinTable).reserve(roster.rows(self._errand.resource)[unit], self._errand.load)
        agent["sink"], agent["path"], agent["length"] = roster.entities[unit], fleet.keep(path), len(path)
        agent["left"], agent["due"] = self._tick, self._tick + len(path) * fleet.paces[agent["errand"]]
        return len(path) - 1

    def _start(self, cell: int) -> int | None:
        """One whose own tile is gone takes to the nearest that is left."""
        network = self._sinks.frontage.network
        if network.laid[cell]:
            return cell
        if cell not in self._starts:
            self._meter.charge(IN_COLUMN * network.grid.size)
            self._starts[cell] = network.nearest_to(cell)
        return self._starts[cell]
