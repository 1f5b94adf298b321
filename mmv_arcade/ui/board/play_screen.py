"""The base of the screens on which a board game is played: the Roll key, the menu and the toolbar."""

from __future__ import annotations

from mmv_arcade.sim.board.orders import Roll
from mmv_arcade.ui.board.presenter import BoardPresenter
from mmv_arcade.ui.board.screen import BaseBoardScreen
from mmv_arcade.ui.common.toolbar import ToolButton, pause_tool, tool_groups
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext


class BoardPlayScreen(BaseBoardScreen):
    def __init__(self, window: BaseWindow, presenter: BoardPresenter) -> None:
        super().__init__(window, presenter)
        self._commands |= {"menu": self._menu, "roll": self._roll, "result": self.show_results}

    def _menu(self) -> None:
        raise NotImplementedError

    def _roll(self) -> None:
        for answer in self.presenter.answers:
            if isinstance(answer, Roll):
                self.reply(answer)

    def _bottom_row(self, ui: UiContext) -> float:
        skip = ToolButton(
            "Skip", "skip", "skip", "Skip to the next choice. A click on the district skips one moment."
        )
        if self.presenter.shown.over:
            skip = ToolButton("Result", "result", "trophy", "The result")
        speed_tools = [pause_tool(self.presenter.paused), *self._speed_tools(), skip]
        rest = [ToolButton("Rules", "rules", "book", "The rules"), ToolButton("Menu", "menu", "menu", "Menu")]
        tool_groups(ui, self.window.settings, self._commands, speed_tools, rest)
        return ui.screen.h - theme.MARGIN
