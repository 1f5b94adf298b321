"""The routes of a draft's lines, worked out from its text, so that a large level needs no full check."""

import math
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mmv_arcade.content.editing.edits import Ends, LevelText
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.formats.schema import KeyPath, fold
from mmv_arcade.i18n import _
from mmv_arcade.sim.grid.lines import plan_span
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import POWER
from mmv_arcade.ui.editor.entry_kinds import sprite_of
from mmv_arcade.ui.render.building_sprites import BuildingView
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.grid_lines import draw_route
from mmv_arcade.ui.render.lines import LONGEST_SPAN, Span
from mmv_arcade.ui.toolkit.layout import Point

CANDIDATES = 16  # the lines that are routed to find the one under the pointer
MAX_SPANS = 100  # of a straight line, whose end may be far off the map
MAX_CACHED = 512


class Route(NamedTuple):
    spans: list[Span]
    refusal: str = ""  # why it cannot be built; its spans then run straight


class LineRoutes:
    def __init__(self, level: Level, text: LevelText, world: World | None) -> None:
        self._level, self._text, self._started = level, text, world
        self._routes: dict[tuple[str, Ends], Route] = {}

    def between(self, kind: str, ends: Ends) -> Route:
        if (kind, ends) not in self._routes:
            if len(self._routes) >= MAX_CACHED:
                self._routes.clear()
            self._routes[kind, ends] = self._route(kind, ends)
        return self._routes[kind, ends]

    def of_entry(self, path: KeyPath) -> Route:
        start, end = self._text.tile(*path, "from"), self._text.tile(*path, "to")
        if not (start and end):
            return Route([])
        return self.between(fold(str(self._text.get(*path, "kind"))), (start, end))

    def line_near(self, point: Point, reach: float) -> KeyPath | None:
        """The line that is drawn nearest to a world point, if it is within reach."""
        entries = self._text.entries
        rows = np.flatnonzero(chosen := entries.lines)
        x, y = entries.areas[rows].reshape(-1, 2, 2).T + 0.5
        chosen[rows[np.argsort(_distances(np.array(project(x, y)).T, point))[CANDIDATES:]]] = False
        near = {
            path: _distances(np.array(spans), point).min()
            for path in reversed(entries.paths(chosen))  # of two alike, the later is the mistake
            if (spans := self.of_entry(path).spans)
        }
        return min((path for path in near if near[path] <= reach), key=near.__getitem__, default=None)

    @cached_property
    def _world(self) -> World:
        return self._started or POWER.empty_world(self._level)

    def _route(self, kind: str, ends: Ends) -> Route:
        if kind not in self._level.rules.lines:
            return Route(straight(*ends), _("There is no such kind of line."))
        if isinstance(span := plan_span(self._world, kind, *ends), Refusal):
            return Route(straight(*ends), span.message)
        views = {at: BuildingView(at, sprite, 1) for at in ends if (sprite := self._sprite_at(at))}
        return Route(draw_route(self._world, span, views).spans)

    def _sprite_at(self, at: Tile) -> str | None:
        path = self._text.building_at(at)
        return (
            sprite_of(self._level.rules, path[0], self._text.get(*path), at, self._level.ground)
            if path
            else None
        )


def straight(start: Tile, end: Tile) -> list[Span]:
    """Spans along the ground from one tile to another."""
    count = min(max(math.ceil(math.dist(start, end) / LONGEST_SPAN), 1), MAX_SPANS)
    points = [project(x, y) for x, y in (np.linspace(start, end, count + 1) + 0.5).tolist()]
    return [Span(*pair) for pair in pairwise(points)]


def _distances(segments: np.ndarray, point: Point) -> np.ndarray:
    start, end = segments[:, 0], segments[:, 1]
    along, offset = end - start, np.array(point) - start
    share = ((offset * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-9)).clip(0, 1)
    return np.asarray(np.hypot(*(offset - along * share[:, None]).T))
