"""A host and its guests in this process, over real sockets on loopback."""

import json
import socket
import ssl
import time

from mmv_arcade.content.boards import board_from
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.formats.toml_file import TomlFile
from mmv_arcade.net.addresses import Address
from mmv_arcade.net.guest import Guest
from mmv_arcade.net.host import Host
from mmv_arcade.net.messages import VERSION, Ready
from mmv_arcade.net.seating import Seating
from mmv_arcade.sim.board.rules import PRESETS

HERE = Address("127.0.0.1", 0)
ROUNDS = 8
_TEXT = shipped_levels("board")[0].path.read_text(encoding="utf-8")
BOARD = board_from(TomlFile("short", _TEXT.replace("rounds = 20", f"rounds = {ROUNDS}")))
GIVE_UP = 120  # seconds; only a broken test waits so long


class Gathering:
    def __init__(self):
        self.host, self.guests = None, []

    def open(self, remote=3, preset="classic"):
        self.host = Host(BOARD, Seating(PRESETS[preset], ["always"] * 4, remote), HERE)
        return self.host

    def join(self, *names, invite=None):
        """Returns once the guest is seated or turned away."""
        self.guests.append(guest := Guest.join(invite or self.host.invite, names))
        self.until(lambda: guest.roster or guest.parting)
        return guest

    def begin(self):
        self.host.begin()
        self.until(lambda: all(guest.mirror for guest in self.guests if not guest.given_up))

    def ready(self, guest):
        guest.send(Ready(ready=True))
        self.until(lambda: all(guest.roster.at(seat).ready for seat in guest.roster.yours))

    def until(self, condition, playing=()):
        """Those who are `playing` give the first answer to every question."""
        given_up = time.monotonic() + GIVE_UP
        while not condition():
            assert time.monotonic() < given_up, [guest.parting for guest in self.guests]
            if self.host:
                self.host.tend(0.001)
            for guest in self.guests:
                guest.tend(0 if self.host else 0.001)
                if guest in playing and guest.answers:
                    guest.answer(guest.answers[0])

    def finish(self, *guests):
        """Play on to the end, and see that all agree with the host."""
        self.until(lambda: all(guest.proven for guest in guests), playing=guests)
        assert all(guest.proven.report() == self.host.umpire.session.report() for guest in guests)

    def close(self):
        for one in (*self.guests, *filter(None, [self.host])):
            one.close()


class RawClient:
    """A client that sends whatever a test likes."""

    def __init__(self, gathering, newest=ssl.TLSVersion.TLSv1_3):
        self._gathering, self._invite, self._bytes = gathering, gathering.host.invite, b""
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode, tls.maximum_version = False, ssl.CERT_NONE, newest
        self.socket = tls.wrap_socket(socket.create_connection(self._invite.address, GIVE_UP))

    def hello(self, **changes):
        usual = {"version": VERSION, "secret": self._invite.secret, "token": "raw", "names": ["Raw"]}
        return self.send_message(**{"kind": "hello", **usual, **changes})

    def send_message(self, **message):
        return self.send(json.dumps(message).encode() + b"\n")

    def send(self, data):
        self.socket.settimeout(GIVE_UP)
        self.socket.sendall(data)
        return self

    def receive(self, kind):
        """The next message of that kind."""
        while True:
            self._gathering.until(self._has_a_line)
            line, self._bytes = self._bytes.split(b"\n", 1)
            if (message := json.loads(line))["kind"] == kind:
                return message

    def _has_a_line(self):
        self.socket.setblocking(False)
        try:
            while b"\n" not in self._bytes:
                self._bytes += (more := self.socket.recv(1 << 16))
                assert more, "the host hung up"
        except ssl.SSLWantReadError:
            return False
        return True
