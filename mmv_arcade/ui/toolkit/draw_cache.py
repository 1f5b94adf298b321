"""Drawings that follow from their arguments alone, so that last frame's can be put down again."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

if TYPE_CHECKING:
    from mmv_arcade.ui.toolkit.context import DrawnText, UiContext

P = ParamSpec("P")
T = TypeVar("T")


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


def cached_drawing(draw: Callable[Concatenate[UiContext, P], T]) -> Callable[Concatenate[UiContext, P], T]:
    """`draw` must read neither the game nor the pointer, and must make no spot or panel."""

    @wraps(draw)
    def trace(ui: UiContext, /, *arguments: P.args, **named: P.kwargs) -> T:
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
