"""Drawing a page's quads in few calls, with the large plain ones on a cheaper shader."""

from collections.abc import Iterator

import numpy as np

from mmv_arcade.core.grid import Mask
from mmv_arcade.ui.paint.atlas import Region
from mmv_arcade.ui.paint.quads import Floats


def extents(quads: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The left, top, right and bottom of all that each can touch."""
    x, y, w, h, blur, turn = quads[:, [0, 1, 2, 3, 13, 14]].T
    across, down = (np.where(turn, np.hypot(w, h), side) / 2 + blur + 1 for side in (w, h))
    return x + w / 2 - across, y + h / 2 - down, x + w / 2 + across, y + h / 2 + down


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
    (left, top, right, bottom), large = extents(quads), np.flatnonzero(plain)
    touches = (left[large, None] < right) & (right[large, None] > left)
    touches &= (top[large, None] < bottom) & (bottom[large, None] > top)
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
