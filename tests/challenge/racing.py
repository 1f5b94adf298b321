"""Ranked runs played without a window, and a stand-in for LiveSplit."""

import socket
from functools import cache
from pathlib import Path

from mmv_arcade.challenge.race import Race
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import pack_replay, read_replay

HELLO = Challenge("hello")
GOLDEN_RUN = Path(__file__).parents[1] / "golden" / "challenge-1.replay"
WINNING = read_replay(Archive(GOLDEN_RUN)).recording


def run_ticks(race, ticks):
    """One tick a frame."""
    for _ in range(ticks):
        race.pass_real_time(1 / race.ticks_per_second / race.speed)
        race._tick()


@cache
def won_race(delay=0):
    """The golden run's orders, with 3 seconds over the opening, a menu for 2, and 8x from tick 20.

    `delay` makes all but the opening that many ticks later.
    """
    race = Race(HELLO)
    later = [(tick + delay, order) for tick, order, _ in WINNING.orders if tick]
    race.order([order for tick, order, _ in WINNING.orders if not tick], "")
    race.pass_real_time(3)
    race.paused = False
    while not race.splits.finished:
        if race.session.tick == 20:
            race.pass_real_time(2, in_menu=True)
            race.speed = 8
        while later and later[0][0] <= race.session.tick and not race.order([later[0][1]], ""):
            later.pop(0)
        run_ticks(race, 1)
        assert race.session.tick < 2 * WINNING.ticks
    return race


def replay_of(race, runner="", **changes):
    return pack_replay(race.session, race.attempt(runner).model_copy(update=changes))


class StandIn:
    """A loopback server, on a port of its own, that reads lines as LiveSplit's does."""

    def __enter__(self):
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.settimeout(20)
        self.address = self._server.getsockname()
        return self

    def __exit__(self, *_):
        self._server.close()

    def lines(self, resets=2):
        """Accept a connection, and read until it has sent this many resets."""
        connection, _ = self._server.accept()
        connection.settimeout(20)
        lines = []
        with connection, connection.makefile("rb") as file:
            while lines.count("reset") < resets and (line := file.readline()):
                lines.append(line.decode("ascii").removesuffix("\n"))
        return lines

    def has_connection(self):
        self._server.setblocking(False)
        try:
            self._server.accept()[0].close()
        except BlockingIOError:
            return False
        return True
