"""The power game's side of `ScriptHost`: what scripts can read and create."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY, Clock
from mmv_arcade.engine.tiles import Ints, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import buildings
from mmv_arcade.sim.buildings.construction import build
from mmv_arcade.sim.glassbox.rule_context import Targets
from mmv_arcade.sim.glassbox.script import hour_of
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.routing.components import consumers, plants
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.sim.town.units import replace_unit


@dataclass
class _Readings:
    routed_at: int = -1  # nothing that they show changes without a routing
    columns: dict[str, Ints] = field(default_factory=dict)


class PowerHost:
    def local(self, world: World, name: str) -> Ints:
        """Each unit's tier, active or powered. Only plants can be inactive, and only consumers unpowered."""
        readings, routed_at = world.cached(_readings), world.resource(Supply).routed_at
        if readings.routed_at != routed_at:
            inactive = [plant.entity for plant in plants(world) if not plant.switch.active]
            dark = [user.entity for user in consumers(world) if not user.consumer.powered]
            entities = world.resource(UnitTable).entities
            columns = np.array(
                [
                    [building.built.tier for building in buildings(world)],
                    np.isin(entities, inactive, invert=True),
                    np.isin(entities, dark, invert=True),
                ],
                dtype=np.int64,
            )
            readings.routed_at = routed_at
            readings.columns = dict(zip(("tier", "active", "powered"), columns, strict=True))
        return readings.columns[name]

    def global_value(self, world: World, name: str) -> int:
        match name:
            case "level":
                return world.resource(Rank).current
            case "daylight":
                return int(world.resource(Clock).daylight)
        supply = world.resource(Supply)
        return (supply.output if name == "poweroutput" else supply.delivered) // MILLI

    def figure(self, world: World, name: str, targets: Targets) -> Any:
        tick = max(world.resource(Clock).tick, 1)
        day = (tick - 1) // TICKS_PER_DAY + 1
        return {"hour": hour_of(tick), "day": day, "rank": world.resource(Rank).best}[name]

    def create(self, world: World, kind: str, tile: Tile) -> None:
        build(world, world.resource(Rules).kind(kind), 1, tile)

    def replace(self, world: World, tile: Tile, kind: str | None) -> None:
        replace_unit(world, tile, kind)


def _readings(world: World) -> _Readings:
    return _Readings()
