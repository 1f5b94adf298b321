"""The base of the screens on which a board game is played: the Roll key, the menu and the toolbar."""

from __future__ import annotations

from functools import partial

from mmv_arcade.i18n import _
from mmv_arcade.sim.board.orders import Roll
from mmv_arcade.ui.board.presenter import BoardPresenter
from mmv_arcade.ui.board.screen import BaseBoardScreen
from mmv_arcade.ui.board.tips import Tips
from mmv_arcade.ui.common.toolbar import ToolButton, pause_tool, tool_groups
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.notices import Choice


class BoardPlayScreen(BaseBoardScreen):
    def __init__(self, window: BaseWindow, presenter: BoardPresenter) -> None:
        super().__init__(window, presenter)
        self._commands |= {"menu": self._menu, "roll": self._roll, "result": self.show_results}
        self._tips = Tips(presenter)

    def show_results(self) -> None:
        if self.window.settings.board_tips and self._tips.any_read:
            self._set_tips(False)
        super().show_results()

    def _top_middle(self, ui: UiContext) -> None:
        if self.window.settings.board_tips:
            self._tips.draw(ui, partial(self._set_tips, False))

    def _tips_choice(self) -> Choice:
        on = self.window.settings.board_tips
        return Choice("tips", _("Hide tips") if on else _("Show tips"), partial(self._set_tips, not on))

    def _set_tips(self, on: bool) -> None:
        self._tips = Tips(self.presenter)
        self.change_setting("board_tips", on)
        self.show(None)

    def _menu(self) -> None:
        raise NotImplementedError

    def _roll(self) -> None:
        for answer in self.presenter.answers:
            if isinstance(answer, Roll):
                self.reply(answer)

    def _bottom_row(self, ui: UiContext) -> float:
        skip = ToolButton(
            _("Skip"), "skip", "skip", _("Skip to the next choice. A click on the district skips one moment.")
        )
        if self.presenter.shown.over:
            skip = ToolButton(_("Result"), "result", "trophy", _("The result"))
        speed_tools = [pause_tool(self.presenter.paused), *self._speed_tools(), skip]
        rest = [
            ToolButton(_("Rules"), "rules", "book", _("The rules")),
            ToolButton(_("Menu"), "menu", "menu", _("Menu")),
        ]
        tool_groups(ui, self.window.settings, self._commands, speed_tools, rest)
        return ui.screen.h - theme.MARGIN
