"""The host's listening socket. A connection reaches the game only after it has sent the secret."""

import asyncio
import errno
import secrets
import socket
from contextlib import suppress

from mmv_arcade.net import connection, io_thread
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.channel import Inbox, Received
from mmv_arcade.net.disconnects import DisconnectReason, NetworkError, ProtocolError
from mmv_arcade.net.keys import Keys
from mmv_arcade.net.messages import read_hello

STRANGERS = 32  # unauthenticated connections
KNOCKS = 50  # each costs a TLS handshake

_ADVICE = {
    errno.EADDRINUSE: "another program is using that port",
    errno.EADDRNOTAVAIL: "that is not one of this machine's addresses",
    errno.EACCES: "this account may not use that port",
}


class Listener:
    def __init__(self, at: Address, keys: Keys, inbox: Inbox) -> None:
        """Start listening. Raises NetworkError."""
        self._secret, self._inbox = keys.secret, inbox
        try:
            self._tls = keys.tls()
            family = socket.AF_INET6 if ":" in at.host else socket.AF_INET
            both = at.host == "::" and socket.has_dualstack_ipv6()
            self._socket = socket.create_server(at, family=family, dualstack_ipv6=both)
        except OSError as error:
            cause = _ADVICE.get(error.errno or 0, error.strerror)
            raise NetworkError(f"Cannot listen on {at}: {cause}.") from None
        self._socket.setblocking(False)
        self.address = at._replace(port=self._socket.getsockname()[1])
        self._strangers: list[asyncio.Task[None]] = []  # the oldest first
        io_thread.soon(self._open)

    def shut(self, reason: DisconnectReason) -> None:
        """Stop listening, and disconnect those whom the host has not yet admitted."""
        io_thread.soon(self._shut, reason)

    def _open(self) -> None:
        self._answering = io_thread.start(self._answer())
        self._answering.add_done_callback(lambda _: self._socket.close())

    def _shut(self, reason: DisconnectReason) -> None:
        for task in (self._answering, *self._strangers):
            task.cancel()
        for line, _ in self._inbox.take():
            line.hang_up(reason)

    async def _answer(self) -> None:
        while True:
            with suppress(OSError):  # the client has gone already, or the system is out of sockets
                caller, _ = await asyncio.get_running_loop().sock_accept(self._socket)
                self._strangers = [task for task in self._strangers if not task.done()]
                # Drop the oldest, so that idle connections cannot keep a guest out.
                if len(self._strangers) >= STRANGERS:
                    self._strangers.pop(0).cancel()
                self._strangers.append(io_thread.start(self._greet(caller)))
            await asyncio.sleep(1 / KNOCKS)

    async def _greet(self, caller: socket.socket) -> None:
        loop, reader = asyncio.get_running_loop(), asyncio.StreamReader(connection.OF_A_GUEST.longest)
        try:
            transport, protocol = await loop.connect_accepted_socket(
                lambda: asyncio.StreamReaderProtocol(reader),
                caller,
                ssl=self._tls,
                ssl_handshake_timeout=connection.HANDSHAKE,
            )
        except OSError:
            caller.close()
            return
        writer, let_in = asyncio.StreamWriter(transport, protocol, reader, loop), False
        try:
            hello = read_hello(await connection.next_line(reader, connection.HANDSHAKE))
            if not secrets.compare_digest(hello.secret, self._secret):
                raise ProtocolError(DisconnectReason.SECRET)
            guest, let_in = connection.Connection(self._inbox, connection.OF_A_GUEST), True
            # Start the connection before the host sees the Hello and replies.
            io_thread.start(guest.carry(reader, writer))
            self._inbox.put(Received(guest, hello))
        except ProtocolError as breach:
            await connection.take_leave(writer, breach.reason)
        finally:
            if not let_in:
                transport.abort()
