"""One town played by the game and by the reference engine, side by side."""

from fractions import Fraction
from math import inf

import numpy as np

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.feature import Features
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.sim.buildings.components import buildings
from mmv_arcade.sim.buildings.orders import Build, Scrap
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.glassbox.agents import AgentTable
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.rule_context import Globals, ScriptTotals
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.routing.components import Plant, PowerUser
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.town.painting import Clear, LayNetwork, PaintZone
from tests.glassbox.reference_engine import Bin, ReferenceEngine


class Twins:
    def __init__(self, town):
        self.town, self.session = town, start(town.level)
        self.world, self.reference = (
            self.session.world,
            ReferenceEngine(town.design, town.rows, town.level.seed),
        )

    def execute(self, order):
        if isinstance(self.session.execute(order), Refusal):
            return
        match order:
            case Build(kind, at):
                self.reference.build(kind, at)
            case Scrap(at):
                self.reference.scrap(at)
            case LayNetwork(network, corner, opposite):
                self.reference.lay(network, _rectangle(corner, opposite))
            case PaintZone(zone, corner, opposite):
                self.reference.zone(zone, _rectangle(corner, opposite))
            case Clear(corner, opposite):
                self.reference.clear(_rectangle(corner, opposite))

    def step(self):
        for feature in self.world.resource(Features):
            if "scripts" in feature.records:
                self._copy_power_state()
                self.reference.step()
            for system in feature.systems:
                system.process(self.world)

    def _copy_power_state(self):
        world, supply, table = self.world, self.world.resource(Supply), self.world.resource(BinTable)
        self.reference.globals |= {
            "money": Bin(Fraction(table.parts(world.resource(Globals).named["money"]), 240)),
            "level": Bin(world.resource(Rank).current),
            "daylight": Bin(world.resource(Clock).daylight),
            "poweroutput": Bin(Fraction(supply.output, 1000)),
            "powerused": Bin(Fraction(supply.delivered, 1000)),
        }
        for building, unit in zip(buildings(world), self.reference.units, strict=True):
            plant, user = world.row(building.entity, Plant), world.row(building.entity, PowerUser)
            unit.bins["tier"] = Bin(building.tier)
            unit.bins["active"] = Bin(not plant or plant.switch.active)
            unit.bins["powered"] = Bin(not user or user.consumer.received >= user.need)
            if plant:
                fuel = unit.bins.setdefault("coal", Bin(0))
                fuel.amount = Fraction(table.parts(building.stocks.named["coal"]), 240)
                fuel.capacity = self.town.level.rules.tank_days * plant.burn or inf

    def fast_state(self):
        world, table, layers, agent_table = (
            self.world,
            *map(self.world.resource, (BinTable, Layers, AgentTable)),
        )
        places = {building.entity: building.at for building in buildings(world)}
        cells = agent_table.cell_at(
            agent_table.agents, agent_table.step_of(agent_table.agents, world.resource(Clock).tick)
        )

        def amount(row, in_240ths):
            return Fraction(table.parts(row), 240) if in_240ths else table.parts(row)

        def bins(building):
            fuels = fuels_of(building.kind)
            return {
                name: (amount(row, name in fuels), table.reserved(row))
                for name, row in building.stocks.named.items()
            }

        return {
            "globals": {
                name: amount(row, name == "money") for name, row in world.resource(Globals).named.items()
            },
            "maps": {name: amounts.tolist() for name, amounts in layers.maps.items()},
            "networks": {
                name: set(map(layers.grid.tile, np.flatnonzero(way.laid)))
                for name, way in layers.networks.items()
            },
            "units": [(building.at, bins(building)) for building in buildings(world)],
            "agents": [
                (layers.grid.tile(cell), places.get(sink), due)
                for cell, (sink, due) in zip(cells, agent_table.agents[["sink", "due"]].tolist(), strict=True)
            ],
            "events": {" ".join(cue): count for cue, count in world.resource(ScriptTotals).cues.items()},
        }

    def reference_state(self):
        reference = self.reference

        def bins(unit):
            return {
                name: (one.amount, one.reserved)
                for name, one in unit.bins.items()
                if name in ("coal", "logs")
            }

        return {
            "globals": {
                name: reference.globals[name].amount for name in (*reference.design.globals, "money")
            },
            "maps": {name: [one.amount for one in tiles.values()] for name, tiles in reference.maps.items()},
            "networks": reference.roads.laid,
            "units": [(unit.at, bins(unit)) for unit in reference.units],
            "agents": [
                (a.ahead(reference.tick)[0], a.sink and a.sink.at, a.due) for a in reference.roads.agents
            ],
            "events": +reference.events,
        }


def _rectangle(corner, opposite):
    (left, right), (top, bottom) = sorted((corner.x, opposite.x)), sorted((corner.y, opposite.y))
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
