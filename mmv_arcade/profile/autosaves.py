"""Rotating autosaves. Each game has its own, whatever its level is called."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.profile.save_slots import SAVE, file_stem, mark_newest, saves_folder

KEPT = 3
_NAME = re.compile(rf"(auto-.*-game-[0-9a-f]{{8}})-([0-9]+){re.escape(SAVE)}")


class Autosaves:
    """A series of numbered files under a random name. They are ordered by number, not by date."""

    def __init__(self, level: str) -> None:
        self._stem = f"auto-{file_stem(level)}-game-{secrets.token_hex(4)}"
        self._count = 0
        self._files: list[Path] = []  # the oldest first
        self._inherited: list[Path] = []

    @property
    def is_on_disk(self) -> bool:
        """Whether the newest file still exists. Another process may have continued from it."""
        return all(path.exists() for path in (self._inherited + self._files)[-1:])

    def continue_from(self, loaded: Path) -> None:
        """Adopt a loaded autosave and its predecessors as this game's. Later ones are left alone."""
        if loaded.parent != saves_folder() or not (name := _NAME.fullmatch(loaded.name)):
            return
        numbers = range(int(name[2]) - KEPT + 1, int(name[2]) + 1)
        self._inherited = [loaded.with_name(f"{name[1]}-{number}{SAVE}") for number in numbers]

    def write(self, data: bytes) -> None:
        """Add an autosave, and then delete the oldest. Raises OSError."""
        for inherited in self._inherited:  # renamed, so that only one game owns them
            with suppress(OSError):
                self._add(inherited.rename(self._next_path()))
        self._inherited = []

        atomic_write(path := self._next_path(), data)
        self._add(path)
        mark_newest(path)
        while len(self._files) > KEPT:
            with suppress(OSError):
                self._files.pop(0).unlink()

    def _next_path(self) -> Path:
        return saves_folder() / f"{self._stem}-{self._count + 1}{SAVE}"

    def _add(self, path: Path) -> None:
        self._files.append(path)
        self._count += 1
