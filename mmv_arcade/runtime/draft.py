"""A file being edited: its text, its undo and redo, and how it compares with the file on disk."""

import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple, Self

from mmv_arcade.engine.memory import UNDO_BYTES
from mmv_arcade.formats import limits
from mmv_arcade.formats.atomic import TooLarge, atomic_write, home_lock
from mmv_arcade.formats.diagnostics import Unreadable
from mmv_arcade.formats.text import decode_text, encode_like, read_bytes, read_limited
from mmv_arcade.i18n import N_
from mmv_arcade.profile.own_levels import free_path

MAX_UNDOS = 200


class Edit(NamedTuple):
    text: str  # the text that this step restores
    what: str


class ChangedOutside(Exception):
    """Another program has written the file since it was opened or saved."""


class Draft:
    """The text of a level or a board that is open in the editor."""

    def __init__(self, text: str, path: Path | None = None) -> None:
        """A draft with no path is given one in the player's folder when it is first saved."""
        self.text, self.path = text, path
        self.undos: list[Edit] = []
        self.redos: list[Edit] = []
        self._saved_text = text
        self._on_disk: bytes | None = None  # as last seen

    @classmethod
    def open(cls, path: Path) -> Self:
        """Read a draft from a file. Raises BadFile, but only if the file is not text."""
        data = read_limited(path, limits.LEVEL_BYTES)
        draft = cls(decode_text(str(path), data), path)
        draft._on_disk = data
        return draft

    @property
    def unsaved(self) -> bool:
        return self.text != self._saved_text

    @property
    def is_on_disk(self) -> bool:
        return self._on_disk is not None

    def change(self, text: str, what: str) -> None:
        if text != self.text:
            self.undos.append(Edit(self.text, what))
            del self.undos[:-MAX_UNDOS]
            size = sum(sys.getsizeof(step.text) for step in self.undos)
            while size > UNDO_BYTES and len(self.undos) > 1:
                size -= sys.getsizeof(self.undos.pop(0).text)
            self.text, self.redos = text, []

    def undo(self) -> str:
        """Undo the last edit. Returns its description, as `redo` does."""
        return self._step(self.undos, self.redos)

    def redo(self) -> str:
        return self._step(self.redos, self.undos)

    def changed_outside(self) -> bool:
        """Whether another program changed the file. A deleted one does not count: nothing is lost."""
        with suppress(Unreadable):
            return self.path is not None and read_bytes(self.path, limits.LEVEL_BYTES + 1) != self._on_disk
        return False

    def reload(self) -> None:
        """Read the file again, as an edit that can be undone. Raises BadFile."""
        assert self.path
        on_disk = Draft.open(self.path)
        self.change(on_disk.text, N_("the change made outside"))
        self._saved_text, self._on_disk = on_disk.text, on_disk._on_disk

    def save(self, name: str, overwrite: bool = False) -> Path:
        """Save the level called `name`. Raises OSError, and ChangedOutside unless `overwrite`."""
        if not overwrite and self.changed_outside():
            raise ChangedOutside
        return self._write(self.path) if self.path else self._write_new(name)

    def save_a_copy(self, name: str, label: str = "copy") -> Path:
        """Switch to a new file: beside the old one and its scripts, if possible. Raises OSError."""
        if self.path:
            with suppress(OSError):
                return self._write_new(f"{self.path.stem} {label}", self.path.parent)
        return self._write_new(f"{name} {label}")

    def _write_new(self, name: str, folder: Path | None = None) -> Path:
        with ExitStack() as stack:
            with suppress(OSError):  # a draft beside its level needs no home folder
                stack.enter_context(home_lock())  # so that two editors never pick the same free name
            return self._write(free_path(name, folder))

    def _write(self, path: Path) -> Path:
        data = encode_like(self._on_disk or b"", self.text)
        if len(data) > limits.LEVEL_BYTES:
            raise TooLarge(limits.LEVEL_BYTES)
        atomic_write(path, data)
        self.path, self._saved_text, self._on_disk = path, self.text, data
        return path

    def _step(self, source: list[Edit], target: list[Edit]) -> str:
        text, what = source.pop()
        target.append(Edit(self.text, what))
        self.text = text
        return what
