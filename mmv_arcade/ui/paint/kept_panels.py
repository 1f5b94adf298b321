"""Copying from the last frame the insides of the panels that have not changed."""

from collections.abc import Callable

import numpy as np
from arcade import ArcadeContext

from mmv_arcade.ui.paint.batches import extents, rim
from mmv_arcade.ui.paint.quads import Floats
from mmv_arcade.ui.paint.sheet import Pixels, Sheet


class KeptPanels:
    """Only a software renderer gains by it, since it pays for each pixel that it blends."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx, self._software = ctx, "llvmpipe" in ctx.info.RENDERER
        self._sheet: Sheet | None = None
        self._shown: dict[Pixels, bytes] = {}  # the quads that made each

    def forget(self) -> None:
        self._shown = {}

    def draw(self, quads: Floats, backs: list[int], draw: Callable[[Floats], None]) -> None:
        """`backs` are the panels' own quads, which are opaque."""
        screen, size = self._ctx.screen, self._ctx.screen.viewport[2:]
        if not self._software or not backs:
            self.forget()
            return draw(quads)
        if not self._sheet or self._sheet.size != size:
            self._sheet, self._shown = Sheet(self._ctx, size), {}

        (left, top, right, bottom), before, self._shown = extents(quads), self._shown, {}
        times, hollow = np.ones(len(quads), dtype=int), {}
        for back in backs:
            x, y, w, h, radius = map(int, quads[back, [0, 1, 2, 3, 12]].tolist())
            inset = radius // 3 + 2  # clear of the rounded corners
            x0, y0, x1, y1 = x + inset, y + inset, x + w - inset, y + h - inset
            if not (0 <= x0 < x1 <= size[0] and 0 <= y0 < y1 <= size[1]):
                continue
            inside = x0, size[1] - y1, x1 - x0, y1 - y0
            touching = (left < x1) & (right > x0) & (top < y1) & (bottom > y0)
            self._shown[inside] = quads[back:][touching[back:]].tobytes()
            if before.get(inside) == self._shown[inside]:
                times[(left >= x0) & (right <= x1) & (top >= y0) & (bottom <= y1)] = 0
                hollow[back] = rim((inset + 2) / w, (inset + 2) / h)

        hollow = {back: parts for back, parts in hollow.items() if times[back]}
        times[list(hollow)] = [len(parts) for parts in hollow.values()]
        needed, ends = quads.repeat(times, axis=0), times.cumsum()
        for back, parts in hollow.items():
            needed[ends[back] - len(parts) : ends[back], 4:8] = parts
        draw(needed)

        changed = [inside for inside, made_of in self._shown.items() if before.get(inside) != made_of]
        for inside in self._shown.keys() - changed:
            self._sheet.copy_to(screen, inside, *inside[:2])
        for inside in changed:
            self._sheet.copy_from(screen, inside)
        return None
