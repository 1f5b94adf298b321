"""What a man in the middle can see and do."""

import socket
from contextlib import closing, suppress
from threading import Thread

import pytest

from mmv_arcade.net.addresses import Address
from mmv_arcade.net.disconnects import DisconnectReason
from tests.net.gathering import HERE

NAME = "Wilhelmina Quirk"


class Relay:
    def __init__(self, invite):
        self.seen = {"up": bytearray(), "down": bytearray()}
        self.alter = None  # the direction in which to corrupt the next data sent
        self.calls, self._host, self._listener = 0, invite.address, socket.create_server(HERE)
        self.invite = invite._replace(address=Address(*self._listener.getsockname()))
        Thread(target=self._answer, daemon=True).start()

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _answer(self):
        with suppress(OSError):
            while True:
                guest, host = self._listener.accept()[0], socket.create_connection(self._host)
                self.calls += 1
                for ends in ((guest, host, "up"), (host, guest, "down")):
                    ends[1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, way):
        with suppress(OSError):
            while data := bytearray(source.recv(1 << 16)):
                if self.alter == way:
                    self.alter = None
                    data[-1] ^= 1
                self.seen[way] += data
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def relay(gathering, monkeypatch):
    monkeypatch.setattr(
        "mmv_arcade.net.connection.PING_INTERVAL", 3600
    )  # so that the byte altered is the test's choice
    with closing(Relay(gathering.open().invite)) as relay:
        yield relay


def test_a_relay_sees_no_name_and_no_secret(gathering, relay):
    guest = gathering.join(NAME, invite=relay.invite)
    gathering.begin()
    gathering.finish(guest)
    assert guest.proven.setup.seats[0].name == NAME and len(relay.seen["down"]) > 10_000
    for word in (*NAME.split(), relay.invite.secret, "Makers Valley", '"kind"'):
        assert not any(word.encode() in seen for seen in relay.seen.values())


@pytest.mark.parametrize("way", ["up", "down"])
def test_an_altered_byte_ends_that_connection_and_alters_nothing(gathering, relay, way):
    host, ada, ben = gathering.host, gathering.join("Ada", invite=relay.invite), gathering.join("Ben")
    gathering.begin()
    before, bens_line = ada.mirror, host.seating.holder(2).line
    relay.alter = way
    ada.answer(ada.answers[0])
    gathering.until(lambda: ada.parting)
    assert ada.parting is DisconnectReason.LOST and before.session.tick == 0
    assert host.umpire.session.tick == (0 if way == "up" else 1)

    gathering.until(lambda: ada.mirror is not before)
    assert relay.calls == 2 and host.seating.holder(2).line is bens_line
    gathering.finish(ada, ben)
