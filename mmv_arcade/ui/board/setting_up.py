"""Setting a board game up: the board, who sits where, and the house rules."""

from __future__ import annotations

import secrets
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from mmv_arcade.board.rules import PRESETS, SEATS, Board, HouseRules, Match, Seat
from mmv_arcade.files.boards import load_board
from mmv_arcade.files.mistakes import BadFile
from mmv_arcade.files.recordings import Save
from mmv_arcade.files.shipped import shipped_levels
from mmv_arcade.game.board_mode import start_match
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.board.district import District
from mmv_arcade.ui.board.rules_page import RulesPage
from mmv_arcade.ui.board.wording import HOUSE_RULES, SEAT_SIGNS
from mmv_arcade.ui.paint.layout import Box, Column
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.views.screen import Screen
from mmv_arcade.ui.widgets.controls import badge, button, heading, pager, rule, switch
from mmv_arcade.ui.widgets.text_field import TextField

if TYPE_CHECKING:
    from mmv_arcade.ui.views.window import GameWindow

WIDTH = 470
LONGEST_NAME = 16
SEED_BITS = 128  # too many to find by trying, however many rolls one has seen
USUAL_SEATS = (Seat("Red"), Seat("Blue", "smart"), Seat("Amber", "always"), Seat("Violet", "always"))
PLAYERS = {
    None: ("Person", "Someone at this screen."),
    "smart": ("Smart bot", "It looks ahead, but never sees the dice to come."),
    "always": ("Keen bot", "It repairs and maintains whenever it can."),
    "never": ("Idle bot", "It never repairs or maintains."),
}
PRESET_TIPS = {
    "classic": "Mostly luck: about 3 choices each.",
    "strategist": "Skill counts: about 21 choices each.",
}


def shipped_boards() -> list[Board]:
    boards = []
    for shipped in shipped_levels("board"):
        with suppress(BadFile):  # one that a designer is working on must not hide the rest
            boards.append(load_board(shipped.path))
    return boards


