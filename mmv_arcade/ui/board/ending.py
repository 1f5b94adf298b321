"""The results of a board game: the winner, the points by round, and the district before and after."""

from collections.abc import Sequence
from functools import partial

from mmv_arcade.i18n import _, listed, ngettext, pgettext
from mmv_arcade.sim.board.scoring import DecidedBy, MatchResult, Side
from mmv_arcade.ui.board.district import render_preview
from mmv_arcade.ui.board.shown_state import ShownState
from mmv_arcade.ui.board.wording import SEAT_ICONS
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.chart import Series, chart
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, tag
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.notices import Choice

PICTURES = 380


class BoardResults:
    confetti = True

    def __init__(
        self, gpu: GpuResources, shown: ShownState, result: MatchResult, choices: Sequence[Choice]
    ) -> None:
        """Cancelling picks the first choice."""
        self._gpu, self._shown, self._result, self._choices = gpu, shown, result, choices

    def cancel(self) -> None:
        self._choices[0].action()

    def draw(self, ui: UiContext) -> None:
        shown, frame = self._shown, Box.around(*ui.screen.centre, 976, 604)
        with ui.panel(*frame, pad=20) as column:
            row, floor = column.row(64, 8), frame.bottom - 78
            badge(ui, (row.x + 32, row.centre[1]), "trophy", theme.AMBER, radius=31)
            ui.text(self._headline(), row.x + 76, row.y + 20, 28, max_width=row.w - 80)
            ui.text(self._reason(), row.x + 77, row.y + 49, 15, theme.FAINT, max_width=row.w - 80)

            left = Column(column.x, column.y, column.w - PICTURES - 14)
            for place, side in enumerate(self._result.sides):
                self._side(ui, left.row(38, 5), side, place)
            rounds = range(len(shown.points_by_round[1]))
            lines = [
                Series(shown.name(seat), SEAT_ICONS[seat].tint, points, SEAT_ICONS[seat].icon)
                for seat, points in shown.points_by_round.items()
            ]
            ends = pgettext("time", "Start"), _("Round {round}", round=rounds[-1])
            chart(ui, left.row(floor - left.y), _("Points by round"), rounds, ends, lines, wording.number)
            self._pictures(ui, Box(frame.right - 20 - PICTURES, column.y, PICTURES, floor - column.y))
            cells = Box(column.x, floor + 12, column.w, 48).columns(len(self._choices), 10)
            for cell, choice in zip(cells, self._choices, strict=True):
                button(ui, cell, choice.id, choice.name, choice.action, choice.tint, size=16)

    def _headline(self) -> str:
        if self._result.decided_by is DecidedBy.DRAW:
            return _("It is a draw")
        first = self._result.sides[0]
        return ngettext("{names} wins!", "{names} win!", len(first.seats), names=self._names(first))

    def _reason(self) -> str:
        first, second = self._result.sides[:2]
        lead = first.money - second.money
        points = ngettext("{n} point", "{n} points", first.points)
        return {
            DecidedBy.POINTS: _(
                "Decided on points, by {points}.", points=wording.number(first.points - second.points)
            ),
            DecidedBy.MONEY: _(
                "Level on {points}, so money decided it, by {amount}.",
                points=points,
                amount=wording.dollars(lead),
            ),
            DecidedBy.DRAW: _(
                "Level on {points}, and on {money} too.", points=points, money=wording.dollars(first.money)
            ),
            DecidedBy.ORDER: _(
                "Level on {points} and on money, so the lead before the last round decided it.", points=points
            ),
        }[self._result.decided_by]

    def _names(self, side: Side) -> str:
        return listed([self._shown.name(seat) for seat in side.seats])

    def _side(self, ui: UiContext, row: Box, side: Side, place: int) -> None:
        won, y = side.seats[0] in self._result.winners, row.centre[1]
        ui.box(row, theme.MEADOW if won else theme.WELL, 10)
        if won:
            ui.icon("trophy", row.x + 20, y, 20, theme.GOOD)
        else:
            ui.text(str(place + 1), row.x + 20, y, 16, theme.FAINT, "centre")
        for index, seat in enumerate(side.seats):
            ui.icon(SEAT_ICONS[seat].icon, row.x + 50 + 21 * index, y, 18, SEAT_ICONS[seat].tint)
        ui.text(self._names(side), row.x + 88, y, 16, max_width=row.w - 280)
        ui.text(
            ngettext("{n} point", "{n} points", side.points),
            row.right - 88,
            y,
            16,
            align="right",
            max_width=96,
        )
        ui.text(wording.dollars(side.money), row.right - 12, y, 15, theme.FAINT, "right", 68)

    def _pictures(self, ui: UiContext, box: Box) -> None:
        board = self._shown.match.board
        for cell, name, owners in zip(
            box.grid(1, 2, 8), (_("Before"), _("After")), ({}, self._shown.owners), strict=True
        ):
            ui.cached_image(
                (board.text, *owners.items()),
                partial(render_preview, self._gpu, board, owners=owners),
                cell,
                12,
            )
            tag(
                ui,
                (cell.x + 19 + ui.measure(name, theme.SMALL) / 2, cell.y + 37),
                name,
                theme.INK,
                pointing=False,
            )
