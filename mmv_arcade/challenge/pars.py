"""Par times, set by the bot. Its run is cached as a replay, which can also be watched."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.bots import power
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.verification import unranked_attempt
from mmv_arcade.engine.session import Session
from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.paths import home
from mmv_arcade.i18n import N_, percent
from mmv_arcade.runtime.background_job import BackgroundJob, Progress
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.header import read_header
from mmv_arcade.saves.recordings import pack_replay
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.scenario.goal import Outcome


class Par(NamedTuple):
    ticks: int
    replay: Archive
    splits: list[int]


class Pars:
    def __init__(self) -> None:
        self._known: dict[Challenge, Par | None] = {}
        self._working: tuple[Challenge, BackgroundJob[bytes]] | None = None

    def of(self, challenge: Challenge) -> Par | None:
        """The par, or None while the bot is solving or if it found no win."""
        if challenge not in self._known:
            self._work_on(challenge)
        return self._known.get(challenge)

    def status(self, challenge: Challenge) -> str:
        """What to show in place of a par that is not known."""
        if self._working and self._working[0] == challenge:
            return N_("The bot is setting par: {progress}", progress=percent(100 * self._working[1].progress))
        return N_("The bot set no par.")

    def close(self) -> None:
        if self._working:
            self._working[1].cancel()
        self._working = None

    def _work_on(self, challenge: Challenge) -> None:
        if not self._working or self._working[0] != challenge:
            self.close()
            with suppress(BadFile):
                self._known[challenge] = _par(Archive(_path(challenge)))
                return
            self._working = challenge, BackgroundJob(partial(_best_run, challenge), start(challenge.level))
        job = self._working[1]
        if job.is_done():
            self._working, replay = None, job.result
            self._known[challenge] = _par(Archive("par", replay)) if replay else None
            with suppress(OSError):  # the cache is optional
                if replay:
                    atomic_write(_path(challenge), replay)


def par_run(session: Session, progress: Progress | None = None) -> Session:
    """The bot's best run of a challenge's level, on a fork. Its win, if it has one, is par."""
    if session.world.resource(Rules).live_grid:
        from mmv_arcade.bots import grid  # a classic level does not need it

        return grid.solve_race(session, progress)
    return power.solve(session, progress).session


def solve_par(challenge: Challenge, progress: Progress) -> Par | None:
    """The par from the cache, or else solved in this process. None if the bot finds no win."""
    with suppress(BadFile):
        return _par(Archive(_path(challenge)))
    if not (replay := _best_run(challenge, start(challenge.level), progress)):
        return None
    with suppress(OSError):
        atomic_write(_path(challenge), replay)
    return _par(Archive("par", replay))


def _best_run(challenge: Challenge, session: Session, progress: Progress) -> bytes:
    played = par_run(session, progress)
    if played.world.resource(Outcome).won_at is None:
        return b""
    return pack_replay(played, unranked_attempt(challenge, played))


def _par(replay: Archive) -> Par:
    if not replay.checksum_ok:
        raise replay.error("altered")
    if not (head := read_header(replay)).attempt:  # cached by an earlier version
        raise replay.error("it has no splits")
    return Par(head.ticks, replay, head.attempt.splits)


def _path(challenge: Challenge) -> Path:
    version = power.VERSION
    if challenge.level.rules.live_grid:
        from mmv_arcade.bots import grid

        version = grid.VERSION
    return home() / "pars" / f"{challenge.fingerprint}-{version}.replay"
