"""A tool-assisted run: a challenge played from an orders file, with splits but no real time."""

from pathlib import Path

from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.challenge.splits import Splits
from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.saves.archive import Archive, is_archive
from mmv_arcade.saves.header import Attempt, read_header


class AssistedRun:
    def __init__(self, challenge: Challenge, earlier: Attempt | None = None) -> None:
        """`earlier` is the part of the run that a save holds."""
        self.challenge, self.runner = challenge, earlier.runner if earlier else ""
        self.splits = Splits(challenge.level, earlier.splits if earlier else ())

    def attempt(self) -> Attempt:
        return Attempt(code=self.challenge.code, splits=self.splits.ticks, runner=self.runner, assisted=True)


def saved_run(path: Path) -> AssistedRun | None:
    """The run that a save holds, verified, or None for any other file. Raises BadFile."""
    if is_archive(path) and read_header(archive := Archive(path)).attempt:
        _, challenge, attempt = verify_replay(archive)
        assert challenge
        return AssistedRun(challenge, attempt)
    return None
