"""Copying from the last frame the insides of the panels that have not changed."""

from collections.abc import Callable

import numpy as np
from arcade import ArcadeContext

from mmv_arcade.ui.toolkit.batches import Extents, extents, meeting, rim
from mmv_arcade.ui.toolkit.quads import Floats
from mmv_arcade.ui.toolkit.render_target import Pixels, RenderTarget

Inside = tuple[int, int, int, int]  # left, top, right, bottom


class PanelCache:
    """Only a software renderer gains by it, since it pays for each pixel that it blends."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._sheet: RenderTarget | None = None
        self._shown: dict[Inside, bytes] = {}  # the quads that made each

    def invalidate(self) -> None:
        self._shown = {}

    def draw(
        self, quads: Floats, backgrounds: list[int], size: tuple[int, int], draw: Callable[[Floats], None]
    ) -> None:
        """`backgrounds` are the panels' own quads, which are opaque. `size` is the screen's, in pixels."""
        screen = self._ctx.screen
        if not self._sheet or self._sheet.size != size:
            self._sheet, self._shown = RenderTarget(self._ctx, size), {}
        reach, insides = extents(quads), _insides(quads, backgrounds, size)
        before, self._shown = self._shown, _made_of(quads, reach, insides)
        kept = {inside: back for inside, back in insides.items() if before.get(inside) == self._shown[inside]}

        draw(_hollowed(quads, reach, kept))
        for inside in kept:
            pixels = _pixels(inside, size)
            self._sheet.copy_to(screen, pixels, *pixels[:2])
        for inside in insides.keys() - kept:
            self._sheet.copy_from(screen, _pixels(inside, size))


def _insides(quads: Floats, backgrounds: list[int], size: tuple[int, int]) -> dict[Inside, int]:
    """Of the panels that are wholly on screen, clear of their rounded corners, each with its back."""
    found = {}
    for back, (x, y, w, h, *_, radius) in zip(
        backgrounds, quads[backgrounds, :13].astype(int).tolist(), strict=True
    ):
        inset = radius // 3 + 2
        left, top, right, bottom = x + inset, y + inset, x + w - inset, y + h - inset
        if 0 <= left < right <= size[0] and 0 <= top < bottom <= size[1]:
            found[left, top, right, bottom] = back
    return found


def _made_of(quads: Floats, reach: Extents, insides: dict[Inside, int]) -> dict[Inside, bytes]:
    touching = meeting(_columns(insides), reach)
    return {
        inside: quads[back:].compress(touches[back:], axis=0).tobytes()
        for (inside, back), touches in zip(insides.items(), touching, strict=True)
    }


def _hollowed(quads: Floats, reach: Extents, kept: dict[Inside, int]) -> Floats:
    """Without what lies wholly within a kept panel, and with only the rim of its back."""
    (left, top, right, bottom), (x0, y0, x1, y1) = reach, _columns(kept)[..., None]
    times = 1 - ((left >= x0) & (right <= x1) & (top >= y0) & (bottom <= y1)).any(axis=0)
    rims = {}
    for (inside_left, *_), back in kept.items():
        if times[back]:
            x, _, w, h = quads[back, :4].tolist()
            depth = inside_left - x + 2
            rims[back] = rim(depth / w, depth / h)
            times[back] = len(rims[back])
    needed, ends = quads.repeat(times, axis=0), times.cumsum().tolist()
    for back, parts in rims.items():
        needed[ends[back] - len(parts) : ends[back], 4:8] = parts
    return needed


def _columns(insides: dict[Inside, int]) -> Extents:
    return np.array(list(insides), dtype=np.float32).reshape(-1, 4).T


def _pixels(inside: Inside, size: tuple[int, int]) -> Pixels:
    left, top, right, bottom = inside
    return left, size[1] - bottom, right - left, bottom - top
