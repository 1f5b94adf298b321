"""The tiles that power can cross."""

from functools import lru_cache

import numpy as np

from mmv_arcade.engine.grid_graph import GridGraph
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.rules import Rules


def power_graph(world: World) -> GridGraph:
    blocks = world.resource(Rules).blocks
    # A building never blocks, even on a kind of ground that does.
    built = frozenset(world.resource(BuildingIndex).built if blocks.intersection(OPEN_LAND) else ())
    return _graph(world.resource(Ground), blocks, built)


@lru_cache(maxsize=2)
def _graph(ground: Ground, blocks: frozenset[Terrain], built: frozenset[Tile]) -> GridGraph:
    passable = ~np.isin(ground.terrain, list(blocks))
    for x, y in built:
        passable[y, x] = True
    return GridGraph(passable)
