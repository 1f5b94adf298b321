"""The replay that everyone takes home. It holds the seed and the names, and none of the keys."""

from datetime import datetime
from pathlib import Path

from mmv_arcade.files import shelves
from mmv_arcade.files.atomic import atomic_write
from mmv_arcade.files.recordings import pack_replay
from mmv_arcade.game.session import Session
from mmv_arcade.net.partings import NetTrouble


def keep_replay(session: Session, picture: bytes = b"") -> Path:
    """Raises NetTrouble."""
    stem = f"{datetime.now():%Y-%m-%d}-{shelves.file_stem(session.setup.name)}-{session.hash()[:8]}"
    path = shelves.replays_folder() / f"{stem}{shelves.REPLAY}"
    try:
        atomic_write(path, pack_replay(session, picture=picture))
    except OSError as error:
        raise NetTrouble(f"The replay could not be written: {error.strerror}.") from None
    return path
