"""A town's side of `ScriptHost`: its power and weather come from the live grid."""

from typing import Any

import esper
import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.feature import Feature, measure
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.layers import DIFFUSION_TICKS, Layers, drift
from mmv_arcade.sim.glassbox.rule_context import Targets
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.grid.columns import values_for
from mmv_arcade.sim.grid.components import RatedBuilding
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.sim.town.host import PowerHost
from mmv_arcade.sim.town.substations import UNFED, dark_cells, feeders
from mmv_arcade.sim.weather.calendar import current_hour
from mmv_arcade.sim.weather.weather import Weather, WeatherSpan

DRIFTS = 2  # in an hour
LIGHT_AIR = 300  # per mille of a full wind: air still moves when it turns no turbine


class GridHost(PowerHost):
    def local(self, world: World, name: str) -> Ints:
        table = world.resource(UnitTable)
        if name == "powered":
            return ~dark_cells(world)[table.cells] * 1
        column, plants = np.ones(len(table), dtype=np.int64), world.query(RatedBuilding)
        column[table.index_of([plant.entity for plant in plants])] = [
            plant.tier if name == "tier" else plant.switch.active for plant in plants
        ]
        return column

    def global_value(self, world: World, name: str) -> int:
        if name in ("poweroutput", "powerused"):
            return measure(world, "output" if name == "poweroutput" else "delivered") // MILLI
        return super().global_value(world, name)

    def figure(self, world: World, name: str, targets: Targets) -> Any:
        match name:
            case "fed":
                return (feeders(world)[targets.cells] != UNFED) * 1
            case "output":
                hour, entities = (
                    world.resource(GridLog).latest,
                    world.resource(UnitTable).entities[targets.units],
                )
                return values_for(entities, hour.plants.entity, hour.plants.output) if hour else 0
            case "temperature" | "wind":
                return int(getattr(_weather(world), name)[0]) // 10
            case "rain" | "storm":
                return int(getattr(_weather(world), name)[0] > 0)
        return super().figure(world, name, targets)


class Drift(esper.Processor):
    def process(self, world: World) -> None:
        if world.resource(Clock).tick % DIFFUSION_TICKS == 0:
            land, wind = world.resource(Layers), int(_weather(world).wind[0])
            strength = LIGHT_AIR + wind * (1000 - LIGHT_AIR) // 1000
            for name, kind in world.resource(Script).maps.items():
                for _ in range(DRIFTS if kind.drift else 0):
                    drift(land.maps[name].reshape(-1, land.grid.width), kind.drift * strength // 100)


def _weather(world: World) -> WeatherSpan:
    return world.resource(Weather).actual(current_hour(world), 1)


WIND = Feature(systems=(Drift(),))
