"""The form for hosting a game. Nothing listens on the network until the player confirms it."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.i18n import N_, _
from mmv_arcade.net import autosave
from mmv_arcade.net.addresses import PORT, Address, adapters
from mmv_arcade.net.disconnects import NetworkError
from mmv_arcade.net.host import Host
from mmv_arcade.net.seating import STAND_IN, Seating
from mmv_arcade.sim.board.rules import SEATS, HouseRules, Match
from mmv_arcade.ui.board.menu_screen import BoardMenuScreen
from mmv_arcade.ui.board.network.unfinished import UnfinishedGames
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button, pager, separator
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.text_field import TextField

SHOWN = 4  # addresses on a page


class HostingScreen(BoardMenuScreen):
    title = N_("Host a game")

    def __init__(self, window: BaseWindow, like: Match) -> None:
        """`like` gives the board, the rules, and the people at this machine."""
        super().__init__(window, like.board)
        self._like, self._adapters, self._page = like, adapters(), 0
        self._ip, self._unfinished = self._adapters[0].ip, autosave.unfinished()
        self._port = TextField(str(PORT), 5, self.dismiss)
        self._public = TextField("", 100, self.dismiss)

    def back(self) -> None:
        self.window.set_up_board(self.board, self._like)

    def table(self) -> tuple[HouseRules, int]:
        return self._like.house, len(self._like.seats)

    def panel(self, ui: UiContext, column: Column) -> None:
        about = _("You get an invite to send to your friends. Nobody can join without it.")
        ui.paragraph(column, about, tint=theme.FAINT)
        separator(ui, column)
        self._networks(ui, column)
        labels, boxes = column.row(26), column.row(42, 6)
        ui.text(_("Port"), labels.x, labels.centre[1], max_width=100)
        ui.text(_("Public address, if any"), labels.x + 110, labels.centre[1], max_width=labels.w - 110)
        self.field(ui, boxes._replace(w=100), "port", _("Port"), self._port)
        self.field(
            ui,
            Box(boxes.x + 110, boxes.y, boxes.w - 110, boxes.h),
            "public_address",
            _("Public address"),
            self._public,
        )
        help_text = _(
            "On a LAN or a VPN, leave these as they are. For friends beyond your router, have it "
            "forward this port to you, and give its public address."
        )
        ui.paragraph(column, help_text, theme.SMALL, theme.FAINT)
        separator(ui, column)
        if self._unfinished:
            choose, tip = self._list_games, _("Its invite still holds.")
            button(
                ui,
                column.row(46, 8),
                "resume_game",
                _("Resume a game"),
                choose,
                theme.ORANGE,
                icon="next",
                tip=tip,
            )
        button(
            ui,
            column.row(52),
            "open_lobby",
            _("Open the lobby"),
            self._open,
            theme.GREEN,
            icon="home",
            size=20,
        )

    def _networks(self, ui: UiContext, column: Column) -> None:
        row, shown = column.row(30, 4), self._adapters[self._page * SHOWN :][:SHOWN]
        ui.label(
            _("The network your friends are on"), row._replace(w=row.w - 144 * (len(self._adapters) > SHOWN))
        )
        pager(ui, row, self._page, -(-len(self._adapters) // SHOWN), partial(setattr, self, "_page"))
        for ip, name in shown:
            label = _("this machine only") if ip.startswith("127.") else name
            tint, choose = theme.BLUE if ip == self._ip else theme.TRACK, partial(setattr, self, "_ip", ip)
            button(ui, column.row(38, 5), f"address.{ip}", ip, choose, tint, label=f"{ip} ({label})")

    def _open(self) -> None:
        like, port = self._like, self._port.text.strip()
        if not (port.isdecimal() and int(port) < 2**16):
            self.notify(
                _("A port is a number up to 65535, such as {port}; 0 picks a free one.", port=str(PORT)), True
            )
            return
        bots = [None] * len(SEATS) if like.house.makers else [seat.bot or STAND_IN for seat in like.seats]
        seating = Seating(like.house, bots, len(SEATS))
        seating.seat_the_host({n: seat.name for n, seat in enumerate(like.seats, 1) if not seat.bot})
        try:
            public = Address.read(self._public.text, 0) if self._public.text.strip() else None
        except ValueError as error:
            self.notify(_("For the public address, {error}.", error=error), True)
            return
        self._host(partial(Host, self.board, seating, Address(self._ip, int(port)), public))

    def _list_games(self) -> None:
        self._unfinished = autosave.unfinished()
        self.show(UnfinishedGames(self._unfinished, self._resume, partial(self.show, None)))

    def _resume(self, path: Path) -> None:
        try:
            hosted = autosave.read(path)
        except BadFile as bad:
            self.notify(_("That game cannot be resumed: {cause}.", cause=bad.diagnostics[0].cause), True)
            return
        if hosted.listening.host not in ("0.0.0.0", "::", *(adapter.ip for adapter in self._adapters)):
            hosted = hosted._replace(
                listening=hosted.listening._replace(host=self._ip)
            )  # the machine's address has changed
        self._host(partial(Host.resume, hosted))

    def _host(self, make_host: partial[Host]) -> None:
        try:
            self.window.host_board(make_host())
        except NetworkError as error:
            self.notify(error.message, True)
