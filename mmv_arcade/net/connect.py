import asyncio
import secrets
import ssl

from mmv_arcade.net import connection, io_thread
from mmv_arcade.net.channel import Channel, Inbox
from mmv_arcade.net.disconnects import DisconnectReason
from mmv_arcade.net.invite import Invite, fingerprint_of
from mmv_arcade.net.messages import Hello


def connect(invite: Invite, hello: Hello, inbox: Inbox) -> Channel:
    """Connect to a host in the background. On failure, a `Disconnect` in the inbox says why."""
    channel = connection.Connection(inbox, connection.HOST_LIMITS)
    io_thread.call_soon(io_thread.start, _connect(invite, hello, channel))
    return channel


async def _connect(invite: Invite, hello: Hello, channel: connection.Connection) -> None:
    # The certificate is self-signed, so it is checked against the invite's fingerprint below.
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.minimum_version, tls.check_hostname, tls.verify_mode = ssl.TLSVersion.TLSv1_3, False, ssl.CERT_NONE
    try:
        async with asyncio.timeout(connection.HANDSHAKE_TIMEOUT):
            reader, writer = await asyncio.open_connection(
                *invite.address, ssl=tls, server_hostname="", limit=connection.HOST_LIMITS.max_bytes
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
