"""The local table of records. It is read from the runs' own replays, so there is no index to lose."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.challenge.seeds import Challenge, NewerGenerator, decode
from mmv_arcade.challenge.splits import best_segments, milestones
from mmv_arcade.challenge.verified import VerifiedRuns
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.profile.runner_id import stored_runner_id
from mmv_arcade.profile.save_slots import REPLAY, SavedFile, newest_first, replays_folder
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.header import Attempt, read_header
from mmv_arcade.sim.medals import Medal, best_medal

PERCENT_OF_PAR = {Medal.GOLD: 100, Medal.SILVER: 115, Medal.BRONZE: 140}
CACHED_ATTEMPTS = 20_000


class Run(NamedTuple):
    attempt: Attempt
    replay: Path

    @property
    def ticks(self) -> int:
        return self.attempt.splits[-1]


class Records:
    def __init__(self, challenge: Challenge) -> None:
        self.level = challenge.level
        own_id, length = stored_runner_id(), len(milestones(challenge.level))
        runs = [run for run in _runs(folder_of(challenge)) if run.attempt.code == challenge.code]
        self.attempts = [run for run in runs if _is_own(run.attempt, own_id)]
        # Other people's finished runs, fastest first. They can be raced, but set no record.
        others = [run for run in runs if not _is_own(run.attempt, own_id)]
        self.rivals = sorted(
            (run for run in others if len(run.attempt.splits) == length), key=lambda run: run.ticks
        )
        finished = [run for run in self.attempts if len(run.attempt.splits) == length]
        self.ranking = sorted(finished, key=lambda run: (run.ticks, run.attempt.began))
        self.best_segments = best_segments([run.attempt.splits for run in self.attempts])

    @property
    def best(self) -> Run | None:
        return self.ranking[0] if self.ranking else None


def folder_of(challenge: Challenge) -> Path:
    return replays_folder() / "challenges" / challenge.fingerprint


def played_lately(most: int) -> list[Challenge]:
    found = []
    for folder in newest_first(replays_folder() / "challenges", "*")[:most]:
        with suppress(NewerGenerator):
            found += [decode(run.attempt.code) for run in _runs(folder.path, most=1)]
    return list(filter(None, found))


def medal_times(par: int) -> dict[Medal, int]:
    return {medal: par * percent // 100 for medal, percent in PERCENT_OF_PAR.items()}


def medal_for(ticks: int, par: int) -> Medal | None:
    return best_medal(ticks, medal_times(par))


def _is_own(attempt: Attempt, own_id: str | None) -> bool:
    """Names can change or be shared, so the id decides. A run from before either existed is one's own."""
    return attempt.runner_id == own_id or not (attempt.runner_id or attempt.runner)


def _runs(folder: Path, most: int | None = None) -> list[Run]:
    """The ranked runs in a folder that pass `verify`. Other files are ignored."""
    runs, verified = list[Run](), VerifiedRuns(folder)
    for saved in newest_first(folder, f"*{REPLAY}"):
        with suppress(BadFile):
            attempt, checksum = _read_attempt(saved)
            if attempt and attempt.ranked and not attempt.assisted:
                verified.check(saved.path, checksum)
                runs.append(Run(attempt, saved.path))
        if len(runs) == most:
            break
    return runs


@lru_cache(maxsize=CACHED_ATTEMPTS)
def _read_attempt(saved: SavedFile) -> tuple[Attempt | None, str | None]:
    """A replay's attempt, and its checksum if that is right. Every retry asks for all the earlier ones."""
    archive = Archive(saved.path)
    return read_header(archive).attempt, archive.checksum if archive.checksum_ok else None
