"""Draws a rival's buildings and lines as ghosts."""

import numpy as np

from mmv_arcade.challenge.comparisons import Comparison
from mmv_arcade.challenge.ghosts import RivalGhost
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.grid.components import LinePath
from mmv_arcade.sim.grid.lines import path_between
from mmv_arcade.ui.game.state import GameUiState
from mmv_arcade.ui.render.building_sprites import BuildingState, BuildingView, sprite_for
from mmv_arcade.ui.render.camera import above
from mmv_arcade.ui.render.effects.cables import planned
from mmv_arcade.ui.render.effects.machinery import Machinery
from mmv_arcade.ui.render.grid_lines import draw_route
from mmv_arcade.ui.render.lines import Span
from mmv_arcade.ui.render.marks import outline
from mmv_arcade.ui.render.rows import NO_ROWS, Shading, join, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import tag
from mmv_arcade.ui.toolkit.quads import Floats

TINT = 1.1, 0.8, 1.8, 0.7  # above its alpha, so that even a dark sprite glows purple
SUBSTATION = "substation-1-0"


class GhostLayer:
    def __init__(self, rival: Comparison, state: GameUiState) -> None:
        self.rival, self.ghosts, self._state = rival, RivalGhost(rival.orders), state
        self._views: dict[Tile, BuildingView] = {}
        self._spans: list[Span] = []
        self._drawn: tuple[object, Floats, Floats] = None, NO_ROWS, NO_ROWS

    def marks(self, sprites: Sprites) -> tuple[Floats, Floats]:
        """Rows for under the cables, and for over them. A ghost gives way to a real building on its tile."""
        view, changed = self._state.world_view, self.ghosts.advance_to(self._state.game.session.tick)
        if changed:
            self._lay_out()
        free = [at for at in self._views if at not in view.building_views]
        if changed or self._drawn[0] != (free, view.camera.zoom):
            over = [
                place(sprites.layer(self._views[at].sprite), *above(at), tint=TINT, shading=Shading.LIGHT)
                for at in free
            ]
            blades = Machinery([self._views[at] for at in free]).rows(sprites, 0)
            over.append(
                np.hstack([blades[:, :-4], np.tile(np.array(TINT, np.float32), (len(blades), 1))])
            )  # the tint comes last
            over += [planned(sprites, self._spans, view.camera.zoom, theme.PURPLE)] if self._spans else []
            under = outline(sprites, list(self.ghosts.buildings), theme.PURPLE)
            self._drawn = (free, view.camera.zoom), under, join([NO_ROWS, *over])
        return self._drawn[1:]

    def draw_name(self, ui: UiContext) -> None:
        """Name the rival over its newest building."""
        view, newest = self._state.world_view, self.ghosts.newest
        if newest and newest in self._views and newest not in view.building_views:
            at = view.camera.to_screen(self._views[newest].top)
            if ui.screen.contains(at):
                tag(ui, at, self.rival.name, theme.PURPLE)

    def _lay_out(self) -> None:
        level, world = self._state.game.initial_level, self._state.game.world
        self._views = {
            at: BuildingView(
                at,
                sprite_for(level.rules.kind(built.kind), built.tier, at, level.ground),
                built.tier,
                BuildingState.OFF,
            )
            for at, built in self.ghosts.buildings.items()
        }
        self._spans = []
        for line in self.ghosts.lines.values():
            for at in (line.start, line.end):  # an empty end got a substation
                self._views.setdefault(at, BuildingView(at, SUBSTATION, 1, BuildingState.OFF))
            if path_between(power_graph(world), level.ground, line.start, line.end):
                route = LinePath(line.kind, line.start, line.end, 0, 0, 0)  # only its kind and ends are drawn
                ends = {**self._state.world_view.building_views}
                ends |= {at: self._views[at] for at in self.ghosts.buildings}
                self._spans += draw_route(world, route, ends).spans
