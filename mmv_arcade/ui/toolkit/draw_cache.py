"""Drawings that follow from their arguments alone, so that last frame's can be put down again."""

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


class DrawCache:
    """One that a page does not use is dropped."""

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
    """`draw` must read neither the game nor the pointer, and must make no spot or panel."""

    @wraps(draw)
    def trace(ui: C, /, *arguments: P.args, **named: P.kwargs) -> T:
        draw_list, key = ui.draw_list, (draw, ui.scale, ui.open_panel, arguments, *named.items())
        if tracing := ui.draw_cache.last.get(key):
            draw_list.quads += tracing.quads
            draw_list.texts += tracing.texts
        else:
            quads, texts = len(draw_list.quads), len(draw_list.texts)
            result = draw(ui, *arguments, **named)
            tracing = CachedDrawing(draw_list.quads[quads:], draw_list.texts[texts:], result)
        ui.draw_cache.used[key] = tracing
        return cast(T, tracing.result)

    return trace
