"""The host's listening socket. A connection reaches the game only after it has sent the secret."""

import asyncio
import errno
import secrets
import socket
from contextlib import suppress

from mmv_arcade.i18n import N_
from mmv_arcade.net import connection, io_thread
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.channel import Inbox, Received
from mmv_arcade.net.disconnects import DisconnectReason, NetworkError, ProtocolError
from mmv_arcade.net.keys import Keys
from mmv_arcade.net.messages import read_hello

MAX_PENDING = 32  # unauthenticated connections
ACCEPTS_PER_SECOND = 50  # each costs a TLS handshake

_ADVICE = {
    errno.EADDRINUSE: N_("another program is using that port"),
    errno.EADDRNOTAVAIL: N_("that is not one of this machine's addresses"),
    errno.EACCES: N_("this account may not use that port"),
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
            raise NetworkError(
                N_("Cannot listen on {address}: {cause}.", address=str(at), cause=cause)
            ) from None
        self._socket.setblocking(False)
        self.address = at._replace(port=self._socket.getsockname()[1])
        self._pending: list[asyncio.Task[None]] = []  # the oldest first
        io_thread.call_soon(self._open)

    def close(self, reason: DisconnectReason) -> None:
        """Stop listening, and disconnect those whom the host has not yet admitted."""
        io_thread.call_soon(self._close, reason)

    def _open(self) -> None:
        self._accepting = io_thread.start(self._accept_loop())
        self._accepting.add_done_callback(lambda _: self._socket.close())

    def _close(self, reason: DisconnectReason) -> None:
        for task in (self._accepting, *self._pending):
            task.cancel()
        for line, _ in self._inbox.take():
            line.hang_up(reason)

    async def _accept_loop(self) -> None:
        while True:
            with suppress(OSError):  # the client has gone already, or the system is out of sockets
                client, _ = await asyncio.get_running_loop().sock_accept(self._socket)
                self._pending = [task for task in self._pending if not task.done()]
                # Drop the oldest, so that idle connections cannot keep a guest out.
                if len(self._pending) >= MAX_PENDING:
                    self._pending.pop(0).cancel()
                self._pending.append(io_thread.start(self._authenticate(client)))
            await asyncio.sleep(1 / ACCEPTS_PER_SECOND)

    async def _authenticate(self, client: socket.socket) -> None:
        loop, reader = asyncio.get_running_loop(), asyncio.StreamReader(connection.GUEST_LIMITS.max_bytes)
        try:
            transport, protocol = await loop.connect_accepted_socket(
                lambda: asyncio.StreamReaderProtocol(reader),
                client,
                ssl=self._tls,
                ssl_handshake_timeout=connection.HANDSHAKE_TIMEOUT,
            )
        except OSError:
            client.close()
            return
        writer, admitted = asyncio.StreamWriter(transport, protocol, reader, loop), False
        try:
            hello = read_hello(await connection.next_line(reader, connection.HANDSHAKE_TIMEOUT))
            if not secrets.compare_digest(hello.secret, self._secret):
                raise ProtocolError(DisconnectReason.SECRET)
            guest, admitted = connection.Connection(self._inbox, connection.GUEST_LIMITS), True
            # Start the connection before the host sees the Hello and replies.
            io_thread.start(guest.run(reader, writer))
            self._inbox.put(Received(guest, hello))
        except ProtocolError as error:
            await connection.send_disconnect(writer, error.reason)
        finally:
            if not admitted:
                transport.abort()
