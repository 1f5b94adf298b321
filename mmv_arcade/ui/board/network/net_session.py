"""This window's part in a game over the network. It is always a guest, and may be the host as well."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from mmv_arcade.net.guest import Guest
from mmv_arcade.net.host import Host

if TYPE_CHECKING:
    from mmv_arcade.ui.common.screen import Screen


class NetSession:
    def __init__(self, guest: Guest, host: Host | None = None) -> None:
        self.guest, self.host = guest, host
        self.screen: Screen[Any] | None = None  # the one that has it now

    @classmethod
    def hosting(cls, host: Host) -> Self:
        net_session = cls(Guest(host.shortcut), host)
        while not (
            net_session.guest.mirror if host.umpire else net_session.guest.roster
        ):  # no socket is waited for
            host.tend()
            net_session.guest.tend()
        return net_session

    def update(self) -> None:
        """Once a frame. It never waits."""
        assert self.screen
        if host := self.host:
            error = host.trouble
            host.tend()
            if host.trouble and not error:
                self.screen.notify(host.trouble, True)
        self.guest.tend()
        while self.guest.complaints:
            self.screen.notify(self.guest.complaints.popleft(), True)

    def release(self, screen: Screen[Any]) -> None:
        """A screen that goes takes the party with it, unless the next has taken it over."""
        if screen is self.screen:
            self.guest.close()
            if self.host:
                self.host.close()
