"""Lazily computed facts that no order changes: the rules, the plots and the distances."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from mmv_arcade.engine.tiles import OPEN_LAND, Ground, Mask, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex, Site, buildings, site_of
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.economy.fuel import burn_of, fuels_of
from mmv_arcade.sim.glassbox.layers import free
from mmv_arcade.sim.kinds import BuildingKind, Group
from mmv_arcade.sim.routing.components import City, Consumer, Customer, Generator, Polluter, cities
from mmv_arcade.sim.rules import MILLI, Rules

SEARCH_TILES = 600  # tiles that one search visits: all of a small map, or about 17 steps of a large one


class PlantSpec:
    """A kind of plant, with its components' settings flattened for the inner loops."""

    def __init__(self, kind: BuildingKind) -> None:
        self.id, self.buildable, self.burn = kind.id, kind.buildable, burn_of(kind)
        self.site: Site = site_of(kind)
        self.price, self.upgrade_price = kind.price, kind.upgrade_price
        generator, polluter = kind[Generator], kind[Polluter]
        self.rated, self.penalty_cents = generator.rated, polluter.cents
        self.output, self.lossless = generator.output, generator.lossless
        self.storage, self.daylight = generator.storage, generator.daylight
        self.penalty, self.fossil = polluter.penalty, polluter.fossil


class CitySpec:
    def __init__(self, kind: BuildingKind, standing: Iterable[City]) -> None:
        self.scales = {city.at: city.consumer.scale for city in standing if city.consumer.scale != MILLI}
        self.buildable, self.price, self.upgrade_price = kind.buildable, kind.price, kind.upgrade_price
        self.demand, self.income = kind[Consumer].demand, kind[Customer].income


def _open_land(world: World) -> Mask:
    """The tiles that the bot may build on. It knows only cities and plants, so it avoids scripts' units."""
    terrain = world.resource(Ground).terrain
    if not world.resource(Rules).script:
        return np.isin(terrain, OPEN_LAND)
    land = free(world).reshape(terrain.shape)
    for building in buildings(world):
        land[building.at.y, building.at.x] = building.kind.group is not Group.UNIT
    return land


class MapAnalysis:
    def __init__(self, world: World, prepaid: frozenset[str]) -> None:
        """`prepaid` names the kinds of plant whose fuel counts as free."""
        self.rules, self.prepaid = world.resource(Rules), prepaid
        self.city = CitySpec(self.rules.city, cities(world))
        self.plants = {kind.id: PlantSpec(kind) for kind in self.rules.plants.values()}
        self._ground, self._graph = world.resource(Ground), power_graph(world)
        self.plots = [Tile(x, y) for y, x in np.argwhere(_open_land(world)).tolist()]
        self.plots = [plot for plot in self.plots if plot not in world.resource(BuildingIndex).reserved]
        self.is_plot = frozenset(self.plots)
        self.fuel_prices = {
            kind.id: min((self.rules.fuel_prices[fuel] for fuel in fuels_of(kind)), default=0)
            for kind in self.rules.plants.values()
        } | dict.fromkeys(prepaid, 0)
        # Planning is bounded by this work counter and not by the clock, so all machines agree.
        self.effort = 0

        self.around = cache(self._around)
        self.region = cache(self._region)
        self.waters_beside = cache(self._waters_beside)
        self.shores = cache(self._shores)
        self._exits = cache(self._neighbours)

    def steps(self, city: Tile, plot: Tile) -> int | None:
        """The length of the line between two tiles, or None if there is none. Estimated beyond the search."""
        seen = self.around(city)
        if plot in seen:
            return seen[plot]
        if self.region(city) != self.region(plot):
            return None
        return max(abs(city.x - plot.x) + abs(city.y - plot.y), next(reversed(seen.values())))

    def plots_near(self, tile: Tile, within: int | None = None) -> Iterator[Tile]:
        """The other plots that power can reach from this tile, nearest first."""
        seen = self.around(tile)
        for plot, steps in seen.items():
            if within is not None and steps > within:
                return
            if steps and plot in self.is_plot:
                yield plot
        if len(seen) >= SEARCH_TILES:
            self.effort += len(self.plots)
            yield from (p for p in self.plots if p not in seen and self.region(p) == self.region(tile))

    def _around(self, start: Tile) -> dict[Tile, int]:
        """The steps to each nearby tile, nearest first, by breadth-first search."""
        steps, edge = {start: 0}, deque([start])
        while edge and len(steps) < SEARCH_TILES:
            tile = edge.popleft()
            for beside, leads_on in self._exits(tile):
                if beside not in steps:
                    steps[beside] = steps[tile] + 1
                    if leads_on:
                        edge.append(beside)
        self.effort += 2 * len(steps)
        return steps

    def _neighbours(self, tile: Tile) -> list[tuple[Tile, bool]]:
        """The neighbours that power can enter, each with whether it can pass on.

        A plot can always end a line.
        """
        exits = [(beside, self._graph.is_open(beside)) for beside in tile.beside()]
        return [(beside, leads_on) for beside, leads_on in exits if leads_on or beside in self.is_plot]

    def _region(self, tile: Tile) -> int:
        return int(self._graph.regions[self._graph.cells([tile])[0]])

    def _waters_beside(self, tile: Tile) -> list[int]:
        return [body for body in map(self._ground.body_of_water, tile.beside()) if body is not None]

    def _shores(self) -> list[Tile]:
        return [plot for plot in self.plots if self.waters_beside(plot)]