class SetupScreen(Screen[District]):
    def __init__(self, window: GameWindow, board: Board | None, like: Match | None) -> None:
        """`like` gives the seats and the rules to begin with."""
        self._boards = shipped_boards()
        if board and board.text not in (shipped.text for shipped in self._boards):
            self._boards.insert(0, board)
        self._chosen = next((i for i, one in enumerate(self._boards) if board and one.text == board.text), 0)
        super().__init__(window, District(window.stage, self._board))
        seats = like.seats if like else USUAL_SEATS
        self._names = [TextField(seat.name, LONGEST_NAME, self.put_away) for seat in seats]
        self._bots = [seat.bot for seat in seats]
        self._house = like.house if like else HouseRules()
        self._naming: int | None = None
        self._commands["cancel"] = lambda: window.show_title() if self._naming is None else self.put_away()

    @property
    def _board(self) -> Board:
        return self._boards[self._chosen]

    def on_update(self, delta_time: float) -> None:
        self.valley.pass_time(delta_time, running=True)
        self.window.speaker.update(delta_time, 0)

    def resized(self) -> None:
        screen = self.valley.camera.screen
        self.valley.camera.fit(Box(WIDTH + 28, 110, screen.w - WIDTH - 40, screen.h - 130))

    def put_away(self) -> None:
        self._naming = None

    def compose(self, pen: Pen) -> None:
        self.valley.show({})
        self.valley.stand_pawns(dict.fromkeys(SEATS, 0))
        with pen.panel(theme.MARGIN, theme.MARGIN, WIDTH, pad=18) as column:
            heading(pen, column.row(36, 10), "Who is playing?", self.window.show_title)
            for index in range(len(SEATS)):
                self._seat(pen, column.row(42, 7), index)
            rule(pen, column)
            self._rules(pen, column)
            rule(pen, column)
            read, start = column.row(52).columns(2, 10)
            page = RulesPage(self._board, self._house, partial(self.show, None))
            button(pen, read, "Rules", partial(self.show, page), icon="book", size=17)
            button(pen, start, "Start", self._start, theme.GREEN, icon="dice", size=20)
        left = WIDTH + theme.MARGIN + 12
        with pen.panel(left, theme.MARGIN, min(pen.screen.w - left - theme.MARGIN, 620), pad=14) as column:
            row, board = column.row(30, 2), self._board
            pen.text(board.name, row.x, row.centre[1], theme.FIGURE, within=row.w - 150)
            pager(pen, row, self._chosen, len(self._boards), self._choose)
            size = f"{words.count(len(board.stops), 'tile')}, {words.count(board.rounds, 'round')}."
            pen.paragraph(column, f"{size} {board.description}", tint=theme.FAINT, most=3)

    def _seat(self, pen: Pen, row: Box, index: int) -> None:
        seat, bot = SEATS[index], self._bots[index]
        badge(pen, (row.x + 19, row.centre[1]), *SEAT_SIGNS[seat], radius=19)
        focus = None if self._naming == index else partial(self._name, index)
        self._names[index].draw(pen, Box(row.x + 46, row.y, row.w - 262, row.h), f"Name {seat}", focus)
        money = words.dollars(self._board.money[index])
        pen.text(money, row.right - 152, row.centre[1], tint=theme.GOOD, align="right", within=58)
        (label, tip), kinds = PLAYERS[bot], list(PLAYERS)
        following = partial(self._bots.__setitem__, index, kinds[(kinds.index(bot) + 1) % len(kinds)])
        box, tint, icon = (
            Box(row.right - 142, row.y, 142, row.h),
            theme.TRACK if bot else theme.BLUE,
            "robot" if bot else "person",
        )
        button(
            pen,
            box,
            f"Player {seat}",
            following,
            tint,
            icon=icon,
            label=label,
            tip=f"{tip}\nClick to change.",
        )

    def _rules(self, pen: Pen, column: Column) -> None:
        house = self._house
        for cell, (name, preset) in zip(
            column.row(42, 6).columns(len(PRESETS), 8), PRESETS.items(), strict=True
        ):
            tint = theme.PURPLE if preset[:2] == house[:2] else theme.TRACK
            choose = partial(setattr, self, "_house", preset._replace(partner=house.partner))
            button(pen, cell, name.capitalize(), choose, tint, size=16, tip=PRESET_TIPS[name])
        for key, (name, tip) in HOUSE_RULES.items():
            on = bool(getattr(house, key))
            flipped = (None if on else SEATS[2]) if key == "partner" else not on
            switch(pen, column.row(34), name, on, partial(self._change, key, flipped), tip)
        row = column.row(38)
        for cell, seat in zip(row.columns(3, 6), SEATS[1:], strict=True) if house.partner else ():
            label = f"{self._seated(0).name} + {self._seated(seat - 1).name}"
            tint = theme.TEAL if seat == house.partner else theme.TRACK
            button(
                pen,
                cell,
                f"Team with {seat}",
                partial(self._change, "partner", seat),
                tint,
                label=label,
                size=theme.SMALL,
            )

    def _name(self, index: int) -> None:
        self._naming = index
        self._names[index].select_all()

    def _change(self, rule: str, value: Any) -> None:
        self._house = self._house._replace(**{rule: value})

    def _choose(self, index: int) -> None:
        self._chosen = index
        self.valley = District(self.window.stage, self._board)
        self.valley.camera.screen = self.window.pen.screen
        self.resized()

    def _seated(self, index: int) -> Seat:
        return Seat(self._names[index].text.strip() or USUAL_SEATS[index].name, self._bots[index])

    def _start(self) -> None:
        seats = tuple(map(self._seated, range(len(SEATS))))
        self.window.resume(
            Save(start_match(Match(self._board, seats, self._house, secrets.randbits(SEED_BITS))))
        )
