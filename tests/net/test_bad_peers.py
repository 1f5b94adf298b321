"""A misbehaving peer loses its own connection, and affects nothing else."""

import socket
import threading
from contextlib import suppress

import pytest

from mmv_arcade.net import connection
from mmv_arcade.net import listener as door
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.disconnects import DisconnectReason
from mmv_arcade.net.invite import Invite
from mmv_arcade.net.keys import Keys
from tests.net.gathering import GIVE_UP, HERE, Raw

ORDER = b'{"kind": "order", "tick": 0, "do": "%s", "seat": %s}\n'
BREACHES = {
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
    ada, raw = gathering.join("Ada"), Raw(gathering).hello()
    raw.hear("roster")
    gathering.begin()
    return ada, raw


@pytest.mark.parametrize(("data", "reason"), BREACHES.values(), ids=BREACHES)
def test_a_breach_ends_that_connection_and_changes_nothing(gathering, table, data, reason):
    ada, raw = table
    assert raw.send(data).hear("farewell")["reason"] == reason
    raw.socket.close()
    gathering.until(lambda: ada.roster.at(2).away)
    assert not gathering.host.umpire.played
    gathering.until(lambda: ada.mirror.session.tick, playing=[ada])
    assert ada.mirror.session.hash() == gathering.host.umpire.played[ada.mirror.session.tick - 1].hash


def test_an_order_out_of_turn_or_too_late_is_refused(gathering, table):
    ada, raw = table
    assert raw.send(ORDER % (b"roll", b"2")).hear("refused")["reason"] == "out_of_turn"
    assert raw.say(kind="sit", seat=3, name="Late").hear("refused")["reason"] == "not_offered"
    gathering.until(lambda: gathering.host.umpire.seat == 2, playing=[ada])
    tick = gathering.host.umpire.session.tick
    assert raw.send(ORDER % (b"roll", b"2")).hear("refused")["reason"] == "not_offered"
    assert raw.say(kind="order", tick=tick, do="repair", seat=2).hear("refused")["reason"] == "not_offered"
    assert gathering.host.umpire.session.tick == tick


def test_a_silent_peer_is_dropped_and_the_game_goes_on(gathering, table, monkeypatch):
    ada, raw = table
    # The short timeout starts with a connection's next message. If it catches Ada too, she reconnects.
    with monkeypatch.context() as patch:
        patch.setattr(connection, "SILENCE", 0.05)
        assert raw.say(kind="ping").hear("farewell")["reason"] == "silent"
    gathering.until(lambda: ada.roster.at(2).away)
    gathering.host.hand_to_a_bot(gathering.host.seating.holder(2))
    gathering.finish(ada)


def test_a_quiet_line_is_kept_alive_by_pings(gathering, monkeypatch):
    monkeypatch.setattr(connection, "PING", 0.01)
    gathering.open()
    assert Raw(gathering).hello().hear("ping") == {"kind": "ping"}


def test_a_token_takes_its_seat_back_from_a_connection_that_only_seems_alive(gathering, table):
    assert Raw(gathering).hello().hear("roster")["places"][1]["yours"]
    assert table[1].hear("farewell")["reason"] == "replaced"


@pytest.mark.parametrize("name", ["x" * 17, "\x1b[2J", "two\nlines", "\u202egnirts", "\ud800", 7], ids=ascii)
def test_a_name_is_short_and_plain(gathering, name):
    host = gathering.open()
    assert Raw(gathering).hello(names=[name]).hear("farewell")["reason"] == "malformed"
    assert not host.seating.members


def test_loiterers_cannot_keep_a_friend_out(gathering, monkeypatch):
    monkeypatch.setattr(door, "STRANGERS", 3)
    address = gathering.open().invite.address
    loiterers = [socket.create_connection(address, GIVE_UP) for _ in range(6)]
    loiterers[1].sendall(b"GET / HTTP/1.1\r\n\r\n")
    assert gathering.join("Ada").roster.yours == [1] and loiterers[0].recv(1) == b""


def test_an_unfinished_handshake_is_timed_out(gathering, monkeypatch):
    monkeypatch.setattr(connection, "HANDSHAKE", 0.05)
    with socket.create_connection(gathering.open().invite.address, GIVE_UP) as caller:
        assert caller.recv(1) == b""


@pytest.mark.parametrize(
    ("data", "parting"),
    [
        (b'{"kind": "welcome", "board": "not a board"}\n', DisconnectReason.MALFORMED),
        (b'{"kind": "finished", "seed": 1}\n', DisconnectReason.MALFORMED),
        (b'{"kind": "farewell", "reason": "\\u001b[2J"}\n', DisconnectReason.MALFORMED),
        (b"x" * (connection.OF_A_HOST.longest + 1), DisconnectReason.OVERSIZED),
    ],
    ids=range(4),
)
def test_a_guest_is_as_wary_of_a_host(gathering, data, parting):
    keys = Keys.fresh()

    def answer():
        with suppress(OSError), keys.tls().wrap_socket(listener.accept()[0], server_side=True) as caller:
            caller.sendall(data)
            while caller.recv(1024):
                pass

    with socket.create_server(HERE) as listener:
        threading.Thread(target=answer, daemon=True).start()
        invite = Invite(Address(*listener.getsockname()), keys.fingerprint, keys.secret)
        assert gathering.join(invite=invite).parting is parting
