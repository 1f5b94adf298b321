"""The base of the screens before a board game: a panel at the left, and the board beside it."""

from __future__ import annotations

from functools import partial

from mmv_arcade.i18n import _, ngettext
from mmv_arcade.sim.board.rules import SEATS, Board, HouseRules, rounds_of
from mmv_arcade.ui.board.district import BoardScene
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import heading
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.text_field import TextField

WIDTH = 470
BESIDE = WIDTH + theme.MARGIN + 12


class BoardMenuScreen(Screen[BoardScene]):
    title: str

    def __init__(self, window: BaseWindow, board: Board) -> None:
        super().__init__(window, BoardScene(window.gpu, board))
        self.board = board
        self.typing: TextField | None = None
        self._commands["cancel"] = lambda: self.dismiss() if self.typing else self.back()

    # Hooks for subclasses.

    def panel(self, ui: UiContext, column: Column) -> None:
        raise NotImplementedError

    def beside(self, ui: UiContext, left: float, width: float) -> None:
        self.board_card(ui, left, width)

    def table(self) -> tuple[HouseRules, int]:
        """The rules and the number of players, as far as they are known."""
        return HouseRules(), len(SEATS)

    def back(self) -> None:
        self.window.set_up_board(self.board)

    # Shared behaviour.

    def on_update(self, delta_time: float) -> None:
        self.world_view.advance_time(delta_time, running=True)
        self.window.sounds.update(delta_time, 0)

    def resized(self) -> None:
        screen = self.world_view.camera.screen
        self.world_view.camera.fit(Box(BESIDE, 110, screen.w - WIDTH - 40, screen.h - 130))

    def dismiss(self) -> None:
        self.typing = None

    def update_scene(self) -> None:
        self.world_view.show({})
        self.world_view.place_pawns(dict.fromkeys(SEATS[: self.table()[1]], 0))

    def build_ui(self, ui: UiContext) -> None:
        with ui.panel(theme.MARGIN, theme.MARGIN, WIDTH, pad=18) as column:
            heading(ui, column.row(36, 10), self.title, self.back)
            self.panel(ui, column)
        self.beside(ui, BESIDE, min(ui.screen.w - BESIDE - theme.MARGIN, 620))

    def field(self, ui: UiContext, box: Box, id: str, name: str, field: TextField) -> None:
        field.draw(ui, box, id, name, None if field is self.typing else partial(self._type_in, field))

    def board_card(self, ui: UiContext, left: float, width: float) -> Box:
        """Draw the board's name and description. Returns the row of its name."""
        board = self.board
        with ui.panel(left, theme.MARGIN, width, pad=14) as column:
            row = column.row(30, 2)
            ui.text(_(board.name), row.x, row.centre[1], theme.LARGE, max_width=row.w - 150)
            rounds = rounds_of(board, *self.table())
            size = ngettext(
                "{n} tile, {rounds}.",
                "{n} tiles, {rounds}.",
                len(board.stops),
                rounds=ngettext("{n} round", "{n} rounds", rounds),
            )
            ui.paragraph(column, wording.sentences(size, _(board.description)), tint=theme.FAINT, max_lines=3)
        return row

    def _type_in(self, field: TextField) -> None:
        self.typing = field
        field.select_all()
