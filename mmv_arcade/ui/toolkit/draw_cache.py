"""Memoises drawing functions that depend only on their arguments, by reusing the last frame's quads."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar, cast

from mmv_arcade.ui.toolkit.layout import Box

P = ParamSpec("P")
T = TypeVar("T")


class DrawnText(NamedTuple):
    """A line of text as it was drawn."""

    text: str
    box: Box
    panel: int  # the index of its panel in the draw list, or -1


class CachedDrawing(NamedTuple):
    quads: list[bytes]
    texts: list[DrawnText]
    result: Any
    parts: dict[Hashable, CachedDrawing]  # the cached drawings within it, which its next version may share


class DrawCache:
    """The drawings of the last frame and of this one. An entry that a frame does not use is dropped."""

    def __init__(self) -> None:
        self.last: dict[Hashable, CachedDrawing] = {}
        self.used: dict[Hashable, CachedDrawing] = {}

    def next_frame(self) -> None:
        self.last, self.used = self.used, {}


class _Output(Protocol):
    quads: list[bytes]
    texts: list[DrawnText]


class _Context(Protocol):
    """The part of `UiContext` that the cache uses."""

    scale: float
    open_panel: int
    draw_cache: DrawCache

    @property
    def draw_list(self) -> _Output: ...


C = TypeVar("C", bound=_Context)


def cached_drawing(draw: Callable[Concatenate[C, P], T]) -> Callable[Concatenate[C, P], T]:
    """Memoise a drawing function. It must not read the game or the pointer, or add a hit region or panel."""

    @wraps(draw)
    def wrapper(ui: C, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return draw_cached(ui, (draw, args, *kwargs.items()), lambda: draw(ui, *args, **kwargs))

    return wrapper


def draw_cached(ui: _Context, key: Hashable, draw: Callable[[], T]) -> T:
    """Draw, or repeat the last frame's drawing with this key. The key must cover all that `draw` reads."""
    draw_list, cache, key = ui.draw_list, ui.draw_cache, (key, ui.scale, ui.open_panel)
    used = cache.used
    if cached := cache.last.get(key):
        draw_list.quads += cached.quads
        draw_list.texts += cached.texts
    else:
        quads, texts, cache.used = len(draw_list.quads), len(draw_list.texts), {}
        result = draw()
        cached = CachedDrawing(draw_list.quads[quads:], draw_list.texts[texts:], result, cache.used)
        cache.used = used
    if cached.parts:
        used |= cached.parts
    used[key] = cached
    return cast(T, cached.result)
