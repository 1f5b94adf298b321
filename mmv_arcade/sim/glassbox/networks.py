"""Networks: the tiles that agents travel on, and cached path searches over them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.tiles import Ints, Mask, label_regions
from mmv_arcade.sim.glassbox.cells import Cells, at

Entrances = tuple[int, ...]  # the network cells beside a unit
Route = NDArray[np.int32]  # the cells of a trip, from entrance to entrance

FIRST_SCAN = 4096  # cells of a cached search to scan first, so that a near result stays cheap
FIRST_SEARCH = 128  # cells; a search that finds nothing is extended by half
MAX_CACHED = 20_000_000  # cells, in all of one network's searches


class NetworkSearch(NamedTuple):
    """A resumable breadth-first search from a set of entrances."""

    cells: NDArray[np.int32]
    came_from: NDArray[np.int32]  # by index, or -1 at an entrance
    expanded: int  # how many of its cells have been expanded; all, once the search is complete

    def path_to(self, index: int) -> Route:
        cells, came_from, path = self.cells.data, self.came_from.data, []
        while index >= 0:
            path.append(cells[index])
            index = came_from[index]
        return np.array(path[::-1], dtype=np.int32)


class Network:
    """An immutable network, so forks of a game share it and its searches."""

    def __init__(self, grid: Cells, laid: Mask) -> None:
        self.grid, self.laid = grid, laid
        self._searches: dict[Entrances, NetworkSearch] = {}
        self._cached = 0

    def with_cells(self, laid: Mask) -> Network:
        """A network with these cells, which keeps the searches that the change does not touch."""
        if not (changed := np.flatnonzero(laid != self.laid)).size:
            return self
        near, following = np.zeros(self.grid.size + 1, dtype=bool), Network(self.grid, laid)
        near[self.grid.around(changed, 1)] = True
        following._searches = {
            entrances: s for entrances, s in self._searches.items() if not near[s.cells].any()
        }
        following._cached = sum(len(search.cells) for search in following._searches.values())
        return following

    @cached_property
    def regions(self) -> Ints:
        """The connected component of each cell."""
        return label_regions(self.laid.reshape(self.grid.height, self.grid.width)).ravel()

    def entrances(self, cells: Ints) -> Ints:
        """For each cell, the four beside it, with -1 for those that are not on the network."""
        beside = self.grid.beside(cells)
        return np.where(at(self.laid, beside), beside, -1)

    def nearest_to(self, cell: int) -> int | None:
        """The nearest network cell, by Manhattan distance and then in reading order."""
        cells, (x, y) = np.flatnonzero(self.laid), self.grid.tile(cell)
        distances = abs(cells % self.grid.width - x) + abs(cells // self.grid.width - y)
        return int(cells[distances.argmin()]) if cells.size else None

    def path(self, entrances: Entrances, wanted: Callable[[NDArray[np.int32]], Mask]) -> tuple[Route, int]:
        """The path to the nearest wanted cell, which must be reachable; and how many cells are nearer."""
        search, most = self._searches.get(entrances) or self._search(entrances), FIRST_SCAN
        while not (found := wanted(search.cells[:most]))[index := int(found.argmax())]:
            if most < len(search.cells):
                most *= 4
            else:
                assert search.expanded < len(search.cells), "no wanted cell is joined to these entrances"
                search = self._search(entrances)
        return search.path_to(index), index

    @cached_property
    def _bordered(self) -> bytes:
        """The network with an empty border, so that a search needs no bounds checks."""
        return np.pad(self.laid.reshape(self.grid.height, self.grid.width), 1).tobytes()

    def _search(self, entrances: Entrances) -> NetworkSearch:
        """Start the search from these entrances, or extend it."""
        old = self._searches.pop(entrances, None)
        self._cached -= len(old.cells) if old else 0
        old = old or NetworkSearch(
            np.array(entrances, dtype=np.int32), np.full(len(entrances), -1, dtype=np.int32), 0
        )
        width, stride, index = self.grid.width, self.grid.width + 2, old.expanded
        unseen, places = bytearray(self._bordered), old.cells + old.cells // width * 2 + stride + 1
        np.frombuffer(unseen, dtype=bool)[places] = False
        queue, came_from = places[index:].tolist(), []
        for place in islice(queue, max(FIRST_SEARCH, index // 2)):
            for following in (place - stride, place - 1, place + 1, place + stride):
                if unseen[following]:
                    unseen[following] = False
                    queue.append(following)
                    came_from.append(index)
            index += 1
        y, x = np.divmod(np.array(queue[len(places) - old.expanded :], dtype=np.int32) - stride - 1, stride)
        cells = np.concatenate([old.cells, y * width + x])
        search = NetworkSearch(
            cells, np.concatenate([old.came_from, np.array(came_from, dtype=np.int32)]), index
        )

        self._searches[entrances], self._cached = search, self._cached + len(cells)
        while self._cached > MAX_CACHED:
            self._cached -= len(self._searches.pop(next(iter(self._searches))).cells)
        return search
