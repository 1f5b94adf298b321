"""TLS connections, with limits on message size, message rate and idle time."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from mmv_arcade.formats.limits import MEGABYTE
from mmv_arcade.net import io_thread, messages
from mmv_arcade.net.channel import BACKLOG, Inbox, Received
from mmv_arcade.net.disconnects import DisconnectReason, ProtocolError
from mmv_arcade.net.messages import Disconnect, Message, Ping

PING = 3.0  # seconds, like the next two
SILENCE = 15.0
HANDSHAKE = 10.0
UNSENT = 8 * MEGABYTE  # far more than the longest game; a peer this far behind is not reading


class RateLimits(NamedTuple):
    read: Callable[[bytes], Message]
    longest: int  # bytes in a message
    burst: int  # messages
    rate: int  # messages a second


OF_A_GUEST = RateLimits(messages.read_guest, longest=1024, burst=100, rate=20)
OF_A_HOST = RateLimits(messages.read_host, longest=MEGABYTE, burst=20_000, rate=500)  # a board; a whole game


class Connection:
    """A `Channel` over TLS. Its coroutines and private methods run on the I/O thread."""

    def __init__(self, inbox: Inbox, bounds: RateLimits) -> None:
        self._inbox, self._bounds = inbox, bounds
        self._writer: asyncio.StreamWriter | None = None
        self._parting: DisconnectReason | None = None
        self._allowance, self._counted = float(bounds.burst), time.monotonic()

    def send(self, *messages: Message) -> None:
        io_thread.soon(self._write, messages)

    def hang_up(self, reason: DisconnectReason) -> None:
        io_thread.soon(self._part, reason)

    def excuse(self) -> None:
        io_thread.soon(self._allow, 1)

    async def carry(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *first: Message
    ) -> None:
        """Send `first`, then forward received messages to the inbox until the connection ends."""
        if self._parting:  # cancelled while connecting
            writer.transport.abort()
            return
        self._writer = writer
        pinging = io_thread.start(self._ping())
        try:
            self._write(first)
            self._end(await self._listen(reader))
        except ProtocolError as breach:
            self._end(breach.reason)
            await take_leave(writer, breach.reason)
        finally:
            pinging.cancel()
            writer.transport.abort()

    async def _listen(self, reader: asyncio.StreamReader) -> DisconnectReason:
        """Read messages until the peer disconnects, and return its reason. Raises ProtocolError."""
        while line := await next_line(reader, SILENCE):
            self._allow(-1)
            if self._allowance < 0:
                raise ProtocolError(DisconnectReason.FLOOD)
            message = self._bounds.read(line)
            if isinstance(message, Disconnect):
                return message.reason
            if not isinstance(message, Ping) and not self._parting:
                self._inbox.put(Received(self, message))
            while self._inbox.qsize() > BACKLOG and not self._parting:
                await asyncio.sleep(0.01)
        return DisconnectReason.LOST

    async def _ping(self) -> None:
        """Send keep-alives. They come from the I/O thread, so a busy window does not time out."""
        while True:
            await asyncio.sleep(PING)
            self._write([Ping()])

    def _allow(self, more: int) -> None:
        now, bounds = time.monotonic(), self._bounds
        self._allowance = min(self._allowance + (now - self._counted) * bounds.rate, bounds.burst) + more
        self._counted = now

    def _write(self, said: Sequence[Message]) -> None:
        if self._writer and not self._parting and not self._writer.is_closing():
            self._writer.write(b"".join(map(messages.write, said)))
            if self._writer.transport.get_write_buffer_size() > UNSENT:
                self._writer.transport.abort()

    def _part(self, reason: DisconnectReason) -> None:
        if self._writer and not self._parting:
            io_thread.start(take_leave(self._writer, reason))
        self._end(reason)

    def _end(self, reason: DisconnectReason) -> None:
        if not self._parting:
            self._parting = reason
            self._inbox.put(Received(self, Disconnect(reason=reason)))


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


async def take_leave(writer: asyncio.StreamWriter, reason: DisconnectReason) -> None:
    """Send the reason and wait for the peer to close. Closing first could lose data it has not read."""
    if not writer.is_closing():
        writer.write(messages.write(Disconnect(reason=reason)))
    asyncio.get_running_loop().call_later(io_thread.GRACE, writer.transport.abort)
    with suppress(OSError):
        await writer.wait_closed()
