"""Invites and addresses. Nothing here opens a socket."""

from types import SimpleNamespace

import pytest

from mmv_arcade.net.addresses import Address, adapters, reachable_at
from mmv_arcade.net.disconnects import DisconnectReason, NetworkError
from mmv_arcade.net.invite import Invite

TAIL = f"/{'f' * 52}/{'s' * 26}"


@pytest.mark.parametrize("host", ["192.168.1.20", "valley.example", "fd00::1"])
@pytest.mark.parametrize("sent", ["{}", "invite: {}\r\n", '"{}"', "Come and play! <{}> See you."])
def test_an_invite_is_found_in_what_was_pasted(host, sent):
    invite = Invite(Address(host, 4000), "f" * 52, "s" * 26)
    line = str(invite)
    assert Invite.read(sent.format(line)) == invite == Invite.read(f"{line[:60]}\n  {line[60:]}".upper())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not an invite"),
        ("x" * 100_000, "not an invite"),
        (f"mmv://127.0.0.1:4000{TAIL}"[:-1], "cut short"),
        (f"mmv://127.0.0.1:70000{TAIL}", "address"),
        (f"mmv://a..b:4000{TAIL}", "address"),
        (f"mmv://\x1b[2J:4000{TAIL}", "address"),
    ],
    ids=range(6),
)
def test_a_bad_invite_says_what_is_wrong(text, words):
    with pytest.raises(NetworkError, match=words):
        Invite.read(text)


def test_every_disconnect_reason_has_a_message_of_its_own():
    assert len({reason.words for reason in DisconnectReason}) == len(DisconnectReason)


@pytest.mark.parametrize(
    ("ips", "best"),
    [
        (["127.0.0.1", "172.17.0.1", "100.64.0.9", "192.168.1.20", ("fe80::1", 0, 2)], "192.168.1.20"),
        (["203.0.113.5", "100.64.0.9"], "100.64.0.9"),
        (["203.0.113.5"], "127.0.0.1"),
        ([], "127.0.0.1"),
    ],
)
def test_the_home_network_is_chosen_first_and_a_public_address_never(monkeypatch, ips, best):
    listed = [SimpleNamespace(nice_name="card", ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    assert adapters()[0].ip == best == reachable_at(Address("0.0.0.0", 1)).host
