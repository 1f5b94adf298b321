"""Which address a host offers. The adapters and the route are made up; the one socket is on loopback."""

import errno
import socket
from types import SimpleNamespace

import pytest

from mmv_arcade.net import addresses
from mmv_arcade.net.addresses import Address, adapters, default_route_ip, reachable_at

LIBVIRT = {"virbr0": "192.168.122.1"}
VIRTUALBOX = {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"}


@pytest.mark.parametrize(
    ("cards", "route", "best"),
    [
        (LIBVIRT | {"wlan0": "10.0.0.7"}, "10.0.0.7", "10.0.0.7"),
        (VIRTUALBOX | {"Wi-Fi": "192.168.1.20"}, "192.168.1.20", "192.168.1.20"),
        ({"bridge100": "192.168.64.1", "en0": "172.20.10.2"}, "172.20.10.2", "172.20.10.2"),
        (LIBVIRT | VIRTUALBOX | {"eth0": "10.0.0.7"}, None, "10.0.0.7"),  # a LAN with no router
        ({"eth0": "198.51.100.5", "eth1": "10.0.0.7"}, "198.51.100.5", "10.0.0.7"),
        (LIBVIRT | {"eth0": "198.51.100.5"}, "198.51.100.5", "127.0.0.1"),
        ({"eth0": "10.0.0.7", "eth1": "192.168.1.20"}, "10.9.9.9", "192.168.1.20"),  # not in the list
    ],
)
def test_the_default_route_is_chosen_unless_it_is_public(monkeypatch, cards, route, best):
    listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in cards.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    monkeypatch.setattr(addresses, "default_route_ip", lambda: route)
    assert adapters()[0].ip == best == reachable_at(Address("0.0.0.0", 1)).host
    assert {adapter.ip for adapter in adapters()} == {*cards.values(), "127.0.0.1"}


def test_asking_for_the_route_sends_nothing(monkeypatch):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        monkeypatch.setattr(addresses, "PORT", listener.getsockname()[1])
        assert addresses.ELSEWHERE == default_route_ip() == "127.0.0.1"
        listener.sendto(b"first", listener.getsockname())
        assert listener.recv(100) == b"first"


def test_a_machine_may_have_no_default_route(monkeypatch):
    def unreachable(*_):
        raise OSError(errno.ENETUNREACH, "Network is unreachable")

    monkeypatch.setattr(socket.socket, "connect", unreachable)
    assert default_route_ip() is None
