"""Agents arriving, and finding another way when theirs is gone. Nothing carried is ever lost."""

from functools import partial
from typing import Any

import esper
import numpy as np

from mmv_arcade.core.clock import Clock
from mmv_arcade.core.grid import Ints, Mask
from mmv_arcade.core.world import World
from mmv_arcade.glassbox.agents import NOWHERE, Fleet
from mmv_arcade.glassbox.bins import BinTable
from mmv_arcade.glassbox.land import Land
from mmv_arcade.glassbox.roster import Roster
from mmv_arcade.glassbox.script import Errand, Script
from mmv_arcade.glassbox.sinks import Booking, Sinks

PATIENCE = 20  # ticks that a waiting agent lets pass before it looks again


class MoveAgents(esper.Processor):
    def process(self, world: World) -> None:
        fleet, table, tick = world.the(Fleet), world.the(BinTable), world.the(Clock).tick
        due = fleet.agents["due"] <= tick
        if not due.any():
            return
        arriving = due & (fleet.agents["sink"] != NOWHERE)
        rows, loads = reservations(world, fleet.agents.compress(arriving))
        table.reserve(rows, -loads)
        table.add(rows, loads)
        fleet.drop(arriving)
        if not arriving[due].all():
            _look_again(world, np.flatnonzero(fleet.agents["due"] <= tick))


def errand_of(world: World, number: int) -> Errand:
    errand = world.the(Script).errands[number].errand
    assert errand
    return errand


def reservations(world: World, agents: Any) -> tuple[Ints, Ints]:
    """The bin that each of these is bound for, and its load."""
    roster, errands = world.the(Roster), agents["errand"]
    units, rows = roster.index_of(agents["sink"]), np.zeros(len(agents), dtype=np.int64)
    for number in np.unique(errands).tolist():
        rows[errands == number] = roster.rows(errand_of(world, number).resource)[units[errands == number]]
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
    starts = fleet.keep(cells.tolist()) + np.arange(len(cells))
    for key, value in {"sink": NOWHERE, "left": tick, "due": tick + 1, "path": starts, "length": 1}.items():
        fleet.agents[key][which] = value


def _look_again(world: World, waiting: Ints) -> None:
    fleet, roster, tick = world.the(Fleet), world.the(Roster), world.the(Clock).tick
    fleet.agents["due"][waiting] = tick + PATIENCE
    errands = fleet.agents["errand"][waiting]
    for number in np.unique(errands).tolist():
        errand, own = errand_of(world, number), waiting[errands == number]
        sinks, network = Sinks(world, errand), world.the(Land).networks[errand.network]
        cells = fleet.cell_at(fleet.agents[own], 0).tolist()
        # One whose own tile is gone takes to the nearest that is left.
        starts = {cell: network.nearest_to(cell) for cell in set(cells)}
        for index, cell, entity in zip(own.tolist(), cells, fleet.agents["home"][own].tolist(), strict=True):
            if (start := starts[cell]) is None:
                continue
            home = int(roster.index_of(entity)) if entity in roster else None
            for unit, path, _ in sinks.book((start,), 1, home) or _way_home(sinks, start, home, errand.load):
                world.the(BinTable).reserve(roster.rows(errand.resource)[unit], errand.load)
                kept, agent = fleet.keep(path), fleet.agents[index]
                agent["sink"], agent["path"], agent["length"] = roster.entities[unit], kept, len(path)
                agent["left"], agent["due"] = tick, tick + len(path) * fleet.paces[number]


def _way_home(sinks: Sinks, start: int, home: int | None, load: int) -> list[Booking]:
    if home is None or sinks.room[home] < load:
        return []
    network, doors = sinks.frontage.network, sinks.frontage.doors[home]
    if all(network.regions[door] != network.regions[start] for door in doors):
        return []
    path = network.path((start,), partial(np.isin, test_elements=doors))
    assert path, "they are in one region"
    sinks.use(home, load)
    return [Booking(home, path, 1)]
