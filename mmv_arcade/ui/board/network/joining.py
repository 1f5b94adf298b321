"""The form for joining a game: takes an invite and a name, and waits for the host to answer."""

from __future__ import annotations

from collections.abc import Sequence

from mmv_arcade.i18n import N_, _
from mmv_arcade.net import invite as invites
from mmv_arcade.net.disconnects import NetworkError
from mmv_arcade.net.guest import Guest
from mmv_arcade.net.invite import Invite
from mmv_arcade.net.tickets import last_ticket
from mmv_arcade.sim.board.rules import LONGEST_NAME
from mmv_arcade.ui.board.menu_screen import BoardMenuScreen
from mmv_arcade.ui.board.network.lobby import show_net_session
from mmv_arcade.ui.board.network.net_session import NetSession
from mmv_arcade.ui.board.setup_screen import shipped_boards
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import mix
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button, separator
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.toolkit.text_field import TextField


class JoiningScreen(BoardMenuScreen):
    title = N_("Join a game")

    def __init__(self, window: BaseWindow, invite: Invite | None, names: Sequence[str]) -> None:
        """With an invite, it connects at once."""
        super().__init__(window, shipped_boards()[0])
        self.net_session: NetSession | None = None
        self._invite = TextField(str(invite or ""), invites.LONGEST, self._join)
        self._name = TextField(names[0] if names else "", LONGEST_NAME, self._join)
        self._others, self._error, self._unfinished = names[1:], "", last_ticket()
        self.typing = None if invite else self._invite
        if invite:
            self._join()

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if net_session := self.net_session:
            net_session.update()
            if net_session.guest.roster:
                show_net_session(self.window, net_session)
            elif net_session.guest.parting:
                self._disconnect(net_session.guest.parting.words)

    def on_hide_view(self) -> None:
        self._disconnect()

    def request_leave(self, action: Action) -> None:
        self._disconnect()
        action()

    def beside(self, ui: UiContext, left: float, width: float) -> None:
        """Draw no board card, since the host has not yet said which board it is."""

    def panel(self, ui: UiContext, column: Column) -> None:
        ui.paragraph(column, _("Paste the invite that the host sent you."), tint=theme.FAINT)
        separator(ui, column)
        ui.paragraph(column, _("Invite"))
        column.y += 4
        row = column.row(42, 10)
        self.field(ui, row._replace(w=row.w - 108), "invite", _("Invite"), self._invite)
        button(ui, Box(row.right - 100, row.y, 100, row.h), "paste", _("Paste"), self._paste, icon="paste")
        ui.paragraph(column, _("Your name"))
        column.y += 4
        self.field(ui, column.row(42, 6), "name", _("Name"), self._name)
        note = _("If two of you share this machine, add the other in the lobby.")
        ui.paragraph(column, note, theme.SMALL, theme.FAINT)
        separator(ui, column)
        if self._error:
            self._show_error(ui, column)
        if self.net_session:
            dots = "." * (1 + int(self.world_view.time * 2) % 3)
            calling, cancel = column.row(52).columns(2, 10)
            ui.label(_("Calling the host") + dots, calling.inset(8), 17, theme.BLUE)
            button(ui, cancel, "cancel", _("Cancel"), self._disconnect, size=17)
            return
        if self._unfinished:
            tip = _("At {address}", address=self._unfinished[0].address)
            button(
                ui,
                column.row(46, 8),
                "rejoin_last_game",
                _("Rejoin the last game"),
                self._rejoin,
                theme.ORANGE,
                icon="next",
                tip=tip,
            )
        button(ui, column.row(52), "join", _("Join"), self._join, theme.GREEN, icon="handshake", size=20)

    def _show_error(self, ui: UiContext, column: Column) -> None:
        box = column.row(20 + 18 * len(ui.wrap(self._error, column.w - 58)), 10)
        ui.box(box, mix(theme.PANEL, theme.RED, 0.14), 10)
        ui.icon("warning", box.x + 24, box.centre[1], 22, theme.BAD)
        ui.paragraph(Column(box.x + 46, box.y + 10, box.w - 58), self._error, tint=theme.BAD)

    def _paste(self) -> None:
        self._invite.replace(self.window.get_clipboard_text().strip())
        self.typing, self._error = self._name, ""

    def _rejoin(self) -> None:
        assert self._unfinished
        invite, names = self._unfinished
        self._invite.replace(str(invite))
        self._name.replace(names[0] if names else "")
        self._others = names[1:]
        self._join()

    def _join(self) -> None:
        self._disconnect()
        try:
            invite = Invite.read(self._invite.text)
        except NetworkError as error:
            self._error = error.message
            return
        self.net_session, self.typing = (
            NetSession(Guest.join(invite, [self._name.text.strip(), *self._others])),
            None,
        )
        self.net_session.screen = self

    def _disconnect(self, error: str = "") -> None:
        if self.net_session:
            self.net_session.release(self)
            self._unfinished = last_ticket()
        self.net_session, self._error = None, error
