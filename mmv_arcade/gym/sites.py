"""Where an action puts a plant, and which town it joins another to."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Ints, Terrain, Tile, beside_any
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex, Site, site_of
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.grid.components import Dispatchable, GridPlant, LinePath
from mmv_arcade.sim.grid.lines import plan_span
from mmv_arcade.sim.grid.model import GridModel
from mmv_arcade.sim.grid.sites import site_percents
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.rules import Rules

REACH = 6  # steps from the town, as if there were no rock
PERCENT_A_STEP = 5  # a site must have so much more sun or wind to be worth each step of line


class Sites:
    """Finds sites in one valley. It keeps its searches, since a new building can only rule sites out."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._built: set[object] = set()
        self._wakes: set[Tile] = set()
        self._candidates: dict[tuple[Tile, Site, str], list[Tile]] = {}  # the best is last
        self._spans: dict[tuple[Tile, Tile], LinePath | None] = {}

    def refresh(self) -> None:
        """Call this when the buildings have changed."""
        built: set[object] = set(self._world.resource(BuildingIndex).built.values())
        if not built >= self._built:
            self._candidates.clear()
        self._built = built
        self._wakes = {
            Tile(plant.at.x + dx, plant.at.y + dy)
            for plant in self._world.query(GridPlant)
            if plant.unit.follows == "wind"
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
        }

    def plant_site(self, kind: BuildingKind, town: Tile) -> LinePath | None:
        """The way from the best free site to the town. A turbine is never put beside another."""
        follows = unit.follows if (unit := kind.get(Dispatchable)) else ""
        if (key := (town, site_of(kind), follows)) not in self._candidates:
            self._candidates[key] = _ranked(self._world.resource(Ground), *key)
        tiles = self._candidates[key]
        while tiles:
            is_free = not (follows == "wind" and tiles[-1] in self._wakes) and not check_site(
                self._world, kind, tiles[-1]
            )
            if is_free and (span := self.span(tiles[-1], town)):
                return span
            tiles.pop()
        return None

    def span(self, start: Tile, end: Tile) -> LinePath | None:
        """Between two tiles that are built on or could be. It is the same for every kind of line."""
        if (start, end) not in self._spans:
            span = plan_span(self._world, next(iter(self._world.resource(Rules).lines)), start, end)
            self._spans[start, end] = None if isinstance(span, Refusal) else span
        return self._spans[start, end]


def partners(model: GridModel) -> Iterator[Tile | None]:
    """For each town, the nearest connected town that it has no line to; first, one on another island."""
    nodes, lines, towns = model.nodes, model.lines, model.cities.node
    x, y, island = nodes.x[towns], nodes.y[towns], model.islands[towns]
    joined = np.eye(len(nodes.x), dtype=bool)
    joined[lines.start, lines.end] = joined[lines.end, lines.start] = True
    steps = abs(x[:, None] - x) + abs(y[:, None] - y) + 1000.0 * (island[:, None] == island)
    steps[joined[np.ix_(towns, towns)] | ~model.connected] = np.inf
    for row in steps:
        yield model.cities.rows[row.argmin()].at if row.min() < np.inf else None


@lru_cache(maxsize=4)
def _land_for(ground: Ground, site: Site) -> tuple[Ints, ...]:
    """The y and the x of the tiles whose terrain suits this kind of site."""
    land = np.isin(ground.terrain, OPEN_LAND)
    if site is Site.SHORE:
        land &= beside_any(ground.terrain == Terrain.WATER)
    return land.nonzero()


def _ranked(ground: Ground, town: Tile, site: Site, follows: str) -> list[Tile]:
    y, x = _land_for(ground, site)
    steps = abs(x - town.x) + abs(y - town.y)
    y, x, steps = (column[steps <= REACH] for column in (y, x, steps))
    percents = site_percents(ground, follows)[y, x] if follows else 0
    order = np.argsort(percents - steps * PERCENT_A_STEP, kind="stable")
    return list(map(Tile, x[order].tolist(), y[order].tolist()))
