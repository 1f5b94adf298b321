"""What the power game lets rule scripts read of it, and do to it."""

from dataclasses import dataclass, field

import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.tiles import Ints, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import Plant, buildings
from mmv_arcade.sim.buildings.construction import build
from mmv_arcade.sim.rank import Rank
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.rules import MILLI, Rules


@dataclass
class _Readings:
    routed_at: int = -1  # nothing that they show changes without a routing
    columns: dict[str, Ints] = field(default_factory=dict)


class PowerHost:
    def local(self, world: World, name: str) -> Ints:
        """Only a plant can be inactive, and only what needs power can lack it."""
        readings, routed_at = world.derived(_readings), world.resource(Supply).routed_at
        if readings.routed_at != routed_at:
            states = [
                (b.tier, b.generator.active, True)
                if isinstance(b, Plant)
                else (b.tier, True, b.consumer.powered)
                for b in buildings(world)
            ]
            columns = np.array(states, dtype=np.int64).reshape(-1, 3).T
            readings.routed_at = routed_at
            readings.columns = dict(zip(("tier", "active", "powered"), columns, strict=True))
        return readings.columns[name]

    def overall(self, world: World, name: str) -> int:
        supply = world.resource(Supply)
        return {
            "level": world.resource(Rank).level,
            "daylight": int(world.resource(Clock).daylight),
            "poweroutput": supply.output // MILLI,
            "powerused": supply.delivered // MILLI,
        }[name]

    def create(self, world: World, kind: str, tile: Tile) -> None:
        build(world, world.resource(Rules).kind(kind), 1, tile)


def _readings(world: World) -> _Readings:
    return _Readings()
