"""Drawings that follow from their arguments alone, so that last frame's can be put down again."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

if TYPE_CHECKING:
    from mmv_arcade.ui.toolkit.context import Pen, Writing

P = ParamSpec("P")
T = TypeVar("T")


class Tracing(NamedTuple):
    quads: list[bytes]
    writing: list[Writing]
    result: Any


class Tracings:
    """One that a page does not use is dropped."""

    def __init__(self) -> None:
        self.last: dict[Hashable, Tracing] = {}
        self.used: dict[Hashable, Tracing] = {}

    def turn_page(self) -> None:
        self.last, self.used = self.used, {}


def traced(draw: Callable[Concatenate[Pen, P], T]) -> Callable[Concatenate[Pen, P], T]:
    """`draw` must read neither the game nor the pointer, and must make no spot or panel."""

    @wraps(draw)
    def trace(pen: Pen, /, *arguments: P.args, **named: P.kwargs) -> T:
        page, key = pen.page, (draw, pen.scale, pen.open_panel, arguments, *named.items())
        if tracing := pen.tracings.last.get(key):
            page.quads += tracing.quads
            page.writing += tracing.writing
        else:
            quads, writing = len(page.quads), len(page.writing)
            result = draw(pen, *arguments, **named)
            tracing = Tracing(page.quads[quads:], page.writing[writing:], result)
        pen.tracings.used[key] = tracing
        return cast(T, tracing.result)

    return trace
