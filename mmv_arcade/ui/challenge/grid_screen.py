"""A ranked run's screen and viewer on the live grid."""

from mmv_arcade.ui.challenge.screen import RaceScreen
from mmv_arcade.ui.challenge.viewer import RunViewer
from mmv_arcade.ui.grid.game_screen import GridGameScreen
from mmv_arcade.ui.grid.layout import forecast_box
from mmv_arcade.ui.grid.screen import GridReplayScreen
from mmv_arcade.ui.grid.sidebar import sidebar
from mmv_arcade.ui.grid.toolbar import toolbar
from mmv_arcade.ui.toolkit.context import UiContext


class GridRaceScreen(RaceScreen, GridGameScreen):
    def draw_toolbar(self, ui: UiContext) -> None:
        self._clocks(ui, toolbar(ui, self.state, self._commands), forecast_box(ui, is_replay=False).x)

    def draw_sidebar(self, ui: UiContext) -> None:
        sidebar(ui, self.state, self._commands, self._splits)


class GridRunViewer(RunViewer, GridReplayScreen):
    def _shows_popup(self) -> bool:
        return bool(self.state.selected or self.state.selected_line)

    def draw_sidebar(self, ui: UiContext) -> None:
        sidebar(ui, self.state, self._commands, self._splits)
