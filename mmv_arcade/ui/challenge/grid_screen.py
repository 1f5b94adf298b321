"""A ranked run's screen and viewer on the live grid."""

from mmv_arcade.ui.challenge.panels import clocks
from mmv_arcade.ui.challenge.screen import RaceScreen
from mmv_arcade.ui.challenge.viewer import RunViewer
from mmv_arcade.ui.common.toolbar import HEIGHT as TOOLBAR_HEIGHT
from mmv_arcade.ui.grid.game_screen import GridGameScreen
from mmv_arcade.ui.grid.layout import build_bar_box
from mmv_arcade.ui.grid.screen import GridReplayScreen
from mmv_arcade.ui.grid.sidebar import sidebar
from mmv_arcade.ui.grid.toolbar import toolbar
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box

CLOCKS_WIDTH = 164


class GridRaceScreen(RaceScreen, GridGameScreen):
    def draw_toolbar(self, ui: UiContext) -> None:
        """The toolbar fills its row, so the clocks stand above it, beside the short build bar."""
        toolbar(ui, self.state, self._commands)
        row = build_bar_box(ui)
        box = Box(row.right - CLOCKS_WIDTH, row.bottom - TOOLBAR_HEIGHT, CLOCKS_WIDTH, TOOLBAR_HEIGHT)
        clocks(ui, box, self.game.session.tick, self.race.real_time, self.race.initial_level)

    def draw_sidebar(self, ui: UiContext) -> None:
        """The splits replace the outage card, whose remedy is a hint."""
        sidebar(ui, self.state, self._commands, self._splits)


class GridRunViewer(RunViewer, GridReplayScreen):
    def _shows_popup(self) -> bool:
        return bool(self.state.selected or self.state.selected_line)

    def draw_sidebar(self, ui: UiContext) -> None:
        sidebar(ui, self.state, self._commands, self._splits)
