"""Saving a network game's replay. It holds the seed and the names, but no keys."""

from datetime import datetime
from pathlib import Path

from mmv_arcade.engine.session import Session
from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.i18n import N_
from mmv_arcade.net.disconnects import NetworkError
from mmv_arcade.profile import save_slots
from mmv_arcade.saves.recordings import pack_replay


def save_replay(session: Session, picture: bytes = b"") -> Path:
    """Raises NetworkError."""
    stem = f"{datetime.now():%Y-%m-%d}-{save_slots.file_stem(session.setup.name)}-{session.hash()[:8]}"
    path = save_slots.replays_folder() / f"{stem}{save_slots.REPLAY}"
    try:
        atomic_write(path, pack_replay(session, picture=picture))
    except OSError as error:
        raise NetworkError(N_("The replay could not be written: {cause}.", cause=error.strerror)) from None
    return path
