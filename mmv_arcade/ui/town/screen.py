"""The base screen of a town, and its replay screen."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from mmv_arcade.engine.tiles import Terrain, Tile
from mmv_arcade.i18n import _, listed, ngettext
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.glassbox.unit_table import UnitTable
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.toolbar import ToolButton
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.game.town_scene import TownScene
from mmv_arcade.ui.grid.preparing import with_progress
from mmv_arcade.ui.grid.screen import GridScreen
from mmv_arcade.ui.power.replay_screen import ReplayScreen
from mmv_arcade.ui.power.shop import shop
from mmv_arcade.ui.power.toolbar import with_speeds
from mmv_arcade.ui.render.camera import HALF_WIDTH, project
from mmv_arcade.ui.render.effects.celebration import RankUpBanner
from mmv_arcade.ui.render.occlusion import OcclusionCuller
from mmv_arcade.ui.render.rows import join
from mmv_arcade.ui.scripted.layers import TRAFFIC
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Point
from mmv_arcade.ui.toolkit.quads import Floats
from mmv_arcade.ui.town import hud, inspector, kernels, marks, overlays, previews, vehicles
from mmv_arcade.ui.town.badges import complaint_badges
from mmv_arcade.ui.town.budget import budget
from mmv_arcade.ui.town.graphs import graphs
from mmv_arcade.ui.town.milestones import milestones
from mmv_arcade.ui.town.minimap import minimap
from mmv_arcade.ui.town.sidebar import sidebar
from mmv_arcade.ui.town.state import TownUiState
from mmv_arcade.ui.town.tools import grown_at, unlocked_at

FARTHEST_OPENING, NEAREST_OPENING = 0.23, 0.4  # zooms


class TownScreen(GridScreen):
    """What playing and replaying share. It comes first among their bases."""

    scene_type, state_type = TownScene, TownUiState
    state: TownUiState
    world_view: TownScene

    def __init__(self, window: BaseWindow, game: Any) -> None:
        super().__init__(window, game)
        if window.gpu.software_mode:
            self.world_view.scene.occlusion = OcclusionCuller()
        for name in ("prices", "failures"):  # they need the grid's forecasts
            del self._commands[name]
        self._commands |= {
            "budget": partial(self.state.toggle_window, "budget"),
            "maps": partial(self.state.toggle_window, "maps"),
            "reach": partial(self._toggle_layer, overlays.POWER),
            "supply": partial(self._toggle_layer, TRAFFIC),
        }

    def prepare_kernels(self, window: BaseWindow) -> None:
        super().prepare_kernels(window)
        if not kernels.is_ready():
            with_progress(window, _("Preparing the traffic"), kernels.prepare)

    def advance_forecasts(self, seconds: float) -> None:
        """A town has none: its demand follows its people, and each would fork the whole town."""

    def update_scene(self) -> None:
        state, view = self.state, self.world_view
        view.see_through = bool(
            state.see_through or state.layer or (state.brush and not state.brush.bulldozes)
        )
        super().update_scene()
        view.town.tick_fraction = self.game.tick_fraction
        if state.stroke and self.pointer:
            state.stroke = state.stroke[0], view.camera.tile_under(self.pointer)
        if state.brush:
            self._line_pointed_at = None

    def marks(self) -> tuple[Floats, Floats]:
        under, over = super().marks()
        return join([marks.under(self.window.gpu.sprites, self.state), under]), over

    def click_map(self, point: Point) -> None:
        """A vehicle is picked unless a building or a line stands in front of it."""
        is_free = not (self.state.placing or self._line_pointed_at or self.world_view.buildings_under(point))
        if is_free and (vehicle := vehicles.vehicle_at(self.state, point)):
            self.window.sounds.play("open")
            self.state.pick_vehicle(vehicle)
        else:
            super().click_map(point)

    def draw_map_labels(self, ui: UiContext) -> None:
        complaint_badges(ui, self.state)
        super().draw_map_labels(ui)

    def draw_hud(self, ui: UiContext) -> None:
        hud.hud(ui, self.state)

    def draw_countdown(self, ui: UiContext) -> None:
        hud.countdown(ui, self.state)

    def draw_panels(self, ui: UiContext) -> None:
        pointer = self.map_pointer
        sidebar(ui, self.state, pointer and self.world_view.camera.tile_under(pointer))
        minimap(ui, self.state)

    def draw_window(self, ui: UiContext, name: str) -> None:
        windows = {
            "graphs": graphs,
            "budget": budget,
            "maps": overlays.picker,
            "milestones": milestones,
            "shop": shop,
        }
        windows[name](ui, self.state)

    def draw_brush(self, ui: UiContext) -> None:
        previews.brush_panel(ui, self.state, self.pointer)

    def draw_placing(self, ui: UiContext) -> None:
        previews.placing_panel(ui, self.state, self.map_pointer)

    def draw_popup(self, ui: UiContext) -> None:
        if self.state.drawing_lines:
            previews.line_panel(ui, self.state)
        else:
            self.state.pending_line = None
            inspector.popup(ui, self.state)

    def view_tools(self) -> list[ToolButton]:
        state = self.state
        return [
            ToolButton(
                _("Budget"),
                "budget",
                "budget",
                _("The budget: taxes, funding and loans"),
                state.window == "budget",
            ),
            ToolButton(_("Graphs"), "graphs", "graph", _("Graphs"), state.window == "graphs"),
            ToolButton(
                _("Maps"),
                "maps",
                "map",
                _("Maps: traffic, power, land value and the services"),
                bool(state.layer or state.window == "maps"),
            ),
        ]

    def resized(self) -> None:
        """A large map opens on the town, or else between its middle and the water."""
        is_first, self._is_framed = not self._is_framed, True
        super().resized()
        camera, level = self.world_view.camera, self.game.level
        if not is_first or camera.zoom >= NEAREST_OPENING:
            return
        roads = [np.flatnonzero(way.laid) for way in self.game.world.resource(Layers).networks.values()]
        y, x = np.divmod(np.concatenate([self.game.world.resource(UnitTable).cells, *roads]), camera.columns)
        if not x.size:
            y, x = np.nonzero(level.ground.terrain == Terrain.WATER)
            nearest = np.argsort(np.hypot(x - camera.columns / 2, y - camera.rows / 2))[:1]
            y, x = (y[nearest] + camera.rows // 2) // 2, (x[nearest] + camera.columns // 2) // 2
        if x.size:
            zoom = camera.screen.w * 0.8 / ((np.ptp(x - y) + 8) * HALF_WIDTH)
            camera.zoom = max(min(zoom, NEAREST_OPENING), FARTHEST_OPENING, camera.zoom)
            camera.look_at(project(float(x.mean()) + 1.5, float(y.mean()) + 1.5))

    def _toggle_layer(self, layer: str) -> None:
        self.state.show_layer(None if self.state.layer == layer else layer)

    def _announce_rank(self, rank: int) -> None:
        rules, news = self.game.level.rules, []
        milestone = rules.milestones[rank - 1]
        title = _("{milestone}!", milestone=_(milestone.name))
        if not self.state.window:
            text = ngettext("{n} person lives here", "{n} people live here", milestone.people)
            self._rank_banner = RankUpBanner(title, text, self.world_view.time)
        if names := unlocked_at(self.state.tools, rank):
            news.append(_("You can now build: {tools}.", tools=listed(names, ",")))
        if names := grown_at(rules.script, rank):
            news.append(_("These can now grow: {kinds}.", kinds=listed(names, ",")))
        if news:
            self.notify(wording.sentences(title, *news), False)

    def _line_end(self, point: Point) -> Tile | None:
        """A plant or a substation under the pointer, or else the tile."""
        under = (building_at(self.game.world, tile) for tile in self.world_view.buildings_under(point))
        ends = (building.at for building in under if building and building.kind.takes_lines)
        return next(ends, self.world_view.camera.tile_under(point))


class TownReplayScreen(TownScreen, ReplayScreen):
    def draw_tools(self, ui: UiContext) -> float:
        return with_speeds(ui, self.state, self._commands, self.view_tools())
