"""Many breadth-first searches at once, a step at a time. Each reports the marked cells that it meets."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.grid_graph import GridGraph
from mmv_arcade.engine.tiles import Ints, Mask

NEAR = 15  # steps; a window this far to each side fits a row of 32 bits
_SIDE = 2 * NEAR + 1


class Searches(Protocol):
    def step(self, active: Mask) -> tuple[Ints, Ints] | None:
        """Advance the searches still going. Returns each find's search and cell, or None at the end."""


class NearSearches:
    """Searches of up to NEAR steps. Each is a small window of bits, and one shift advances them all."""

    def __init__(self, graph: GridGraph, searches: Ints, cells: Ints, marked: Mask) -> None:
        self._stride, self._steps = graph.stride, 0
        marks = _windows(marked.reshape(-1, graph.stride), cells)
        candidates = np.flatnonzero(marks.any(axis=0))
        self._searches, self._cells, self._marks = (
            searches[candidates],
            cells[candidates],
            marks[:, candidates],
        )
        self._unseen = _windows(graph.open.reshape(-1, graph.stride), self._cells)
        self._front = np.zeros_like(self._unseen)
        self._front[NEAR] = 1 << NEAR
        self._unseen &= ~self._front

    def step(self, active: Mask) -> tuple[Ints, Ints] | None:
        alive = active[self._searches]
        if self._steps == NEAR or not alive.any():
            return None
        if alive.mean() < 0.75:  # dropping them costs a copy, so a few finished ones are kept
            self._searches, self._cells = self._searches[alive], self._cells[alive]
            self._marks, self._unseen, self._front = (
                a[:, alive] for a in (self._marks, self._unseen, self._front)
            )
        self._steps += 1
        rows = slice(NEAR - self._steps, NEAR + self._steps + 1)
        front = self._front[rows]
        grown = front << 1 | front >> 1
        grown[1:] |= front[:-1]
        grown[:-1] |= front[1:]
        np.bitwise_and(grown, self._unseen[rows], out=front)
        self._unseen[rows] ^= front

        words = (front & self._marks[rows]).ravel()
        places = np.flatnonzero(words != 0)
        found, bit = np.divmod(
            np.flatnonzero(np.unpackbits(words[places].view(np.uint8), bitorder="little").view(bool)), 32
        )
        row, search = np.divmod(places[found], len(self._searches))
        return self._searches[search], self._cells[search] + (row - self._steps) * self._stride + bit - NEAR


class FarSearches:
    """Searches of any length. Each is a list of the cells of its frontier."""

    def __init__(self, graph: GridGraph, searches: Ints, cells: Ints, marked: Mask) -> None:
        self._graph, self._marked = graph, marked
        self._ring = searches * graph.size + cells
        self._previous = self._ring[:0]

    def step(self, active: Mask) -> tuple[Ints, Ints] | None:
        size = self._graph.size
        if not (ring := self._ring[active[self._ring // size]]).size:
            return None
        self._ring, self._previous = self._graph.next_ring(ring, self._previous), ring
        return np.divmod(self._ring[self._marked[self._ring % size]], size)


def _windows(mask: Mask, cells: Ints) -> NDArray[np.uint32]:
    """The bits of the square around each cell, indexed by row and then by cell."""
    packed = np.packbits(np.pad(mask, ((NEAR, NEAR), (NEAR, NEAR + 64))), axis=1, bitorder="little")
    # Eight bytes from any byte on, so that a row of a window is one look-up and one shift.
    words = np.ndarray((packed.size - 7,), "<u8", packed.data, strides=(1,))
    y, x = np.divmod(cells, mask.shape[1])
    rows = words[(y + np.arange(_SIDE)[:, None]) * packed.shape[1] + x // 8] >> (x % 8).astype(np.uint64)
    bits: NDArray[np.uint32] = rows.astype("<u4") & (1 << _SIDE) - 1
    return bits
