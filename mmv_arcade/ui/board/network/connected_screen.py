"""Polls the network session for the lobby and the game screen, and reports a lost connection."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mmv_arcade.i18n import _
from mmv_arcade.net.guest import NO_SEAT_THERE
from mmv_arcade.ui.board.network.net_session import NetSession
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.notices import Choice, Dialog

if TYPE_CHECKING:
    from mmv_arcade.ui.common.screen import Screen


class ConnectionMonitor:
    def __init__(self, screen: Screen[Any], net_session: NetSession) -> None:
        self._screen, self._net_session, self._reported = screen, net_session, False
        net_session.screen = screen

    def update(self) -> None:
        guest, screen = self._net_session.guest, self._screen
        self._net_session.update()
        if guest.given_up and guest.parting and not self._reported:
            choices = [Choice("leave", _("Leave"), screen.window.set_up_board)]
            if guest.parting not in NO_SEAT_THERE:
                choices.insert(0, Choice("join_again", _("Join again"), self._reconnect, theme.GREEN))
            screen.show(
                Dialog("warning", theme.RED, _("You are off the table"), guest.parting.words, choices)
            )
        self._reported = guest.given_up

    def _reconnect(self) -> None:
        self._net_session.guest.call_again()
        self._screen.show(None)
        self._reported = False
