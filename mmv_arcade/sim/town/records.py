"""The rule engine's state in a save: its globals and totals, its layers, and its agents."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import MinLen

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.feature import InvalidState, Record
from mmv_arcade.engine.fields import Amount, Parts, SignedTotal
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.agents import AGENT, MAX_AGENTS, MAX_STEPS, NOWHERE, AgentTable
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.rule_context import Globals, ScriptTotals
from mmv_arcade.sim.glassbox.script import Cue, Script
from mmv_arcade.sim.glassbox.travel import agent_order, reservations
from mmv_arcade.sim.glassbox.unit_table import NO_BIN, UnitTable


@dataclass
class _Totals:
    globals: dict[str, Parts]
    events: dict[str, SignedTotal]
    earned_today: SignedTotal
    earned_yesterday: SignedTotal
    agents_sent: Parts
    backlog: Parts = 0


@dataclass
class _Layer:
    part: str  # "map", "network" or "zone"
    name: str
    values: list[Amount]  # a map's by cell; for a network or a zone, the cells that it has


@dataclass
class _Agent:
    serial: Parts
    rule: str
    home: Amount
    sink: Amount
    left: Parts
    due: Parts
    path: Annotated[list[Amount], MinLen(1)]  # what is still ahead


def _save_totals(world: World) -> Iterator[_Totals]:
    totals, bins = world.resource(ScriptTotals), world.resource(Globals).named
    yield _Totals(
        {name: world.resource(BinTable).parts(bins[name]) for name in world.resource(Script).globals},
        {" ".join(cue): count for cue, count in totals.cues.items()},
        totals.earned_today,
        totals.earned_yesterday,
        world.resource(AgentTable).sent,
        totals.backlog,
    )


def _load_totals(world: World, records: Iterator[_Totals]) -> None:
    totals = world.resource(ScriptTotals)
    for saved in records:
        if saved.globals.keys() != world.resource(Script).globals.keys():
            raise InvalidState("these are not the scripts' globals")
        for name, parts in saved.globals.items():
            world.resource(BinTable).restore(world.resource(Globals).named[name], parts)
        totals.cues = {Cue(*text.partition(" ")[::2]): count for text, count in saved.events.items()}
        totals.earned_today, totals.earned_yesterday = saved.earned_today, saved.earned_yesterday
        world.resource(AgentTable).sent, totals.backlog = saved.agents_sent, saved.backlog


def _save_layers(world: World) -> Iterator[_Layer]:
    layers = world.resource(Layers)
    for name, amounts in layers.maps.items():
        yield _Layer("map", name, amounts.tolist())
    for name, network in layers.networks.items():
        yield _Layer("network", name, np.flatnonzero(network.laid).tolist())
    for name, cells in layers.zones.items():
        yield _Layer("zone", name, np.flatnonzero(cells).tolist())


def _load_layers(world: World, records: Iterator[_Layer]) -> None:
    layers = world.resource(Layers)
    for saved in records:
        values = np.array(saved.values, dtype=np.int64)
        if saved.part == "map" and saved.name in layers.maps and len(values) == layers.grid.size:
            if values.max() > world.resource(Script).maps[saved.name].capacity:
                raise InvalidState("a tile is above this map's capacity")
            layers.maps[saved.name] = values
            continue
        known = {"network": layers.networks.keys(), "zone": layers.zones.keys()}.get(saved.part, ())
        if saved.name not in known or values.max(initial=0) >= layers.grid.size:
            raise InvalidState("the level has no such map, network or zone")
        paint = layers.lay if saved.part == "network" else layers.zone
        paint(saved.name, np.bincount(values, minlength=layers.grid.size) > 0)


def _save_agents(world: World) -> Iterator[_Agent]:
    table, rules = world.resource(AgentTable), world.resource(Script).agent_orders
    agents = table.agents
    steps = table.step_of(agents, world.resource(Clock).tick)
    cells, ends = table.paths(steps)[0].tolist(), np.cumsum(agents["length"] - steps).tolist()
    lefts = (agents["left"] + steps * table.paces[agents["rule"]]).tolist()
    for (serial, rule, home, sink, _, due, *_), left, start, end in zip(
        agents.tolist(), lefts, [0, *ends], ends, strict=False
    ):
        yield _Agent(serial, rules[rule].name, home, sink, left, due, cells[start:end])


def _load_agents(world: World, records: Iterator[_Agent]) -> None:
    table, rows, cells = world.resource(AgentTable), list[tuple[int, ...]](), list[int]()
    if table.count:
        raise InvalidState("the agents are not all together")
    for saved in records:
        if len(rows) == MAX_AGENTS or len(cells) + len(saved.path) > MAX_STEPS:
            raise InvalidState("the agents are above the limit on their number, or on their steps")
        trip = saved.home, saved.sink, saved.left, saved.due, len(cells), len(saved.path)
        rows.append((saved.serial, _checked_rule(world, saved), *trip))
        cells += saved.path
    agents = np.array(rows, dtype=AGENT)
    agents["path"] += table.keep(cells)
    table.agents = agents
    world.resource(BinTable).reserve(*reservations(world, agents[agents["sink"] != NOWHERE]))


def _checked_rule(world: World, saved: _Agent) -> int:
    """The number of the rule that sent it."""
    units, rule = world.resource(UnitTable), world.resource(Script).agent_order_numbers.get(saved.rule)
    if rule is None or max(saved.path) >= world.resource(Layers).grid.size:
        raise InvalidState("no such agent could have been sent")
    bins = units.rows(agent_order(world, rule).resource)
    if saved.sink != NOWHERE and (saved.sink not in units or bins[units.index_of(saved.sink)] == NO_BIN):
        raise InvalidState("there is no such sink")
    if saved.left > world.resource(Clock).tick:
        raise InvalidState("this agent has not left yet")
    return rule


RECORDS = {
    "scripts": Record(_Totals, _save_totals, _load_totals, (Globals, ScriptTotals)),
    "layer": Record(_Layer, _save_layers, _load_layers, (Layers,)),
    "agent": Record(_Agent, _save_agents, _load_agents, (AgentTable,)),
}
