"""The Better Valley app, down the right side: the funds, the teams' totals, and the log."""

from collections.abc import Callable, Iterator
from itertools import islice

from mmv_arcade.i18n import _, listed
from mmv_arcade.sim.board.makers.numbers import common_income, rents
from mmv_arcade.ui.board import wording
from mmv_arcade.ui.board.district import facility_sprite
from mmv_arcade.ui.board.shown_state import ShownState
from mmv_arcade.ui.board.wording import SEAT_ICONS
from mmv_arcade.ui.common import wording as words
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, Colour, mix
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, icon_button
from mmv_arcade.ui.toolkit.layout import Box, Column, Point

WIDTH = 290
HEAD, CARD, TEAM, GAP, LINE = 44, 76, 24, 6, 17
BOT = TintedIcon("robot", theme.FAINT)


class FundsPanel:
    def __init__(self) -> None:
        # the position of each fund's money, and of the bank, as last drawn
        self.places: dict[int | None, Point] = {}
        self.seat_icons: dict[int, TintedIcon] = {}  # beside a seat's name, in place of a bot's
        # Over the network: draws the chat's tab in the log's heading, or the chat in its place if open.
        self.chat: Callable[[UiContext, Box], bool] | None = None
        self._scrolled = 0  # entries back from the newest

    def draw(self, ui: UiContext, shown: ShownState) -> None:
        frame = Box(ui.screen.w - theme.MARGIN - WIDTH, theme.MARGIN, WIDTH, ui.screen.h - 2 * theme.MARGIN)
        with ui.panel(*frame, pad=10) as column:
            row = column.row(HEAD, GAP)
            ui.box(row, theme.GREEN, 11)
            ui.icon("leaf", row.x + 24, row.centre[1], 24)
            ui.text(_("Better Valley"), row.x + 44, row.centre[1], 20, WHITE, max_width=row.w - 52)
            for seat in shown.seats:
                self._fund(ui, column.row(CARD, GAP), shown, seat)
            for team in shown.teams:
                _team(ui, column.row(TEAM, 3), shown, team)
            rest = Box(column.x + 4, column.y, column.w - 8, frame.bottom - 10 - column.y)
            if not (self.chat and self.chat(ui, rest)):
                self._log(ui, Column(rest.x, rest.y, rest.w), rest.bottom, shown)

    def _fund(self, ui: UiContext, box: Box, shown: ShownState, seat: int) -> None:
        seat_state, symbol, player = shown.seats[seat], SEAT_ICONS[seat], shown.match.seats[seat - 1]
        playing = seat == shown.seat and not shown.over
        if playing:
            ui.box(box.inset(-2.5), symbol.tint, 13)
        ui.box(box, mix(WHITE, symbol.tint, 0.1) if playing else theme.WELL, 11)
        badge(ui, (box.x + 24, box.y + 25), *symbol, radius=16)
        width = ui.text(shown.name(seat), box.x + 47, box.y + 16, 16, max_width=box.w - 136)
        if mark := self.seat_icons.get(seat, BOT if player.bot else None):
            ui.icon(mark.icon, box.x + 58 + width, box.y + 15, 15, mark.tint)
        width = ui.text(words.dollars(seat_state.money), box.x + 47, box.y + 36, 15, theme.GOOD, max_width=70)
        self.places[seat] = box.x + 47 + width / 2, box.y + 36
        if seat_state.turns_to_miss:
            ui.text(_("Misses a turn"), box.x + 56 + width, box.y + 36, 12, theme.BAD, max_width=84)
        elif shown.match.house.makers and not shown.over:
            income = common_income(shown.sites.values()) + rents(shown.sites.values(), seat)
            text = _("{amount} a round", amount=words.dollars(income, signed=True))
            ui.text(text, box.x + 54 + width, box.y + 37, 12, theme.FAINT, max_width=140 - width)
        ui.icon("star", box.right - 18, box.y + 24, 19, theme.AMBER)
        ui.text(
            words.number(seat_state.points),
            box.right - 32,
            box.y + 25,
            theme.TITLE,
            align="right",
            max_width=36,
        )

        y, stops = box.bottom - 16, shown.match.board.stops
        if seat_state.ally:
            ui.icon("handshake", box.x + 19, y, 19, theme.TEAL)
            ui.icon(SEAT_ICONS[seat_state.ally].icon, box.x + 38, y, 14, SEAT_ICONS[seat_state.ally].tint)
            ui.text(shown.name(seat_state.ally), box.x + 48, y, 12, theme.FAINT, max_width=72)
        else:
            ui.text(_("No ally yet"), box.x + 10, y, 12, theme.FAINT, max_width=110)
        owned = [
            facility
            for number, owner in shown.owners.items()
            if owner == seat and (facility := stops[number].facility)
        ]
        for index, facility in enumerate(owned):
            cell = Box(box.right - 38 - index * min(32, 108 / max(len(owned) - 1, 1)), y - 16, 32, 28)
            draw_portrait(ui, facility_sprite(facility, True), cell)
            ui.hit_region(
                cell,
                f"facility.{seat}.{index}",
                _(facility.name),
                tip=_("{facility}\nFee {fee}", facility=_(facility.name), fee=words.dollars(facility.fee)),
            )

    def _log(self, ui: UiContext, column: Column, bottom: float, shown: ShownState) -> None:
        row = column.row(24)
        self._scrolled = max(0, len(list(islice(_entries(shown), self._scrolled + 1))) - 1)
        ui.text(
            _("Log") if not self._scrolled else _("Log, earlier"),
            row.x,
            row.centre[1],
            theme.BODY,
            max_width=92,
        )
        icon_button(
            ui, (row.right - 40, row.centre[1]), "earlier", _("Earlier"), "back", lambda: self._scroll(4)
        )
        icon_button(
            ui, (row.right - 10, row.centre[1]), "later", _("Later"), "next", lambda: self._scroll(-4)
        )
        fitting: list[tuple[TintedIcon, tuple[str, ...], Colour]] = []
        room = bottom - column.y
        for seat, text in islice(_entries(shown), self._scrolled, None):
            lines = ui.wrap(text, column.w - 18, theme.SMALL, max_lines=2)
            if (room := room - LINE * len(lines) - 3) < 0:
                break
            fitting.append((SEAT_ICONS[seat], lines, theme.FAINT if fitting else theme.INK))
        for symbol, lines, ink in reversed(fitting):
            ui.icon(symbol.icon, column.x + 6, column.y + LINE / 2, 12, symbol.tint)
            for line in lines:
                ui.text(
                    line, column.x + 18, column.row(LINE).centre[1], theme.SMALL, ink, max_width=column.w - 18
                )
            column.y += 3

    def _scroll(self, entries: int) -> None:
        self._scrolled = max(0, self._scrolled + entries)


