"""The replay viewer for a challenge's run, which adds its runner, fingerprint, splits and orders."""

from bisect import bisect_right
from functools import partial

from mmv_arcade.challenge.names import display_name
from mmv_arcade.challenge.seeds import decode
from mmv_arcade.challenge.splits import game_time, milestones, stopwatch
from mmv_arcade.engine.recording import Recording
from mmv_arcade.i18n import _
from mmv_arcade.saves.header import Attempt
from mmv_arcade.ui.challenge.order_text import describe_order
from mmv_arcade.ui.challenge.panels import fingerprint, highlight
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.game.layout import POPUP
from mmv_arcade.ui.power.replay_screen import ReplayScreen
from mmv_arcade.ui.power.sidebar import sidebar
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import pager
from mmv_arcade.ui.toolkit.layout import Column

ORDERS_A_PAGE = 8
ORDERS_WIDTH = 272


class RunViewer(ReplayScreen):
    def __init__(self, window: BaseWindow, recording: Recording, attempt: Attempt) -> None:
        """The run must have been verified."""
        challenge = decode(attempt.code)
        assert challenge
        self._challenge, self._attempt = challenge, attempt
        self._milestones = milestones(challenge.level)
        self._turned_to: tuple[int, int] | None = None  # the page that was current, and the one chosen then
        super().__init__(window, recording)

    def draw_sidebar(self, ui: UiContext) -> None:
        sidebar(ui, self.state, self._splits)

    def draw_panels(self, ui: UiContext) -> None:
        super().draw_panels(ui)
        if not self._shows_popup():
            with ui.panel(POPUP.x, POPUP.y, ORDERS_WIDTH, pad=12) as column:
                self._order_rows(ui, column)

    def _shows_popup(self) -> bool:
        return bool(self.state.selected)

    def _splits(self, ui: UiContext, column: Column) -> None:
        attempt, level, now = self._attempt, self._challenge.level, self.game.session.tick
        row = column.row(22, 2)
        fingerprint(ui, row, self._challenge)
        kind = _("Ranked") if attempt.ranked else _("Assisted") if attempt.assisted else _("Unranked")
        ui.text(kind, row.right, row.centre[1], align="right")
        running = bisect_right(attempt.splits, now)
        for index, milestone in enumerate(self._milestones):
            row, ink = column.row(21), theme.INK if index <= running else theme.FAINT
            if index == running:
                highlight(ui, row)
            ui.text(milestone.name, row.x, row.centre[1], theme.SMALL, ink, max_width=row.w - 62)
            time = "–"
            if index < len(attempt.splits):
                time = game_time(tick := attempt.splits[index], level)
                ui.hit_region(
                    row, f"split.{index}", _("Split {number}", number=index + 1), partial(self._seek, tick)
                )
            ui.text(time, row.right, row.centre[1], theme.SMALL, ink, "right", 58)

    def _order_rows(self, ui: UiContext, column: Column) -> None:
        """The page of orders that the replay has reached. A click on one seeks to it."""
        orders, level, times = (
            self.game.replay.recording.orders,
            self._challenge.level,
            self._attempt.order_times,
        )
        done = bisect_right(orders, self.game.session.tick, key=lambda stamped: stamped.tick)
        current = max(done - 1, 0) // ORDERS_A_PAGE
        page = self._turned_to[1] if self._turned_to and self._turned_to[0] == current else current
        row = column.row(22)
        ui.text(display_name(self._attempt.runner), row.x, row.centre[1], 16, max_width=row.w)
        row = column.row(28, 2)
        ui.text(
            _("Orders: {count}", count=len(orders)),
            row.x,
            row.centre[1],
            tint=theme.FAINT,
            max_width=row.w - 144,
        )
        pager(ui, row, page, -(-len(orders) // ORDERS_A_PAGE), partial(self._turn_page, current))
        for index in range(len(orders))[page * ORDERS_A_PAGE : (page + 1) * ORDERS_A_PAGE]:
            (tick, order, __), row = orders[index], column.row(21)
            text, ink = describe_order(order, level.rules), theme.INK if index < done else theme.FAINT
            if index == done - 1:
                highlight(ui, row)
            ui.text(game_time(tick, level), row.x, row.centre[1], theme.SMALL, theme.FAINT, max_width=52)
            ui.text(text, row.x + 56, row.centre[1], theme.SMALL, ink, max_width=row.w - 56)
            tip = (
                _("{order}\nReal time {time}", order=text, time=stopwatch(times[index]))
                if index < len(times)
                else text
            )
            ui.hit_region(
                row, f"order.{index}", _("Order {number}", number=index + 1), partial(self._seek, tick), tip
            )

    def _turn_page(self, current: int, page: int) -> None:
        self._turned_to = current, page
