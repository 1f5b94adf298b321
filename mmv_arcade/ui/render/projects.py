"""Places the projects that donations have funded on the map. They are only decoration."""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import cycle, product

import numpy as np

from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Ints, Mask, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.economy.donations import funding
from mmv_arcade.sim.rules import Project
from mmv_arcade.ui.render.props import Prop

# A project is shown as the board game's facility that has its place in this list.
MODELS = ("dump", "signals", "lights", "toilets", "water", "recycling", "garden", "fire", "center", "power")


def project_sites(world: World) -> dict[Tile, tuple[Project, Prop]]:
    """The funded projects, in order. One that finds no free tile is left out."""
    funded = [
        (project, model)
        for (project, share), model in zip(funding(world), cycle(MODELS))
        if share == project.cost
    ]
    tiles = _free_tiles(
        world.resource(Ground), world.resource(BuildingIndex).built, world.resource(BuildingIndex).reserved
    )
    return {
        tile: (project, Prop(f"{model}-repaired", tile.x + 0.5, tile.y + 0.5, lit=True))
        for (project, model), tile in zip(funded, tiles, strict=False)
    }


def _free_tiles(ground: Ground, built: Container[Tile], reserved: Container[Tile]) -> Iterator[Tile]:
    """Yield free tiles: forest and rock first, as nothing can be built there, and adjacent ones last."""
    used: set[Tile] = set()
    for cells, apart in product(_ranked(ground), (1, 0)):
        for cell in cells:
            tile = Tile(int(cell % ground.width), int(cell // ground.width))
            near = any(max(abs(tile.x - x), abs(tile.y - y)) <= apart for x, y in used)
            if not (near or tile in built or tile in reserved):
                used.add(tile)
                yield tile


@lru_cache(maxsize=2)
def _ranked(ground: Ground) -> tuple[Ints, Ints]:
    """The cells of forest and lone crags, and those of open land, each sorted best first.

    The best have nothing tall in front of them, and no open land behind them to hide. After that, forest near
    the middle of the map is best, and open land far from it.
    """
    terrain = ground.terrain
    land, wood, rock = np.isin(terrain, OPEN_LAND), terrain == Terrain.FOREST, terrain == Terrain.ROCK

    def count(mask: Mask, across: int, down: int) -> Ints:
        """How many of each cell's three neighbours toward one corner are in the mask."""
        padded, (rows, columns) = np.pad(mask, 1).astype(int), mask.shape
        steps = ((across, 0), (0, down), (across, down))
        return np.asarray(sum(padded[1 + dy :, 1 + dx :][:rows, :columns] for dx, dy in steps))

    under_a_peak = np.any([count(rock, *corner) == 3 for corner in product((-1, 1), repeat=2)], axis=0)
    y, x = np.indices(terrain.shape)
    outward = np.hypot(x - ground.width / 2, y - ground.height / 2)
    hiding = 2 * count(wood, 1, 1) + 8 * count(rock, 1, 1) + count(land, -1, -1)
    order = np.lexsort([np.where(land, -outward, outward).ravel(), hiding.ravel()])
    return order[(wood | rock & ~under_a_peak).ravel()[order]], order[land.ravel()[order]]