def _team(ui: UiContext, box: Box, shown: ShownState, team: tuple[int, int]) -> None:
    y, members = box.centre[1], [shown.seats[seat] for seat in team]
    ui.box(box, mix(theme.PANEL, theme.TEAL, 0.18), 9)
    for index, seat in enumerate(team):
        ui.icon(SEAT_ICONS[seat].icon, box.x + 15 + 17 * index, y, 14, SEAT_ICONS[seat].tint)
    ui.text(_("Team total"), box.x + 47, y, theme.SMALL, max_width=box.w - 165)
    money = words.dollars(sum(member.money for member in members))
    ui.text(money, box.right - 74, y, theme.SMALL, theme.GOOD, "right", 70)
    ui.text(
        words.number(sum(member.points for member in members)),
        box.right - 32,
        y,
        16,
        align="right",
        max_width=36,
    )
    ui.icon("star", box.right - 18, y, 16, theme.AMBER)
    tip = _("Each is scored alone.") if shown.match.house.makers else _("They win or lose together.")
    ui.hit_region(box, f"team.{team[0]}", tip=listed([shown.name(seat) for seat in team]) + "\n" + tip)


def _entries(shown: ShownState) -> Iterator[tuple[int, str]]:
    """The log's entries, newest first."""
    return filter(None, (wording.log_entry(shown, event) for event in reversed(shown.log)))
