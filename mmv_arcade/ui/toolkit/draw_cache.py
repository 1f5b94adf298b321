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
    writing: list[DrawnText]
    result: Any


class DrawCache:
    """One that a page does not use is dropped."""

    def __init__(self) -> None:
        self.last: dict[Hashable, CachedDrawing] = {}
        self.used: dict[Hashable, CachedDrawing] = {}

    def turn_page(self) -> None:
        self.last, self.used = self.used, {}


class _Output(Protocol):
    quads: list[bytes]
    writing: list[DrawnText]


class _Context(Protocol):
    """The part of `UiContext` that the cache uses."""

    scale: float
    open_panel: int
    tracings: DrawCache

    @property
    def page(self) -> _Output: ...


C = TypeVar("C", bound=_Context)


def cached_drawing(draw: Callable[Concatenate[C, P], T]) -> Callable[Concatenate[C, P], T]:
    """`draw` must read neither the game nor the pointer, and must make no spot or panel."""

    @wraps(draw)
    def trace(ui: C, /, *arguments: P.args, **named: P.kwargs) -> T:
        page, key = ui.page, (draw, ui.scale, ui.open_panel, arguments, *named.items())
        if tracing := ui.tracings.last.get(key):
            page.quads += tracing.quads
            page.writing += tracing.writing
        else:
            quads, writing = len(page.quads), len(page.writing)
            result = draw(ui, *arguments, **named)
            tracing = CachedDrawing(page.quads[quads:], page.writing[writing:], result)
        ui.tracings.used[key] = tracing
        return cast(T, tracing.result)

    return trace
