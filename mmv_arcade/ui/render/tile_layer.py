"""Static sprites that belong to tiles, kept as one number a tile, so that a change is quick to find."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.rows import IN_FRONT, NO_ROWS, bounding_box, depth_at, join
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.quads import Floats

MOST_ROWS = 8  # on one tile of one layer
_NO_PASS = -1
_TILE_BOX = Box(-72, -64, 144, 136)  # a tile and the scenery that may stand on it


class StaticRows(NamedTuple):
    """Static sprites, by the pass that draws them."""

    paving: Floats = NO_ROWS
    shadows: Floats = NO_ROWS
    bodies: Floats = NO_ROWS
    halos: Floats = NO_ROWS


class TileLayer:
    """Each tile has a code, or 0 for nothing. `rows_of` gives a code's sprites on the tile (0, 0)."""

    def __init__(self, width: int, height: int, rows_of: Callable[[int], StaticRows]) -> None:
        self._width, self._rows_of = width, rows_of
        self._codes = np.zeros(width * height, dtype=np.int64)
        self._templates = np.zeros(width * height, dtype=np.int64)  # by cell: an index of the next three
        self._rows = np.zeros((1, MOST_ROWS, 16), dtype=np.float32)
        self._passes = np.full((1, MOST_ROWS), _NO_PASS)
        self._edges = np.array([_edges_of(_TILE_BOX)])
        self._template_of = {0: 0}
        self._cells, self._cell_edges = np.zeros(0, dtype=np.int64), np.zeros((4, 0))  # of those with a code

    def set_codes(self, codes: Ints) -> np.ndarray:
        """Returns the parts of the world that change, as rows of left, top, right and bottom."""
        if not (changed := np.flatnonzero(codes != self._codes)).size:
            return np.zeros((0, 4))
        before = self._edges_at(changed)
        distinct, which = np.unique(codes[changed], return_inverse=True)
        self._templates[changed] = np.array([self._template(code) for code in distinct.tolist()])[which]
        self._codes, self._cells = codes.copy(), np.flatnonzero(codes)
        self._cell_edges, after = self._edges_at(self._cells).T.copy(), self._edges_at(changed)
        return np.hstack([np.minimum(before, after)[:, :2], np.maximum(before, after)[:, 2:]])

    def rows_in(self, box: Box) -> StaticRows:
        left, top, right, bottom = self._cell_edges
        cells = self._cells[(left < box.right) & (right > box.x) & (top < box.bottom) & (bottom > box.y)]
        templates = self._templates[cells]
        owners, places = np.nonzero(self._passes[templates] != _NO_PASS)
        rows, passes = self._rows[templates[owners], places], self._passes[templates[owners], places]
        y, x = np.divmod(cells[owners], self._width)
        across, down = project(x, y)
        rows[:, 0] += across
        rows[:, 1] += down
        rows[:, 2] += (x + y) * ((rows[:, 2] >= depth_at(0, 0)) & (rows[:, 2] < IN_FRONT))
        return StaticRows._make(rows[passes == number] for number in range(len(StaticRows._fields)))

    def _edges_at(self, cells: Ints) -> np.ndarray:
        y, x = np.divmod(cells, self._width)
        return np.asarray(self._edges[self._templates[cells]] + np.column_stack(2 * project(x, y)))

    def _template(self, code: int) -> int:
        if code not in self._template_of:
            parts, index = self._rows_of(code), len(self._template_of)
            if index == len(self._rows):
                self._rows, self._passes, self._edges = (
                    np.concatenate([table, table]) for table in (self._rows, self._passes, self._edges)
                )
            rows = join(parts)
            self._rows[index, : len(rows)], self._passes[index] = rows, _NO_PASS
            self._passes[index, : len(rows)] = np.repeat(np.arange(len(parts)), list(map(len, parts)))
            self._edges[index] = _edges_of(bounding_box(rows) if len(rows) else _TILE_BOX)
            self._template_of[code] = index
        return self._template_of[code]


def _edges_of(box: Box) -> tuple[float, ...]:
    return float(box.x), box.y, box.right, box.bottom
