"""The planner's street plan: a lattice of blocks of 6 by 2 plots, laid as they are needed."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.tiles import Ground, Ints, Mask, Terrain, Tile
from mmv_arcade.sim.glassbox.layers import free, unbuilt
from mmv_arcade.sim.glassbox.traffic.queues import Traffic
from mmv_arcade.sim.glassbox.traffic.tables import PARTS
from mmv_arcade.sim.town.painting import LayNetwork
from tools.town.mayor import Mayor

ACROSS, DOWN = 7, 3  # tiles from one street to the next
BRIDGE_STEPS = 8  # what a tile of bridge counts as
JAMMED = 2 * PARTS  # a delay


class Block(NamedTuple):
    """By its first plot and its last."""

    first: Tile
    last: Tile


def runs(mask: Mask, across: bool = True) -> Iterator[tuple[Tile, Tile]]:
    """The ends of each unbroken run in a mask's rows, or in its columns."""
    edges = np.diff(np.pad(mask if across else mask.T, ((0, 0), (1, 1))).astype(int))
    for (line, first), (_, end) in zip(
        np.argwhere(edges > 0).tolist(), np.argwhere(edges < 0).tolist(), strict=True
    ):
        yield (Tile(first, line), Tile(end - 1, line)) if across else (Tile(line, first), Tile(line, end - 1))


class Streets:
    def __init__(self, mayor: Mayor, centre: Tile) -> None:
        self.mayor, self.centre = mayor, centre
        self.rows, self.columns = (mayor.y - centre.y) % DOWN == 0, (mayor.x - centre.x) % ACROSS == 0
        self.water = mayor.world.resource(Ground).terrain.ravel() == Terrain.WATER
        self.plots = ~self.rows & ~self.columns & mayor.layers.buildable

    @property
    def roads(self) -> Mask:
        return self.mayor.layers.networks["road"].laid

    def blocks(self) -> Iterator[Block]:
        grid = self.mayor.grid
        for y in range(self.centre.y % DOWN, grid.height - DOWN, DOWN):
            for x in range(self.centre.x % ACROSS, grid.width - ACROSS, ACROSS):
                yield Block(Tile(x + 1, y + 1), Tile(x + ACROSS - 1, y + DOWN - 1))

    def beside(self, mask: Mask) -> Mask:
        """The cells that share an edge with one of these."""
        padded = np.pad(mask.reshape(-1, self.mayor.grid.width), 1)
        return np.asarray(padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]).ravel()

    def open_block(self, block: Block) -> bool:
        """Lay the streets round a block, each piece joined to the rest of the town."""
        (left, top), (right, bottom) = block
        ring = self.mayor.grid.rectangle(Tile(left - 1, top - 1), Tile(right + 1, bottom + 1))
        ring &= (self.rows | self.columns) & unbuilt(self.mayor.world)
        if not self.mayor.can_pay(1000):
            return False
        if not self.roads.any():
            self.lay("road", np.flatnonzero(ring))
        while (missing := ring & ~self.roads).any():
            if not (path := self._path_to_town(np.flatnonzero(missing))):
                break
            if not self.lay("road", np.array(path)) or not self.lay("road", self._joined(missing)):
                return False
        return bool((ring & self.roads).any())

    def join(self, cell: int) -> bool:
        """Lay a road to a plot's door, if it has none."""
        doors = np.array([door for door in self.mayor.grid.beside(cell).tolist() if door >= 0])
        if self.roads[doors].any():
            return True
        path = self._path_to_town(doors[self._passable()[doors]])
        return bool(path) and self.lay("road", np.array(path))

    def vacant(self) -> Mask:
        return self.plots & free(self.mayor.world)

    def lay(self, network: str, cells: Ints, on_credit: bool = True) -> bool:
        """Lay these cells, in as few straight drags as it takes."""
        grid, done = self.mayor.grid, True
        for across in (True, False):
            wanted = self.mayor.mask_of(cells) & ~self.mayor.layers.networks[network].laid
            for first, last in runs(wanted.reshape(grid.height, grid.width), across):
                if first != last or not across:
                    done &= self.mayor.order(LayNetwork(network, first, last), on_credit)
        return done

    def ease_jams(self, most: int) -> None:
        """Widen the stretches with the longest queues. Beside one that is wide, lay another street."""
        mayor, queues = self.mayor, self.mayor.world.resource(Traffic).networks["road"]
        delays, links = queues.links["delay"].copy(), np.arange(len(queues.links))
        cells, across = queues.graph.cells[links // 4], (links % 4 == 1) | (links % 4 == 2)
        for _ in range(most):
            if not delays.size or delays[worst := int(delays.argmax())] < JAMMED:
                return
            along, side = (mayor.x, mayor.y) if across[worst] else (mayor.y, mayor.x)
            near, offset = abs(along - along[cells[worst]]) <= ACROSS, side - side[cells[worst]]
            stretch = near & (offset == 0) & self.roads
            delays[stretch[cells]] = 0
            narrow = stretch & ~mayor.layers.networks["avenue"].laid
            if narrow.any() and mayor.rank >= mayor.rules.script.networks["avenue"].rank:
                self.lay("avenue", np.flatnonzero(narrow))
            else:
                self._add_parallel(along, offset, int(along[cells[worst]]), DOWN if across[worst] else ACROSS)

    def _add_parallel(self, along: Ints, offset: Ints, middle: int, spacing: int) -> None:
        """Close the gaps in the nearest street that runs the same way, and has road at both ends."""
        line, passable = self.rows if spacing == DOWN else self.columns, self._passable()
        for away in sorted(range(-4 * DOWN, 4 * DOWN + 1), key=abs):
            street = np.flatnonzero(line & (offset == away) & (abs(along - middle) <= 3 * ACROSS))
            if (ends := np.flatnonzero(self.roads[street])).size:
                street = street[ends[0] : ends[-1] + 1]
                if passable[street].all() and not self.roads[street].all():
                    self.lay("road", street)
                    return

    def _passable(self) -> Mask:
        return (self.rows | self.columns) & (unbuilt(self.mayor.world) | self.water) | self.roads

    def _joined(self, wanted: Mask) -> Ints:
        """Those of the wanted cells that would be joined to a road."""
        reached = self.roads.copy()
        while (more := self.beside(reached) & wanted & ~reached).any():
            reached |= more
        return np.flatnonzero(reached & ~self.roads)

    def _path_to_town(self, starts: Ints) -> list[int]:
        """The cheapest way along the lattice from any of these cells to a road, which it includes."""
        passable, roads, grid = self._passable(), self.roads, self.mayor.grid
        heap, came_from = [(0, cell, -1) for cell in sorted(starts.tolist())], dict[int, int]()
        while heap:
            cost, cell, before = heappop(heap)
            if cell not in came_from:
                came_from[cell] = before
                if roads[cell]:
                    path = [cell]
                    while came_from[path[-1]] >= 0:
                        path.append(came_from[path[-1]])
                    return path
                for onto in grid.beside(cell).tolist():
                    if onto >= 0 and passable[onto]:
                        heappush(heap, (cost + (BRIDGE_STEPS if self.water[onto] else 1), onto, cell))
        return []
