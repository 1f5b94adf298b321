"""The private corner of the player's folder, where the keys to unfinished games lie."""

import time
from contextlib import suppress
from pathlib import Path

from mmv_arcade.files.atomic import atomic_write
from mmv_arcade.files.paths import home
from mmv_arcade.files.shelves import newest_first

KEPT_FOR = 90 * 24 * 3600  # seconds; after that, nobody is coming back


def drawer() -> Path:
    return home() / "network"


def lying_there(suffix: str) -> list[Path]:
    """The newest first. What has lain too long is cleared out."""
    found = []
    for path, written in newest_first(drawer(), f"*{suffix}"):
        if written > time.time() - KEPT_FOR:
            found.append(path)
        else:
            with suppress(OSError):
                path.unlink()
    return found


def open_drawer() -> None:
    """Raises OSError, as `write_private` does. On Windows, the player's folder is private already."""
    drawer().mkdir(mode=0o700, parents=True, exist_ok=True)
    drawer().chmod(0o700)


def write_private(path: Path, data: bytes) -> None:
    open_drawer()
    atomic_write(path, data)
    path.chmod(0o600)
