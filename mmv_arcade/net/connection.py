"""TLS connections, with limits on message size, message rate and idle time."""

import asyncio
import secrets
import ssl
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from mmv_arcade.formats.limits import MEGABYTE
from mmv_arcade.net import io_thread, messages
from mmv_arcade.net.channel import BACKLOG, Channel, Inbox, Received
from mmv_arcade.net.disconnects import DisconnectReason, ProtocolError
from mmv_arcade.net.invite import Invite, fingerprint_of
from mmv_arcade.net.messages import DisconnectMessage, Hello, Message, Ping

PING_INTERVAL = 3.0  # seconds, like the next two
IDLE_TIMEOUT = 15.0
HANDSHAKE_TIMEOUT = 10.0
MAX_SEND_BUFFER = 8 * MEGABYTE  # far more than the longest game; a peer this far behind is not reading


class RateLimits(NamedTuple):
    read: Callable[[bytes], Message]
    max_bytes: int  # in a message
    burst: int  # messages
    rate: int  # messages a second


GUEST_LIMITS = RateLimits(messages.read_guest, max_bytes=1024, burst=100, rate=20)
HOST_LIMITS = RateLimits(messages.read_host, max_bytes=MEGABYTE, burst=20_000, rate=500)  # for a whole game


class Connection:
    """A `Channel` over TLS. Its coroutines and private methods run on the I/O thread."""

    def __init__(self, inbox: Inbox, limits: RateLimits) -> None:
        self._inbox, self._limits = inbox, limits
        self._writer: asyncio.StreamWriter | None = None
        self._reason: DisconnectReason | None = None
        self._tokens, self._refilled_at = float(limits.burst), time.monotonic()

    def send(self, *messages: Message) -> None:
        io_thread.call_soon(self._write, messages)

    def hang_up(self, reason: DisconnectReason) -> None:
        io_thread.call_soon(self._disconnect, reason)

    def exempt_from_rate_limit(self) -> None:
        io_thread.call_soon(self._add_tokens, 1)

    async def run(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *first: Message) -> None:
        """Send `first`, then forward received messages to the inbox until the connection ends."""
        if self._reason:  # cancelled while connecting
            writer.transport.abort()
            return
        self._writer = writer
        pinging = io_thread.start(self._ping())
        try:
            self._write(first)
            self._end(await self._receive(reader))
        except ProtocolError as error:
            self._end(error.reason)
            await send_disconnect(writer, error.reason)
        finally:
            pinging.cancel()
            writer.transport.abort()

    async def _receive(self, reader: asyncio.StreamReader) -> DisconnectReason:
        """Read messages until the peer disconnects, and return its reason. Raises ProtocolError."""
        while line := await next_line(reader, IDLE_TIMEOUT):
            self._add_tokens(-1)
            if self._tokens < 0:
                raise ProtocolError(DisconnectReason.FLOOD)
            message = self._limits.read(line)
            if isinstance(message, DisconnectMessage):
                return message.reason
            if not isinstance(message, Ping) and not self._reason:
                self._inbox.put(Received(self, message))
            while self._inbox.qsize() > BACKLOG and not self._reason:
                await asyncio.sleep(0.01)
        return DisconnectReason.LOST

    async def _ping(self) -> None:
        """Send keep-alives. They come from the I/O thread, so a busy window does not time out."""
        while True:
            await asyncio.sleep(PING_INTERVAL)
            self._write([Ping()])

    def _add_tokens(self, more: int) -> None:
        now, limits = time.monotonic(), self._limits
        self._tokens = min(self._tokens + (now - self._refilled_at) * limits.rate, limits.burst) + more
        self._refilled_at = now

    def _write(self, batch: Sequence[Message]) -> None:
        if self._writer and not self._reason and not self._writer.is_closing():
            self._writer.write(b"".join(map(messages.write, batch)))
            if self._writer.transport.get_write_buffer_size() > MAX_SEND_BUFFER:
                self._writer.transport.abort()

    def _disconnect(self, reason: DisconnectReason) -> None:
        if self._writer and not self._reason:
            io_thread.start(send_disconnect(self._writer, reason))
        self._end(reason)

    def _end(self, reason: DisconnectReason) -> None:
        if not self._reason:
            self._reason = reason
            self._inbox.put(Received(self, DisconnectMessage(reason=reason)))


async def next_line(reader: asyncio.StreamReader, seconds: float) -> bytes:
    """Read one line; empty if the connection has ended or is corrupt. Raises ProtocolError."""
    try:
        async with asyncio.timeout(seconds):
            return await reader.readuntil()
    except TimeoutError:
        raise ProtocolError(DisconnectReason.SILENT) from None
    except asyncio.LimitOverrunError:
        raise ProtocolError(DisconnectReason.OVERSIZED) from None
    except (OSError, EOFError):
        return b""


async def send_disconnect(writer: asyncio.StreamWriter, reason: DisconnectReason) -> None:
    """Send the reason and wait for the peer to close. Closing first could lose data it has not read."""
    if not writer.is_closing():
        writer.write(messages.write(DisconnectMessage(reason=reason)))
    asyncio.get_running_loop().call_later(io_thread.GRACE, writer.transport.abort)
    with suppress(OSError):
        await writer.wait_closed()


def connect(invite: Invite, hello: Hello, inbox: Inbox) -> Channel:
    """Connect to a host in the background. On failure, a `DisconnectMessage` in the inbox says why."""
    channel = Connection(inbox, HOST_LIMITS)
    io_thread.call_soon(io_thread.start, _connect(invite, hello, channel))
    return channel


async def _connect(invite: Invite, hello: Hello, channel: Connection) -> None:
    # The certificate is self-signed, so it is checked against the invite's fingerprint below.
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.minimum_version, tls.check_hostname, tls.verify_mode = ssl.TLSVersion.TLSv1_3, False, ssl.CERT_NONE
    try:
        async with asyncio.timeout(HANDSHAKE_TIMEOUT):
            reader, writer = await asyncio.open_connection(
                *invite.address, ssl=tls, server_hostname="", limit=HOST_LIMITS.max_bytes
            )
    except OSError:
        channel.hang_up(DisconnectReason.UNREACHABLE)
        return
    session = writer.get_extra_info("ssl_object")  # None if the connection has broken already
    certificate = session and session.getpeercert(binary_form=True)
    if certificate and secrets.compare_digest(fingerprint_of(certificate), invite.fingerprint):
        await channel.run(reader, writer, hello)
    else:
        writer.transport.abort()
        channel.hang_up(DisconnectReason.FINGERPRINT if certificate else DisconnectReason.LOST)
