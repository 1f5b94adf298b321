"""The rule engine's lines in a snapshot, after the buildings. Each has a `part` that says what it is."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.world import World
from mmv_arcade.formats.json_lines import BadLine, checked
from mmv_arcade.formats.schema import Amount, Parts, Schema
from mmv_arcade.sim.glassbox.agents import AGENT, MOST_AGENTS, MOST_STEPS, NOWHERE, AgentTable
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.rule_context import Globals
from mmv_arcade.sim.glassbox.scheduler import ScriptTotals
from mmv_arcade.sim.glassbox.script import Cue, Script
from mmv_arcade.sim.glassbox.travel import agent_order, reservations
from mmv_arcade.sim.glassbox.unit_table import NO_BIN, UnitTable

Whole = Annotated[int, Field(ge=-(10**40), le=10**40)]


class _Engine(Schema):
    part: str
    globals: dict[str, Parts]
    events: dict[str, Whole]
    earned_today: Whole
    earned_yesterday: Whole
    agents_sent: Parts
    backlog: Parts = 0


class _Layer(Schema):
    part: str
    name: str
    values: list[Amount]  # a map's by cell; for a network or a zone, the cells that it has


class _Agent(Schema):
    part: str
    serial: Parts
    rule: str
    home: Amount
    sink: Amount
    left: Parts
    due: Parts
    path: Annotated[list[Amount], Field(min_length=1)]  # what is still ahead


def snapshot(world: World) -> Iterator[dict[str, Any]]:
    script, land, agent_table, totals = (
        world.resource(Script),
        world.resource(Layers),
        world.resource(AgentTable),
        world.resource(ScriptTotals),
    )
    yield {
        "part": "engine",
        "globals": {
            name: world.resource(BinTable).parts(world.resource(Globals).named[name])
            for name in script.globals
        },
        "events": {" ".join(cue): count for cue, count in totals.cues.items()},
        "earned_today": totals.earned_today,
        "earned_yesterday": totals.earned_yesterday,
        "agents_sent": agent_table.sent,
        "backlog": totals.backlog,
    }
    for name, amounts in land.maps.items():
        yield {"part": "map", "name": name, "values": amounts.tolist()}
    for part, layers in (
        ("network", {name: n.laid for name, n in land.networks.items()}),
        ("zone", land.zones),
    ):
        for name, cells in layers.items():
            yield {"part": part, "name": name, "values": np.flatnonzero(cells).tolist()}

    agents = agent_table.agents
    steps = agent_table.step_of(agents, world.resource(Clock).tick)
    cells, ends = agent_table.paths(steps)[0].tolist(), np.cumsum(agents["length"] - steps).tolist()
    lefts = (agents["left"] + steps * agent_table.paces[agents["errand"]]).tolist()
    for (serial, errand, home, sink, _, due, *_), left, start, end in zip(
        agents.tolist(), lefts, [0, *ends], ends, strict=False
    ):
        trip = {"home": home, "sink": sink, "left": left, "due": due, "path": cells[start:end]}
        yield {"part": "agent", "serial": serial, "rule": script.agent_orders[errand].name, **trip}


class Restoring:
    """Takes those lines one by one. Raises BadLine."""

    def __init__(self, world: World) -> None:
        self._world, self._script, self._land = world, world.resource(Script), world.resource(Layers)
        self._agents: list[tuple[int, ...]] = []
        self._cells: list[int] = []

    def take(self, line: dict[str, Any]) -> None:
        if line["part"] == "engine":
            self._engine(checked(_Engine, line))
        elif line["part"] == "agent":
            self._agent(checked(_Agent, line))
        else:
            self._layer(checked(_Layer, line))

    def finish(self) -> None:
        agent_table, agents = self._world.resource(AgentTable), np.array(self._agents, dtype=AGENT)
        agents["path"] += agent_table.keep(self._cells)
        agent_table.agents = agents
        self._world.resource(BinTable).reserve(*reservations(self._world, agents[agents["sink"] != NOWHERE]))

    def _engine(self, saved: _Engine) -> None:
        world, totals = self._world, self._world.resource(ScriptTotals)
        if saved.globals.keys() != self._script.globals.keys():
            raise BadLine("these are not the scripts' globals", "globals")
        for name, parts in saved.globals.items():
            world.resource(BinTable).restore(world.resource(Globals).named[name], parts)
        totals.cues = {Cue(*text.partition(" ")[::2]): count for text, count in saved.events.items()}
        totals.earned_today, totals.earned_yesterday = saved.earned_today, saved.earned_yesterday
        world.resource(AgentTable).sent, totals.backlog = saved.agents_sent, saved.backlog

    def _layer(self, saved: _Layer) -> None:
        land, values = self._land, np.array(saved.values, dtype=np.int64)
        if saved.part == "map" and saved.name in land.maps and len(values) == land.grid.size:
            if values.max() > self._script.maps[saved.name].capacity:
                raise BadLine("a tile is above this map's capacity", "values")
            land.maps[saved.name] = values
            return
        known = {"network": land.networks.keys(), "zone": land.zones.keys()}.get(saved.part, ())
        if saved.name not in known or values.max(initial=0) >= land.grid.size:
            raise BadLine("the level has no such map, network or zone", "name")
        (land.lay if saved.part == "network" else land.zone)(
            saved.name, np.bincount(values, minlength=land.grid.size) > 0
        )

    def _agent(self, saved: _Agent) -> None:
        unit_table, errand = self._world.resource(UnitTable), self._script.agent_order_numbers.get(saved.rule)
        if errand is None or max(saved.path) >= self._land.grid.size:
            raise BadLine("no such agent could have been sent", "rule")
        if len(self._agents) == MOST_AGENTS or len(self._cells) + len(saved.path) > MOST_STEPS:
            raise BadLine("the agents are above the limit on their number, or on their steps", "path")
        rows = unit_table.rows(agent_order(self._world, errand).resource)
        if saved.sink != NOWHERE and (
            saved.sink not in unit_table or rows[unit_table.index_of(saved.sink)] == NO_BIN
        ):
            raise BadLine("there is no such sink", "sink")
        if saved.left > self._world.resource(Clock).tick:
            raise BadLine("this agent has not left yet", "left")
        trip = saved.home, saved.sink, saved.left, saved.due, len(self._cells), len(saved.path)
        self._agents.append((saved.serial, errand, *trip))
        self._cells += saved.path
