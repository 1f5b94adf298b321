"""Drawing a page's quads in few calls, with the large plain ones on a cheaper shader."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.ui.toolkit.atlas import Region
from mmv_arcade.ui.toolkit.quads import Floats

Mask = NDArray[np.bool_]
Extents = Floats  # four rows: left, top, right and bottom


def extents(quads: Floats) -> Extents:
    """All that each can touch."""
    columns = np.ascontiguousarray(quads.T)
    sides, blur, turn = columns[2:4], columns[13], columns[14]
    middle, half = columns[:2] + sides / 2, np.where(turn, np.hypot(*sides), sides) / 2 + (blur + 1)
    return np.concatenate([middle - half, middle + half])


def meeting(some: Extents, others: Extents) -> Mask:
    """A row for each of the first, and a column for each of the others."""
    (left, top, right, bottom), (x0, y0, x1, y1) = some[..., None], others
    return np.asarray((left < x1) & (right > x0) & (top < y1) & (bottom > y0))


def rim(across: float, down: float) -> list[Region]:
    """The parts of a box that lie within these shares of its edges."""
    if max(across, down) >= 0.5:
        return [(0, 0, 1, 1)]
    return [
        (0, 0, 1, down),
        (0, 1 - down, 1, 1),
        (0, down, across, 1 - down),
        (1 - across, down, 1, 1 - down),
    ]


def batches(quads: Floats, plain: Mask) -> Iterator[tuple[Floats, Floats]]:
    """Pairs to draw in turn: plain quads, then the others. The picture is as if all were drawn in order.

    A plain quad may go ahead of earlier ones that it does not touch, so whole panels share a pair.
    """
    reach, large = extents(quads), np.flatnonzero(plain)
    touches = meeting(reach[:, large], reach)
    order = np.arange(len(quads))
    last_covered = np.where(touches & ~plain & (order < large[:, None]), order, -1).max(axis=1, initial=-1)

    start = 0
    for index, covered in [
        *zip(large.tolist(), last_covered.tolist(), strict=True),
        (len(quads), len(quads)),
    ]:
        if covered >= start:
            yield quads[start:index][plain[start:index]], quads[start:index][~plain[start:index]]
            start = index
