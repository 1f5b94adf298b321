"""A board game with someone at this screen to play it: the Roll key, the menu and the bottom row."""

from __future__ import annotations

from mmv_arcade.sim.board.orders import Roll
from mmv_arcade.ui.board.presenter import Table
from mmv_arcade.ui.board.screen import TableScreen
from mmv_arcade.ui.common.toolbar import Tool, pause_tool, tool_groups
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext


class PlayScreen(TableScreen):
    def __init__(self, window: BaseWindow, table: Table) -> None:
        super().__init__(window, table)
        self._commands |= {"menu": self._menu, "roll": self._roll, "result": self.show_ending}

    def _menu(self) -> None:
        raise NotImplementedError

    def _roll(self) -> None:
        for answer in self.table.answers:
            if isinstance(answer, Roll):
                self.reply(answer)

    def _bottom_row(self, ui: UiContext) -> float:
        onward = Tool(
            "Skip", "skip", "skip", "Skip to the next choice. A click on the district skips one moment."
        )
        if self.table.shown.over:
            onward = Tool("Result", "result", "trophy", "The result")
        pace = [pause_tool(self.table.paused), *self._speed_tools(), onward]
        rest = [Tool("Rules", "rules", "book", "The rules"), Tool("Menu", "menu", "menu", "Menu")]
        tool_groups(ui, self.window.settings, self._commands, pace, rest)
        return ui.screen.h - theme.MARGIN
