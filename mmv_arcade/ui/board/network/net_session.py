"""This window's session in a network game. It is always a guest, and may be the host as well."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from mmv_arcade.net.guest import Guest
from mmv_arcade.net.host import Host

if TYPE_CHECKING:
    from mmv_arcade.ui.common.screen import Screen


class NetSession:
    def __init__(self, guest: Guest, host: Host | None = None) -> None:
        self.guest, self.host = guest, host
        guest.stays = True
        self.screen: Screen[Any] | None = None  # the screen that owns the session

    @classmethod
    def hosting(cls, host: Host) -> Self:
        net_session = cls(Guest(host.shortcut), host)
        while not (
            net_session.guest.mirror if host.umpire else net_session.guest.roster
        ):  # in-process, so it does not wait for a socket
            host.tend()
            net_session.guest.tend()
        return net_session

    def update(self) -> None:
        """Poll the host and the guest without blocking. Call this every frame."""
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
        """Close the session as a screen is left, unless the next screen has taken it over."""
        if screen is self.screen:
            self.guest.close()
            if self.host:
                self.host.close()
