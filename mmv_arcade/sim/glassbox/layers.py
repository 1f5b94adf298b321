"""The per-tile layers: maps, networks and zones."""

from __future__ import annotations

from dataclasses import dataclass, replace

import esper
import numpy as np

from mmv_arcade.engine.clock import Clock
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Ints, Mask, Terrain
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.cells import Cells
from mmv_arcade.sim.glassbox.networks import Network
from mmv_arcade.sim.glassbox.script import Script
from mmv_arcade.sim.glassbox.unit_table import UnitTable

DIFFUSION_TICKS = 10


@dataclass(eq=False)
class Layers:
    """The layers, as arrays indexed by cell. Only the maps are changed in place; the rest are replaced."""

    grid: Cells
    buildable: Mask
    maps: dict[str, Ints]
    networks: dict[str, Network]
    zones: dict[str, Mask]

    def __copy__(self) -> Layers:
        maps = {name: amounts.copy() for name, amounts in self.maps.items()}
        return replace(self, maps=maps, networks=self.networks.copy(), zones=self.zones.copy())

    @classmethod
    def create(cls, script: Script, ground: Ground) -> Layers:
        grid, terrain = Cells(ground.width, ground.height), ground.terrain.ravel()
        written = terrain if ground.woods is None else np.where(ground.woods.ravel(), Terrain.FOREST, terrain)
        nowhere, maps = np.zeros(grid.size, dtype=bool), {}
        for name, kind in script.maps.items():
            maps[name] = np.full(grid.size, kind.start, dtype=np.int64)
            for soil, start in kind.on.items():
                maps[name][written == soil] = start
        networks = {name: Network(grid, nowhere) for name in script.networks}
        return cls(grid, np.isin(terrain, OPEN_LAND), maps, networks, dict.fromkeys(script.zones, nowhere))

    def network_at(self, cell: int) -> str | None:
        return next((name for name, network in self.networks.items() if network.laid[cell]), None)

    def lay(self, name: str, cells: Mask) -> None:
        self.networks[name] = self.networks[name].with_cells(self.networks[name].laid | cells)

    def zone(self, name: str | None, cells: Mask) -> None:
        """Put cells in a zone, or in none, and take them out of every other."""
        self.zones = {
            other: tiles | cells if other == name else tiles & ~cells for other, tiles in self.zones.items()
        }

    def clear(self, cells: Mask) -> None:
        self.networks = {
            name: network.with_cells(network.laid & ~cells) for name, network in self.networks.items()
        }
        self.zone(None, cells)


def fell(world: World, cells: Mask | int) -> None:
    """Empty the clearable maps on these cells."""
    for name, kind in world.resource(Script).maps.items():
        if kind.clearable:
            world.resource(Layers).maps[name][cells] = 0


def unbuilt(world: World) -> Mask:
    """A mask of the open land with no building."""
    cells = world.resource(Layers).buildable.copy()
    cells[world.resource(UnitTable).cells] = False
    return cells


def free(world: World) -> Mask:
    """A mask of the cells where a zone may create a unit."""
    cells = unbuilt(world)
    for network in world.resource(Layers).networks.values():
        cells &= ~network.laid
    return cells


class Diffuse(esper.Processor):
    def process(self, world: World) -> None:
        if world.resource(Clock).tick % DIFFUSION_TICKS == 0:
            land = world.resource(Layers)
            for name, kind in world.resource(Script).maps.items():
                if kind.diffuse:
                    diffuse(land.maps[name].reshape(land.grid.height, land.grid.width), kind.diffuse)


def drift(amounts: Ints, per_mille: int) -> None:
    """Move a share of each tile's amount one tile east, and off the map at its edge."""
    moved = amounts * per_mille // 1000
    amounts -= moved
    amounts[:, 1:] += moved[:, :-1]


def diffuse(amounts: Ints, percent: int) -> None:
    def flow(gap: Ints) -> Ints:
        return abs(gap) * percent // 100 * np.sign(gap)

    east, south = flow(amounts[:, :-1] - amounts[:, 1:]), flow(amounts[:-1] - amounts[1:])
    amounts[:, :-1] -= east
    amounts[:, 1:] += east
    amounts[:-1] -= south
    amounts[1:] += south
