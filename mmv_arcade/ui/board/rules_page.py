"""The rules page, filled in with this board's numbers."""

from mmv_arcade.i18n import Nn_, _
from mmv_arcade.sim.board.rules import Board, HouseRules, StopKind, rounds_of
from mmv_arcade.ui.board import makers_wording, wording
from mmv_arcade.ui.board.details import card_rows
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import badge, heading
from mmv_arcade.ui.toolkit.layout import Box, Column

HALVES = (
    (StopKind.TASK, StopKind.COOPERATION, StopKind.FEEDBACK, StopKind.START),
    (StopKind.EVENT, StopKind.RESOURCE),
)


class RulesPage:
    def __init__(self, board: Board, house: HouseRules, players: int, close: Action) -> None:
        self._board, self._house, self.cancel = board, house, close
        self._rounds = Nn_("{n} round", "{n} rounds", rounds_of(board, house, players))

    def draw(self, ui: UiContext) -> None:
        frame = Box.around(*ui.screen.centre, 940, 590)
        with ui.panel(*frame, pad=22) as column:
            heading(ui, column.row(36, 8), _("Making Makers Valley better"), self.cancel)
            if self._house.makers:
                self._makers(ui, column)
                return
            play = _(
                "Each of you heads a fund for mending the district. On your turn, roll, move, and"
                " do what the tile says. After {rounds}, the side with the most points wins, and "
                "money breaks a tie. A side is a lone player or two allies. Money and points "
                "never fall below 0.",
                rounds=self._rounds,
            )
            ui.paragraph(column, play, 15, max_lines=3)
            column.y += 4
            ui.paragraph(column, wording.house_rules(self._house), tint=theme.PURPLE, max_lines=2)
            column.y += 10
            for half, kinds in zip(column.row(0).columns(2, 36), HALVES, strict=True):
                part = Column(half.x + 44, half.y, half.w - 44)
                for kind in kinds:
                    self._kind(ui, part, kind)

    def _makers(self, ui: UiContext, column: Column) -> None:
        play = _(
            "Each of you heads a fund for mending the district. After {rounds}, the one player "
            "with the most points wins, and money breaks a tie. Every job on a task scores the "
            "points on its label. Nobody misses a turn, and money and points never fall below 0.",
            rounds=self._rounds,
        )
        ui.paragraph(column, play, 15, max_lines=3)
        column.y += 18
        rules = makers_wording.rules(self._board).values()
        for cell, (symbol, title, text) in zip(column.row(440).grid(2, 4, 20), rules, strict=True):
            part = Column(cell.x + 44, cell.y, cell.w - 52)
            badge(ui, (cell.x + 17, cell.y + 19), *symbol, radius=17)
            ui.paragraph(part, title, 16)
            ui.paragraph(part, text, tint=theme.FAINT)

    def _kind(self, ui: UiContext, column: Column, kind: StopKind) -> None:
        badge(ui, (column.x - 27, column.y + 19), *wording.STOP_ICONS[kind], radius=17)
        ui.paragraph(column, wording.KIND_NAMES[kind], 16)
        ui.paragraph(column, wording.rule_of(self._board, kind), tint=theme.FAINT)
        if kind in self._board.cards:
            column.y += 4
            card_rows(ui, column, self._board, kind)
        column.y += 16
