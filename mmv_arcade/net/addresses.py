"""IP addresses: parsing them, and choosing the one to listen on and to put in an invite."""

import ipaddress
import re
import socket
from contextlib import suppress
from typing import NamedTuple, Self

import ifaddr

from mmv_arcade.i18n import N_

PORT = 24825
LOOPBACK = "127.0.0.1"
# The likeliest home network first. Containers use much of the third, and VPNs the fourth.
PRIVATE = [
    ipaddress.ip_network(network)
    for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10", "127.0.0.0/8")
]
# Adapters that lead only to this machine's own virtual machines and containers.
VIRTUAL = re.compile(
    r"^(virbr|vboxnet|vmnet|docker|podman|lx[cd]br|br-[0-9a-f]{12})|VirtualBox Host-Only|VMware Virtual"
)
# Reserved for documentation (RFC 5737), so only the default route leads to it.
ELSEWHERE = "203.0.113.1"

_LABEL = r"[a-z0-9_-]{1,63}"
_ADDRESS = re.compile(rf"(?:\[([0-9a-f:.]+)\]|({_LABEL}(?:\.{_LABEL})*))(?::([0-9]{{1,5}}))?")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @classmethod
    def read(cls, text: str, port: int) -> Self:
        """Parse "host[:port]", with `port` as the default. Raises ValueError."""
        found = _ADDRESS.fullmatch(text.strip().lower()) if len(text) < 260 else None
        if not found or (found[3] and not 0 < int(found[3]) < 2**16):
            raise ValueError(
                N_(
                    "write a host name or an IP address, with an optional port, as in example.org:{port}",
                    port=str(PORT),
                )
            )
        return cls(found[1] or found[2], int(found[3] or port))


class Adapter(NamedTuple):
    ip: str
    name: str


def parse_listen_ip(text: str) -> str:
    """Parse an IP address to listen on. Host names are refused, since DNS could block. Raises ValueError."""
    with suppress(ValueError):
        if "%" not in text:  # a scope means nothing on another machine
            return LOOPBACK if text == "localhost" else str(ipaddress.ip_address(text))
    raise ValueError("write one of this machine's IP addresses, as in 192.168.1.20")


def adapters() -> list[Adapter]:
    """This machine's IPv4 adapters, the best for a LAN first. No packet is sent.

    The default route's comes first if it is private. Public and virtual ones come after loopback, so they are
    never chosen by default.
    """
    found = {LOOPBACK: "loopback"}
    with suppress(OSError):  # a sandbox may deny access
        for adapter in ifaddr.get_adapters():
            found |= {ip.ip: adapter.nice_name for ip in adapter.ips if isinstance(ip.ip, str)}
    default = default_route_ip() if len(found) > 2 else None  # only where there is a choice
    return sorted((Adapter(*pair) for pair in found.items()), key=lambda adapter: _rank(adapter, default))


def default_route_ip() -> str | None:
    """Our address on the default route. Connecting a UDP socket picks a route and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((ELSEWHERE, PORT))
        return str(probe.getsockname()[0])
    return None


def reachable_at(listening: Address) -> Address:
    """The address to put in an invite: a wildcard is replaced by the best adapter's."""
    if not ipaddress.ip_address(listening.host).is_unspecified:
        return listening
    return listening._replace(host=adapters()[0].ip)


def _rank(adapter: Adapter, default: str | None) -> int:
    ip = ipaddress.ip_address(adapter.ip)
    rank = next((rank for rank, network in enumerate(PRIVATE) if ip in network), None)
    if rank is None:
        return len(PRIVATE) + 1
    if adapter.ip == default and not ip.is_loopback:
        return -1
    return len(PRIVATE) if VIRTUAL.search(adapter.name) else rank
