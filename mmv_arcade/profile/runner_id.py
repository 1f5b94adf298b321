"""The random id that tells the runs made in this player's folder from those that were copied into it."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from mmv_arcade.formats.atomic import atomic_write, home_lock
from mmv_arcade.formats.paths import home


def stored_runner_id() -> str | None:
    with suppress(OSError):
        return _read()
    return None


def runner_id() -> str:
    """The id, made on first use. It is empty if it cannot be stored."""
    if not stored_runner_id():
        with suppress(OSError), home_lock():
            if not _read():  # another process may have just made it
                atomic_write(_path(), f"{secrets.token_hex(8)}\n".encode())
    return stored_runner_id() or ""


def _read() -> str | None:
    """None if the file is missing or damaged. Raises OSError if it cannot be read."""
    with suppress(FileNotFoundError), _path().open("rb") as file:
        if found := re.search(rb"[0-9a-f]{16}", file.read(256)):
            return found[0].decode()
    return None


def _path() -> Path:
    return home() / "runner-id"
