"""The board game's set-up screen: the board, the seats and the house rules."""

from __future__ import annotations

import secrets
from contextlib import suppress
from functools import partial

from mmv_arcade.content.boards import load_board
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.i18n import N_, _, ngettext
from mmv_arcade.saves.recordings import Save
from mmv_arcade.sim.board.mode import start_match
from mmv_arcade.sim.board.rules import (
    FEWEST_PLAYERS,
    LONGEST_NAME,
    PRESETS,
    SEAT_NAMES,
    SEATS,
    SEED_BITS,
    Board,
    HouseRules,
    Match,
    Seat,
    starting_money,
)
from mmv_arcade.ui.board.district import BoardScene
from mmv_arcade.ui.board.house_rules import house_rules
from mmv_arcade.ui.board.menu_screen import BoardMenuScreen
from mmv_arcade.ui.board.rules_page import RulesPage
from mmv_arcade.ui.board.seat_names import shown_name, stored_name
from mmv_arcade.ui.board.wording import PLAYERS, SEAT_ICONS
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, pager, separator
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.text_field import TextField

DEFAULT_SEATS = tuple(map(Seat, SEAT_NAMES, (None, "smart", "always", "always")))


def shipped_boards() -> list[Board]:
    boards = []
    for shipped in shipped_levels("board"):
        with suppress(BadFile):  # one that a designer is working on must not hide the rest
            boards.append(load_board(shipped.path))
    return boards


class SetupScreen(BoardMenuScreen):
    title = N_("Who is playing?")

    def __init__(self, window: BaseWindow, board: Board | None, like: Match | None) -> None:
        """`like` gives the seats and the rules to begin with."""
        self._boards = shipped_boards()
        if board and board.text not in (shipped.text for shipped in self._boards):
            self._boards.insert(0, board)
        self._chosen = next((i for i, one in enumerate(self._boards) if board and one.text == board.text), 0)
        super().__init__(window, self._boards[self._chosen])
        given = like.seats if like else DEFAULT_SEATS
        seats, self._players = given + DEFAULT_SEATS[len(given) :], len(given)
        self._names = [TextField("", LONGEST_NAME, self.dismiss) for __ in seats]
        for field, seat in zip(self._names, seats, strict=True):
            field.replace(shown_name(seat.name))  # as if typed, since it may be any text
        self._bots = [seat.bot for seat in seats]
        self._house = like.house if like else PRESETS["makers"]

    def back(self) -> None:
        self.window.show_title()

    def table(self) -> tuple[HouseRules, int]:
        return self._house, self._players if self._house.makers else len(SEATS)

    def panel(self, ui: UiContext, column: Column) -> None:
        for index in range(len(SEATS)):
            self._seat(ui, column.row(42, 7), index)
        separator(ui, column)
        names = [seat.name for seat in self._seats()]
        house_rules(
            ui, column, self._house, names, partial(setattr, self, "_house"), partial(self._table_size, ui)
        )
        separator(ui, column)
        host, join = column.row(42, 8).columns(2, 10)
        tip = _("Friends on other machines take the seats that no person here has.")
        button(
            ui,
            host,
            "host_game",
            _("Host a game"),
            lambda: self.window.show_hosting_form(self._match()),
            icon="home",
            tip=tip,
        )
        tip = _("With an invite from a friend who is hosting.")
        button(ui, join, "join_game", _("Join a game"), self.window.join_board, icon="handshake", tip=tip)
        read, start = column.row(52).columns(2, 10)
        page = RulesPage(self.board, *self.table(), partial(self.show, None))
        button(ui, read, "rules", _("Rules"), partial(self.show, page), icon="book", size=17)
        button(ui, start, "start", _("Start"), self._start, theme.GREEN, icon="dice", size=20)

    def beside(self, ui: UiContext, left: float, width: float) -> None:
        pager(ui, self.board_card(ui, left, width), self._chosen, len(self._boards), self._choose)

    def _table_size(self, ui: UiContext, row: Box) -> None:
        for players, cell in enumerate(row.columns(len(self._house.table_sizes), 8), FEWEST_PLAYERS):
            tint = theme.TEAL if players == self._players else theme.TRACK
            choose = partial(setattr, self, "_players", players)
            button(
                ui, cell, f"players.{players}", ngettext("{n} player", "{n} players", players), choose, tint
            )

    def _seat(self, ui: UiContext, row: Box, index: int) -> None:
        seat, bot = SEATS[index], self._bots[index]
        if seat > self.table()[1]:
            badge(ui, (row.x + 19, row.centre[1]), SEAT_ICONS[seat].icon, theme.TRACK, radius=19)
            ui.text(_("Empty seat"), row.x + 58, row.centre[1], 16, theme.FAINT)
            return
        badge(ui, (row.x + 19, row.centre[1]), *SEAT_ICONS[seat], radius=19)
        self.field(
            ui,
            Box(row.x + 46, row.y, row.w - 262, row.h),
            f"name.{seat}",
            _("Name {seat}", seat=seat),
            self._names[index],
        )
        money = wording.dollars(starting_money(self.board, self._house, seat))
        ui.text(money, row.right - 152, row.centre[1], tint=theme.GOOD, align="right", max_width=58)
        (label, about), kinds = PLAYERS[bot], list(PLAYERS)
        following = partial(self._bots.__setitem__, index, kinds[(kinds.index(bot) + 1) % len(kinds)])
        box, tip = Box(row.right - 142, row.y, 142, row.h), _(about) + "\n" + _("Click to change.")
        tint, icon = (theme.TRACK, "robot") if bot else (theme.BLUE, "person")
        button(
            ui,
            box,
            f"player.{seat}",
            _("Player {seat}", seat=seat),
            following,
            tint,
            icon=icon,
            label=label,
            tip=tip,
        )

    def _choose(self, index: int) -> None:
        self._chosen, self.board = index, self._boards[index]
        self.world_view = BoardScene(self.window.gpu, self.board)
        self.world_view.camera.screen = self.window.ui.screen
        self.resized()

    def _seats(self) -> tuple[Seat, ...]:
        names = (
            stored_name(field.text.strip() or _(SEAT_NAMES[seat - 1]), seat)
            for seat, field in zip(SEATS, self._names, strict=True)
        )
        return tuple(map(Seat, names, self._bots))[: self.table()[1]]

    def _match(self) -> Match:
        return Match(self.board, self._seats(), self._house, secrets.randbits(SEED_BITS))

    def _start(self) -> None:
        self.window.resume(Save(start_match(self._match())))
