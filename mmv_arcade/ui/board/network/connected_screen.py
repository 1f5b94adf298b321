"""What the lobby and the table share: keeping the party going, and saying so when it is cut off."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mmv_arcade.net.guest import NO_SEAT_THERE
from mmv_arcade.ui.board.network.net_session import Party
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.notices import Choice, Dialog

if TYPE_CHECKING:
    from mmv_arcade.ui.common.screen import Screen


class Seated:
    def __init__(self, screen: Screen[Any], party: Party) -> None:
        self._screen, self._party, self._told = screen, party, False
        party.screen = screen

    def tend(self) -> None:
        guest, screen = self._party.guest, self._screen
        self._party.tend()
        if guest.given_up and guest.parting and not self._told:
            choices = [Choice("leave", "Leave", screen.window.set_up_board)]
            if guest.parting not in NO_SEAT_THERE:
                choices.insert(0, Choice("join_again", "Join again", self._again, theme.GREEN))
            screen.show(Dialog("warning", theme.RED, "You are off the table", guest.parting.words, choices))
        self._told = guest.given_up

    def _again(self) -> None:
        self._party.guest.call_again()
        self._screen.show(None)
        self._told = False
