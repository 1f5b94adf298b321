"""Noticing that a level's file, or a script that it names, has been saved anew."""

from contextlib import suppress
from pathlib import Path

from mmv_arcade.content.level_scripts import files_named_by
from mmv_arcade.formats.diagnostics import BadFile

LOOK_SECONDS = 0.25

Stamp = tuple[int, int, int] | None


class FileWatcher:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._scripts: list[Path] = []
        self._waited = 0.0
        self._told = self._seen = self._look_afresh()

    def changed(self, seconds: float) -> bool:
        """True once for each change, when two looks in a row agree: a file is seldom caught half written."""
        self._waited += seconds
        if self._waited < LOOK_SECONDS:
            return False
        self._waited, before, self._seen = 0, self._seen, self._look()
        if self._seen != before or self._seen == self._told:
            return False
        self._told = self._seen = self._look_afresh()
        return True

    def _look_afresh(self) -> list[Stamp]:
        own = _stamp(self.path)  # before it is read, so that a save in between is noticed later
        with suppress(BadFile):  # then it names the scripts that it last did
            self._scripts = files_named_by(self.path)
        return [own, *self._look()[1:]]

    def _look(self) -> list[Stamp]:
        return [_stamp(path) for path in (self.path, *self._scripts)]


def _stamp(path: Path) -> Stamp:
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino
