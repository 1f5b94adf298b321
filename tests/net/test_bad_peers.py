"""A misbehaving peer loses its own connection, and affects nothing else."""

import socket
import threading
from contextlib import suppress

import pytest

from mmv_arcade.net import connection
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.disconnects import DisconnectReason
from mmv_arcade.net.invite import Invite
from mmv_arcade.net.keys import Keys
from tests.net.gathering import GIVE_UP, HERE, RawClient

ORDER = b'{"kind": "order", "tick": 0, "do": "%s", "seat": %s}\n'
VIOLATIONS = {
    "oversized": (b"x" * 5000, "oversized"),
    "not JSON": (b"hello\n", "malformed"),
    "not text": (b"\xff\xfe\x00\n", "malformed"),
    "deep": (b"[" * 1000 + b"\n", "malformed"),
    "the host's kind": (b'{"kind": "finished", "seed": 1}\n', "malformed"),
    "a loose type": (ORDER % (b"roll", b'"2"'), "malformed"),
    "an unknown key": (ORDER % (b"roll", b'2, "faces": [6]'), "malformed"),
    "no steps": (ORDER % (b"move", b"2"), "malformed"),
    "another's seat": (ORDER % (b"roll", b"1"), "wrong_seat"),
    "a flood": (b'{"kind": "ping"}\n' * 2000, "flood"),
}


@pytest.fixture
def table(gathering):
    """Ada is to roll, and the raw client has seat 2."""
    gathering.open()
    ada, raw = gathering.join("Ada"), RawClient(gathering).hello()
    raw.receive("roster")
    gathering.begin()
    return ada, raw


@pytest.mark.parametrize(("data", "reason"), VIOLATIONS.values(), ids=VIOLATIONS)
def test_a_protocol_violation_ends_that_connection_and_changes_nothing(gathering, table, data, reason):
    ada, raw = table
    assert raw.send(data).receive("farewell")["reason"] == reason
    raw.socket.close()
    gathering.until(lambda: ada.roster.at(2).away)
    assert not gathering.host.umpire.played
    gathering.until(lambda: ada.mirror.session.tick, playing=[ada])
    assert ada.mirror.session.hash() == gathering.host.umpire.played[ada.mirror.session.tick - 1].hash


def test_an_order_out_of_turn_or_too_late_is_refused(gathering, table):
    ada, raw = table
    assert raw.send(ORDER % (b"roll", b"2")).receive("refused")["reason"] == "out_of_turn"
    assert raw.send_message(kind="sit", seat=3, name="Late").receive("refused")["reason"] == "not_offered"
    gathering.until(lambda: gathering.host.umpire.seat == 2, playing=[ada])
    tick = gathering.host.umpire.session.tick
    assert raw.send(ORDER % (b"roll", b"2")).receive("refused")["reason"] == "not_offered"
    assert (
        raw.send_message(kind="order", tick=tick, do="repair", seat=2).receive("refused")["reason"]
        == "not_offered"
    )
    assert gathering.host.umpire.session.tick == tick


def test_a_silent_peer_is_dropped_and_the_game_goes_on(gathering, table, monkeypatch):
    ada, raw = table
    # The short timeout starts with a connection's next message. If it catches Ada too, she reconnects.
    with monkeypatch.context() as patch:
        patch.setattr(connection, "IDLE_TIMEOUT", 0.05)
        assert raw.send_message(kind="ping").receive("farewell")["reason"] == "silent"
    gathering.until(lambda: ada.roster.at(2).away)
    gathering.host.hand_to_a_bot(gathering.host.seating.holder(2))
    gathering.finish(ada)


def test_a_quiet_connection_is_kept_alive_by_pings(gathering, monkeypatch):
    monkeypatch.setattr(connection, "PING_INTERVAL", 0.01)
    gathering.open()
    assert RawClient(gathering).hello().receive("ping") == {"kind": "ping"}


def test_a_token_takes_its_seat_back_from_a_connection_that_only_seems_alive(gathering, table):
    assert RawClient(gathering).hello().receive("roster")["places"][1]["yours"]
    assert table[1].receive("farewell")["reason"] == "replaced"


@pytest.mark.parametrize("name", ["x" * 17, "\x1b[2J", "two\nlines", "\u202egnirts", "\ud800", 7], ids=ascii)
def test_a_name_is_short_and_plain(gathering, name):
    host = gathering.open()
    assert RawClient(gathering).hello(names=[name]).receive("farewell")["reason"] == "malformed"
    assert not host.seating.members


def test_idle_clients_cannot_keep_a_guest_out(gathering, monkeypatch):
    monkeypatch.setattr("mmv_arcade.net.listener.MAX_PENDING", 3)
    address = gathering.open().invite.address
    idle_clients = [socket.create_connection(address, GIVE_UP) for _ in range(6)]
    idle_clients[1].sendall(b"GET / HTTP/1.1\r\n\r\n")
    assert gathering.join("Ada").roster.yours == [1] and idle_clients[0].recv(1) == b""


def test_an_unfinished_handshake_is_timed_out(gathering, monkeypatch):
    monkeypatch.setattr(connection, "HANDSHAKE_TIMEOUT", 0.05)
    with socket.create_connection(gathering.open().invite.address, GIVE_UP) as client:
        assert client.recv(1) == b""


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b'{"kind": "welcome", "board": "not a board"}\n', DisconnectReason.MALFORMED),
        (b'{"kind": "finished", "seed": 1}\n', DisconnectReason.MALFORMED),
        (b'{"kind": "farewell", "reason": "\\u001b[2J"}\n', DisconnectReason.MALFORMED),
        (b"x" * (connection.HOST_LIMITS.max_bytes + 1), DisconnectReason.OVERSIZED),
    ],
    ids=range(4),
)
def test_a_guest_is_as_wary_of_a_host(gathering, data, reason):
    keys = Keys.generate()

    def answer():
        with suppress(OSError), keys.tls().wrap_socket(listener.accept()[0], server_side=True) as client:
            client.sendall(data)
            while client.recv(1024):
                pass

    with socket.create_server(HERE) as listener:
        threading.Thread(target=answer, daemon=True).start()
        invite = Invite(Address(*listener.getsockname()), keys.fingerprint, keys.secret)
        assert gathering.join(invite=invite).parting is reason
