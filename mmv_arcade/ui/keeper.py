"""Keeps one game from being lost: its saves, its autosaves and its replay."""

import itertools
import os
from collections.abc import Callable
from datetime import datetime
from functools import cache
from pathlib import Path

from mmv_arcade.core.bulk import in_bulk
from mmv_arcade.files import shelves
from mmv_arcade.files.atomic import atomic_write
from mmv_arcade.files.header import Attempt
from mmv_arcade.files.recordings import Save, pack_replay, pack_save
from mmv_arcade.game.recording import mended

AUTOSAVE_SECONDS = 60
AUTOSAVE, QUICK_SAVE = "Autosave", "Quick save"


class Keeper:
    """Each method that writes returns what to tell the player if it could not."""

    def __init__(self, game: Callable[[], Save], picture: Callable[[], bytes]) -> None:
        self._game, self._picture = game, picture
        self.shelf = game().session.setup.name  # games on one shelf share their autosaves
        self.replay_folder = shelves.replays_folder()
        self.attempt: Callable[[], Attempt | None] = lambda: None
        self.replay_path: Path | None = None
        self._autosaved = self._recorded = self._progress()
        self._waited = 0.0

    def tend(self, seconds: float) -> str | None:
        self._waited += seconds
        return self.keep() if self._waited >= AUTOSAVE_SECONDS else None

    def keep(self) -> str | None:
        """Autosave and record, if there is anything new."""
        self._waited = 0
        picture = cache(self._picture)  # one does for both
        if (progress := self._progress()) != self._autosaved:
            if trouble := self._save(shelves.next_autosave(self.shelf), AUTOSAVE, picture):
                return trouble
            self._autosaved = progress
        return self._record(picture)

    def save_as(self, label: str) -> str | None:
        return self._save(shelves.named_save(label), label, self._picture)

    def record(self) -> str | None:
        return self._record(self._picture)

    def _record(self, picture: Callable[[], bytes]) -> str | None:
        if (progress := self._progress()) == self._recorded:
            return None
        session = mended(self._game().session)
        path = self.replay_path or self._fresh_path(session.setup.name)
        try:
            atomic_write(path, pack_replay(session, self.attempt(), picture()))
        except OSError as error:
            return f"The replay could not be written: {error.strerror}."
        self.replay_path, self._recorded = path, progress
        return None

    @in_bulk()
    def _save(self, path: Path, label: str, picture: Callable[[], bytes]) -> str | None:
        game = self._game()
        data = pack_save(game._replace(session=mended(game.session)), label, picture())
        try:
            shelves.write_save(path, data, keep_earlier=label != AUTOSAVE)
        except OSError as error:
            return f"The game could not be saved: {error.strerror}. Your earlier saves are untouched."
        return None

    def _progress(self) -> object:
        """A game in which nothing has been ordered is not worth a file."""
        session = self._game().session
        return (session.tick, len(session.orders), session.orders[-1]) if session.orders else None

    def _fresh_path(self, level: str) -> Path:
        stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{shelves.file_stem(level)}"
        paths = (self.replay_folder / f"{stem}-{number}{shelves.REPLAY}" for number in itertools.count(1))
        return next(path for path in paths if not os.path.exists(path))  # noqa: PTH110
