"""The host's listening socket. The game hears of nobody who has not shown the secret here."""

import asyncio
import errno
import secrets
import socket
from contextlib import suppress

from mmv_arcade.net import link, wires
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.keys import Keys
from mmv_arcade.net.line import Heard, Inbox
from mmv_arcade.net.messages import read_hello
from mmv_arcade.net.partings import Breach, NetTrouble, Parting

STRANGERS = 32  # on the doorstep at once
KNOCKS = 50  # answered in a second; each costs a handshake

_ADVICE = {
    errno.EADDRINUSE: "another program is using that port",
    errno.EADDRNOTAVAIL: "that is not one of this machine's addresses",
    errno.EACCES: "this account may not use that port",
}


class Door:
    def __init__(self, at: Address, keys: Keys, inbox: Inbox) -> None:
        """It listens from now on. Raises NetTrouble."""
        self._secret, self._inbox = keys.secret, inbox
        try:
            self._tls = keys.tls()
            family = socket.AF_INET6 if ":" in at.host else socket.AF_INET
            both = at.host == "::" and socket.has_dualstack_ipv6()
            self._socket = socket.create_server(at, family=family, dualstack_ipv6=both)
        except OSError as error:
            cause = _ADVICE.get(error.errno or 0, error.strerror)
            raise NetTrouble(f"Cannot listen on {at}: {cause}.") from None
        self._socket.setblocking(False)
        self.address = at._replace(port=self._socket.getsockname()[1])
        self._strangers: list[asyncio.Task[None]] = []  # the oldest first
        wires.soon(self._open)

    def shut(self, reason: Parting) -> None:
        """Those whom the host has not yet heard of are sent away."""
        wires.soon(self._shut, reason)

    def _open(self) -> None:
        self._answering = wires.start(self._answer())
        self._answering.add_done_callback(lambda _: self._socket.close())

    def _shut(self, reason: Parting) -> None:
        for task in (self._answering, *self._strangers):
            task.cancel()
        for line, _ in self._inbox.take():
            line.hang_up(reason)

    async def _answer(self) -> None:
        while True:
            with suppress(OSError):  # the caller has gone already, or the system is out of sockets
                caller, _ = await asyncio.get_running_loop().sock_accept(self._socket)
                self._strangers = [task for task in self._strangers if not task.done()]
                # The oldest gives way, so that callers who only loiter cannot keep a friend out.
                if len(self._strangers) >= STRANGERS:
                    self._strangers.pop(0).cancel()
                self._strangers.append(wires.start(self._greet(caller)))
            await asyncio.sleep(1 / KNOCKS)

    async def _greet(self, caller: socket.socket) -> None:
        loop, reader = asyncio.get_running_loop(), asyncio.StreamReader(link.OF_A_GUEST.longest)
        try:
            transport, protocol = await loop.connect_accepted_socket(
                lambda: asyncio.StreamReaderProtocol(reader),
                caller,
                ssl=self._tls,
                ssl_handshake_timeout=link.HANDSHAKE,
            )
        except OSError:
            caller.close()
            return
        writer, let_in = asyncio.StreamWriter(transport, protocol, reader, loop), False
        try:
            hello = read_hello(await link.next_line(reader, link.HANDSHAKE))
            if not secrets.compare_digest(hello.secret, self._secret):
                raise Breach(Parting.SECRET)
            guest, let_in = link.Link(self._inbox, link.OF_A_GUEST), True
            # It must be carrying before the host can hear of it, and answer.
            wires.start(guest.carry(reader, writer))
            self._inbox.put(Heard(guest, hello))
        except Breach as breach:
            await link.take_leave(writer, breach.reason)
        finally:
            if not let_in:
                transport.abort()
