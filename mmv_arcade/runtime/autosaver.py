"""Writes one game's saves, autosaves and replay."""

import secrets
from collections.abc import Callable
from datetime import datetime
from functools import cache
from pathlib import Path

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.engine.recording import recovered
from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.i18n import N_
from mmv_arcade.profile import save_slots
from mmv_arcade.profile.autosaves import Autosaves
from mmv_arcade.profile.save_slots import AUTOSAVE
from mmv_arcade.saves.header import Attempt
from mmv_arcade.saves.recordings import Save, pack_replay, pack_save

AUTOSAVE_SECONDS = 60


class Autosaver:
    """Saves one game. Each method that writes returns an error message if it fails, and otherwise None."""

    def __init__(self, game: Callable[[], Save], picture: Callable[[], bytes]) -> None:
        self._game, self._picture = game, picture
        setup = game().session.setup
        self._name, self._text = setup.name, setup.text
        self.autosaves = Autosaves(setup.name)
        self.replay_folder = save_slots.replays_folder()
        self.attempt: Callable[[], Attempt | None] = lambda: None
        self.on_recorded: Callable[[Path, bytes], None] = lambda path, replay: None
        self.replay_path: Path | None = None
        self._autosaved = self._recorded = self._progress()
        self._waited = 0.0

    def same_level_as(self, other: "Autosaver") -> bool:
        return self._text == other._text

    def update(self, seconds: float) -> str | None:
        self._waited += seconds
        return self.autosave() if self._waited >= AUTOSAVE_SECONDS else None

    def autosave(self, can_draw: bool = True) -> str | None:
        """Write the autosave and the replay, if the game has changed."""
        self._waited = 0
        picture = cache(self._picture) if can_draw else bytes  # one thumbnail serves the save and the replay
        progress = self._progress()
        if progress and (progress != self._autosaved or not self.autosaves.is_on_disk):
            if error := self._save(self.autosaves.write, AUTOSAVE, picture):
                return error
            self._autosaved = progress
        return self._record(picture)

    def save_as(self, label: str) -> str | None:
        return self._save(lambda data: save_slots.write_named_save(label, data), label, self._picture)

    def record(self) -> str | None:
        return self._record(self._picture)

    def _record(self, picture: Callable[[], bytes]) -> str | None:
        if (progress := self._progress()) == self._recorded or not self._game().session.orders:
            return None
        session, attempt = recovered(self._game().session), self.attempt()
        path = self.replay_path or self._new_replay_path()
        try:
            atomic_write(path, replay := pack_replay(session, attempt, picture()))
        except OSError as error:
            return N_("The replay could not be written: {cause}.", cause=error.strerror)
        self.on_recorded(path, replay)
        self.replay_path, self._recorded = path, progress
        return None

    @gc_paused()
    def _save(self, write: Callable[[bytes], None], label: str, picture: Callable[[], bytes]) -> str | None:
        game = self._game()
        try:
            write(pack_save(game._replace(session=recovered(game.session)), label, picture()))
        except OSError as error:
            return N_(
                "The game could not be saved: {cause}. Your earlier saves are untouched.",
                cause=error.strerror,
            )
        return None

    def _progress(self) -> object:
        """A key that changes as the game does. None if it was only looked at, so Continue ignores it."""
        session = self._game().session
        if not session.orders and session.tick < TICKS_PER_DAY:
            return None
        return session.tick, len(session.orders), session.orders[-1:]

    def _new_replay_path(self) -> Path:
        """A unique path. The time is not enough: the clock can go back, and games can share a second."""
        stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{save_slots.file_stem(self._name)}"
        return self.replay_folder / f"{stem}-{secrets.token_hex(4)}{save_slots.REPLAY}"
