"""Picking out what is near the screen, so that a frame's work does not grow with the map."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

import numpy as np

from mmv_arcade.engine.tiles import Mask
from mmv_arcade.ui.toolkit.layout import Box, Point

T = TypeVar("T")


def inside(box: Box, x: Any, y: Any) -> Mask:
    """For whole columns of points."""
    return np.asarray((x > box.x) & (x < box.right) & (y > box.y) & (y < box.bottom))


class ViewCuller(Generic[T]):
    """Things that each stand at a point of the world."""

    def __init__(self, things: Iterable[T], point_of: Callable[[T], Point]) -> None:
        self._things = list(things)
        self._points = np.array([point_of(thing) for thing in self._things]).reshape(-1, 2).T
        self._box: Box | None = None
        self._inside: tuple[T, ...] = ()

    def within(self, box: Box) -> tuple[T, ...]:
        """In their own order."""
        if box != self._box:
            chosen = np.flatnonzero(inside(box, *self._points)).tolist()
            self._box, self._inside = box, tuple(self._things[index] for index in chosen)
        return self._inside
