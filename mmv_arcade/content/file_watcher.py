"""Polling a level's file, and the files that it names, for changes."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from mmv_arcade.content.named_files import files_named_by
from mmv_arcade.formats.diagnostics import BadFile

POLL_SECONDS = 0.25

Stamp = tuple[int, int, int] | None


class FileWatcher:
    def __init__(self, path: Path, packs: Sequence[Path] = ()) -> None:
        """`packs` are the folders of those that are switched on."""
        self.path, self._packs = path, packs
        self._scripts: list[Path] = []
        self._waited = 0.0
        self._reported = self._seen = self._rescan()

    def changed(self, seconds: float) -> bool:
        """True once for each change. It waits until two polls agree, to avoid a half-written file."""
        self._waited += seconds
        if self._waited < POLL_SECONDS:
            return False
        self._waited, before, self._seen = 0, self._seen, self._stamps()
        if self._seen != before or self._seen == self._reported:
            return False
        self._reported = self._seen = self._rescan()
        return True

    def _rescan(self) -> list[Stamp]:
        own = _stamp(self.path)  # before it is read, so that a save in between is noticed later
        with suppress(BadFile):  # keep the last list of scripts
            self._scripts = files_named_by(self.path, self._packs)
        return [own, *self._stamps()[1:]]

    def _stamps(self) -> list[Stamp]:
        return [_stamp(path) for path in (self.path, *self._scripts)]


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
