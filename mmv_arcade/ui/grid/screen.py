"""The base screen of a game on the live grid, and its replay screen."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from mmv_arcade.engine.clock import DAYLIGHT_TICKS, TICKS_PER_DAY
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.grid.model import grid_model
from mmv_arcade.sim.grid.orders import Connect
from mmv_arcade.sim.weather.calendar import TICKS_PER_HOUR, season_of
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.game.grid_scene import GridScene
from mmv_arcade.ui.grid import layout, marks, popups, previews
from mmv_arcade.ui.grid.bank import bank
from mmv_arcade.ui.grid.forecast_strip import forecast_strip
from mmv_arcade.ui.grid.graphs import graphs
from mmv_arcade.ui.grid.hud import countdown, hud
from mmv_arcade.ui.grid.preparing import prepare_solver
from mmv_arcade.ui.grid.sidebar import sidebar
from mmv_arcade.ui.grid.state import GridUiState
from mmv_arcade.ui.grid.toolbar import toolbar
from mmv_arcade.ui.power.replay_screen import ReplayScreen
from mmv_arcade.ui.power.screen import PowerScreen
from mmv_arcade.ui.power.shop import shop
from mmv_arcade.ui.render.camera import HALF_WIDTH, project
from mmv_arcade.ui.render.grid_lines import DrawnLine
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Point
from mmv_arcade.ui.toolkit.quads import Floats

SMALLEST_OPENING_ZOOM, OPENING_ZOOM = 0.24, 0.5
LATER_DUSK = 6, 16, 0, -12  # ticks, by season


class GridScreen(PowerScreen):
    """What playing and replaying share. It comes first among their bases, and replaces the classic panels."""

    scene_type, state_type = GridScene, GridUiState
    state: GridUiState
    world_view: GridScene

    def __init__(self, window: BaseWindow, game: Any) -> None:
        self.prepare_kernels(window)
        super().__init__(window, game)
        self.toast_margin += layout.BAR_HEIGHT + 8
        self._line_pointed_at: DrawnLine | None = None
        self._is_framed = False
        for name in ("reach", "supply", "fuel_all"):
            self._commands.pop(name, None)
        self._commands |= {
            "prices": partial(self.state.toggle_overlay, "prices"),
            "sites": lambda: self.state.toggle_overlay(
                "wind" if self.state.overlay in ("sun", "wind") else "sun"
            ),
            "failures": partial(self.state.toggle_overlay, "failures"),
        }

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self.advance_forecasts(delta_time)

    def prepare_kernels(self, window: BaseWindow) -> None:
        prepare_solver(window)

    def advance_forecasts(self, seconds: float) -> None:
        self.state.forecasts.advance(seconds, self.state.plan, self.state.overlay == "failures")

    def light_tick(self) -> int:
        """Dusk comes late in summer and early in winter."""
        tick = self.game.session.tick
        dusk = DAYLIGHT_TICKS + LATER_DUSK[season_of(tick // TICKS_PER_HOUR)]
        return int(
            np.interp(tick % TICKS_PER_DAY, (0, dusk, TICKS_PER_DAY), (0, DAYLIGHT_TICKS, TICKS_PER_DAY))
        )

    def play_ambience(self, seconds: float) -> None:
        view, sky = self.world_view, self.world_view.sky
        self.window.sounds.update(
            seconds, view.scene.light.night, sky.rain**0.5, max(sky.wind * 2.5 - 1.5, 0)
        )
        if sky.bolt(view.time) is not None:
            self.window.sounds.play("thunder")

    def update_scene(self) -> None:
        state, pointer = self.state, self.map_pointer
        self.world_view.show(self.game.shown_world, self.game.revision)
        if state.placing:
            state.pending_order = pointer and Build(
                state.placing.kind, self._tile_for(pointer), state.placing.tier
            )
        elif state.line_start and self.pointer:
            end = self._line_end(self.pointer)
            state.pending_line = (
                Connect(state.line_kind, state.line_start, end) if end and end != state.line_start else None
            )
        is_free = pointer and not (state.placing or state.drawing_lines or state.line_start)
        if pointer and is_free and self._tile_for(pointer) not in self.world_view.building_views:
            self._line_pointed_at = state.cached(
                "line", lambda _: self.world_view.line_under(pointer), pointer
            )
        else:
            self._line_pointed_at = None

    def marks(self) -> tuple[Floats, Floats]:
        sprites, pointer = self.window.gpu.sprites, self.map_pointer
        tile = self._tile_for(pointer) if pointer and not self._line_pointed_at else None
        return marks.under(sprites, self.state, tile), marks.over(sprites, self.state, self._line_pointed_at)

    def click_map(self, point: Point) -> None:
        if line := self._line_pointed_at:
            self.state.dismiss()
            self.state.selected_line = line.route.start, line.route.end
            self.window.sounds.play("open")
        else:
            super().click_map(point)

    def draw_map_labels(self, ui: UiContext) -> None:
        marks.labels(ui, self.state)

    def draw_hud(self, ui: UiContext) -> None:
        hud(ui, self.state)

    def draw_panels(self, ui: UiContext) -> None:
        forecast_strip(ui, self.state)
        self.draw_sidebar(ui)

    def draw_sidebar(self, ui: UiContext) -> None:
        sidebar(ui, self.state, self._commands)

    def draw_window(self, ui: UiContext, name: str) -> None:
        {"graphs": graphs, "shop": shop, "bank": bank}[name](ui, self.state)

    def draw_placing(self, ui: UiContext) -> None:
        previews.placing_panel(ui, self.state)

    def draw_popup(self, ui: UiContext) -> None:
        state = self.state
        if state.drawing_lines or (state.line_start and state.pending_line):
            previews.line_panel(ui, state)
        else:
            state.pending_line = None
            popups.popup(ui, state)
            previews.side_panel(ui, state)

    def build_ui(self, ui: UiContext) -> None:
        super().build_ui(ui)
        if not self.state.window:
            self.draw_countdown(ui)

    def draw_countdown(self, ui: UiContext) -> None:
        countdown(ui, self.state)

    def resized(self) -> None:
        """A large map opens on its buildings, rather than whole."""
        super().resized()
        camera, nodes = self.world_view.camera, grid_model(self.game.world).nodes
        if not self._is_framed and camera.zoom < SMALLEST_OPENING_ZOOM and nodes.x.size:
            width = (np.ptp(nodes.x) + np.ptp(nodes.y) + 8) * HALF_WIDTH
            camera.zoom = max(min(camera.screen.w * 0.7 / width, OPENING_ZOOM), camera.zoom)
            camera.look_at(project(float(nodes.x.mean()) + 1.5, float(nodes.y.mean()) + 1.5))
        self._is_framed = True

    def _begin_line(self, point: Point) -> bool:
        state = self.state
        state.line_start = state.line_start or self._line_end(point)
        return state.line_start is not None

    def _end_line(self, point: Point) -> None:
        """With the line tool, a click sets one end and the next click the other."""
        state, end = self.state, self._line_end(point)
        if not (start := state.line_start) or (end == start and state.drawing_lines):
            return
        state.line_start = state.pending_line = None
        if end == start:
            self.click_map(point)
        elif end:
            state.order([Connect(state.line_kind, start, end)], N_("building the line"))

    def _line_end(self, point: Point) -> Tile | None:
        """Without the line tool only a building is an end, so that a stray drag builds nothing."""
        tile = next(iter(self.world_view.buildings_under(point)), None)
        tile = tile or next((tile for box, tile in self.state.tags if box.contains(point)), None)
        return tile or (self.world_view.camera.tile_under(point) if self.state.drawing_lines else None)


class GridReplayScreen(GridScreen, ReplayScreen):
    def draw_tools(self, ui: UiContext) -> float:
        return toolbar(ui, self.state, self._commands)
