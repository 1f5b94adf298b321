"""Drawing a page's quads in few calls, with the large plain ones on a cheaper shader."""

from collections.abc import Iterator

import numpy as np

from mmv_arcade.core.grid import Mask
from mmv_arcade.ui.paint.quads import Floats


def batches(quads: Floats, plain: Mask) -> Iterator[tuple[Floats, Floats]]:
    """Pairs to draw in turn: plain quads, then the others. The picture is as if all were drawn in order.

    A plain quad may go ahead of earlier ones that it does not touch, so whole panels share a pair.
    """
    x, y, w, h, blur, turn = quads[:, [0, 1, 2, 3, 13, 14]].T
    across, down = w / 2 + blur + 1, np.where(turn, w, h) / 2 + blur + 1
    x, y, large = x + w / 2, y + h / 2, np.flatnonzero(plain)
    touches = (abs(x[large, None] - x) < across[large, None] + across) & (
        abs(y[large, None] - y) < down[large, None] + down
    )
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
