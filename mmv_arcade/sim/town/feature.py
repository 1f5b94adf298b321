"""The feature that runs a level's rule scripts, with its part of the hash and of the report."""

import hashlib
from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from mmv_arcade.engine.bins import Bins, BinTable, Resource
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.feature import Feature
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.sim.buildings.components import Built, buildings
from mmv_arcade.sim.glassbox.agents import AgentTable
from mmv_arcade.sim.glassbox.layers import Diffuse, Layers, fell
from mmv_arcade.sim.glassbox.rule_context import Globals, ScriptHost, ScriptTotals
from mmv_arcade.sim.glassbox.scheduler import RunRules, run_start_rules
from mmv_arcade.sim.glassbox.script import MONEY, Script
from mmv_arcade.sim.glassbox.traffic.queues import Traffic
from mmv_arcade.sim.glassbox.travel import MoveAgents, lose_sink
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.level import Level, StartingPaint
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.town.host import PowerHost
from mmv_arcade.sim.town.orders import Adjust, RepairUnit
from mmv_arcade.sim.town.painting import LayNetwork, PaintZone
from mmv_arcade.sim.town.records import RECORDS
from mmv_arcade.sim.town.traffic import follow_roads, strand_agents
from mmv_arcade.sim.town.units import ScriptUnit, Unit, units
from mmv_arcade.sim.treasury import Treasury


def _create(world: World, level: Level) -> None:
    script, table = level.rules.script, world.resource(BinTable)
    named = {
        name: table.open(Resource(name), held.start, held.capacity) for name, held in script.globals.items()
    }
    parts = (
        Layers.create(script, level.ground),
        UnitTable(script),
        AgentTable(script),
        ScriptTotals(level.seed),
    )
    world.spawned += 1  # see RESERVED_IDS
    world.set_resources(script, Globals({**named, MONEY: world.resource(Treasury).money}), *parts)


def _populate(host: ScriptHost, world: World, level: Level) -> None:
    for stroke in level.paints:
        _paint(world, stroke)
    follow_roads(world)
    run_start_rules(world, host)


def _on_build(world: World, entity: Entity) -> None:
    """Open a new building's script bins, and add it to the unit table. Fuel bins exist already."""
    kind, bins = world.get(entity, Built).kind, world.get(entity, Bins).named
    for name, spec in world.resource(Script).kinds[kind.id].bins.items():
        if name not in bins:
            bins[name] = world.resource(BinTable).open(Resource(name), spec.start, spec.capacity)
    cell = world.resource(Layers).grid.of(world.get(entity, Tile))
    world.resource(UnitTable).add(entity, kind.id, cell, bins)
    fell(world, cell)


def _on_change(world: World, entity: Entity) -> None:
    """Give a unit that has become another kind the capacities of that kind."""
    if unit := world.row(entity, Unit):
        table, bins = world.resource(BinTable), unit.stocks.named
        for name, spec in unit.definition.bins.items():
            table.resize(bins[name], spec.capacity)
        world.resource(UnitTable).set_kind(entity, unit.kind.id, bins)


def _on_scrap(world: World, entity: Entity) -> None:
    lose_sink(world, entity)
    strand_agents(world, entity)
    world.resource(UnitTable).remove(entity)


def _paint(world: World, stroke: StartingPaint) -> None:
    """Apply a level's starting paint, free of charge. It skips the tiles that cannot take it."""
    layers, (what, name, start, end, value) = world.resource(Layers), stroke
    if what == "network":
        LayNetwork(name, start, end).lay(world)
    elif what == "zone":
        layers.zone(name, PaintZone(name, start, end).cells(world))
    else:
        layers.maps[name][layers.grid.rectangle(start, end)] = value


def _hash_state(world: World) -> object:
    """The hashed state. Recordings depend on this exact shape."""
    table, layers, agent_table = world.resource(BinTable), world.resource(Layers), world.resource(AgentTable)
    ahead, _ = agent_table.paths(agent_table.step_of(agent_table.agents, world.resource(Clock).tick))
    rows = [row for building in buildings(world) for row in building.stocks.named.values()]
    return {
        "globals": {name: table.parts(row) for name, row in world.resource(Globals).named.items()},
        "maps": {name: _digest(amounts) for name, amounts in layers.maps.items()},
        "networks": {
            name: _digest(np.flatnonzero(network.laid)) for name, network in layers.networks.items()
        },
        "zones": {name: _digest(np.flatnonzero(cells)) for name, cells in layers.zones.items()},
        "units": [[u.at, u.kind.id, u.consumer.received, u.consumer.powered] for u in units(world)],
        "bins": _digest(table.column(np.array(rows, dtype=np.int64))),
        "agents": [
            _digest(ahead),
            *(_digest(agent_table.agents[key]) for key in ("rule", "home", "sink", "due")),
        ],
        "events": {" ".join(cue): count for cue, count in world.resource(ScriptTotals).cues.items()},
    }


def _report(world: World) -> dict[str, Any]:
    script, table, agent_table = world.resource(Script), world.resource(BinTable), world.resource(AgentTable)
    traffic = world.resource(Traffic) if script.has_traffic else Traffic()
    senders = [agent_table.agents["rule"], *(queues.rules() for queues in traffic.networks.values())]
    carrying, counts = (
        Counter[str](),
        np.bincount(np.concatenate(senders), minlength=len(script.agent_orders)),
    )
    for rule, count in zip(script.agent_orders, counts.tolist(), strict=True):
        assert rule.agent_order
        carrying[script.display_name(rule.agent_order.resource)] += count * rule.agent_order.load
    cues = (cue for rule in script.rules.values() for cue in (*rule.success.cues, *rule.failure.cues))
    return {
        "globals": {
            script.display_name(name): table.units(world.resource(Globals).named[name])
            for name in script.globals
        },
        "maps": {
            script.display_name(name): int(amounts.sum())
            for name, amounts in world.resource(Layers).maps.items()
        },
        "units": [_unit_report(script, table, unit) for unit in units(world)],
        "agents": {"count": int(counts.sum()), "carrying": dict(carrying)},
        "traffic": {
            "queued": traffic.queued(world.resource(Clock).tick),
            "trips": traffic.trips + agent_table.sent - agent_table.count,
        },
        "events": {" ".join(cue): world.resource(ScriptTotals).cues.get(cue, 0) for cue in cues},
    }


def _unit_report(script: Script, table: BinTable, unit: Unit) -> dict[str, Any]:
    bins = {script.display_name(name): table.units(row) for name, row in unit.stocks.named.items()}
    return {"kind": unit.kind.name, "at": list(unit.at), "bins": bins, "powered": unit.consumer.powered}


def _digest(column: Any) -> str:
    return hashlib.sha256(np.ascontiguousarray(column, dtype="<i8").data).hexdigest()


def host_for(rules: Rules) -> ScriptHost:
    if rules.live_grid:
        from mmv_arcade.sim.town.grid_host import GridHost  # a classic game starts without importing the grid

        return GridHost()
    return PowerHost()


def scripts_feature(host: ScriptHost) -> Feature:
    return Feature(
        create=_create,
        populate=partial(_populate, host),
        systems=(RunRules(host), Diffuse(), MoveAgents()),
        orders=(Adjust, RepairUnit),
        components={"script_unit": ScriptUnit},
        records=RECORDS,
        derived=(Script, UnitTable),
        hash_state=lambda world: {"scripts": _hash_state(world)},
        report=_report,
        on_build=_on_build,
        on_change=_on_change,
        on_scrap=_on_scrap,
    )
