"""Atomic writes and locking, so that a crash, a full disk or a second process loses nothing."""

import errno
import itertools
import os
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mmv_arcade.formats.limits import MEGABYTE
from mmv_arcade.formats.paths import home

TEMPORARY = ".writing-"
ATTEMPTS, PAUSE = 20, 0.05  # seconds
LOCK_WAIT = 5  # seconds


class TooLarge(OSError):
    """The file was not written, because it would be too large for the game to read."""

    def __init__(self, most_bytes: int) -> None:
        super().__init__(errno.EFBIG, f"It would be above the limit of {most_bytes // MEGABYTE} MB")


def atomic_write(path: Path, data: bytes) -> None:
    """Write a file so that, whatever happens, it is either the old one or the new. Raises OSError."""
    if path.exists() and not path.is_file():  # a device or a pipe is written to, never replaced
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))  # nor is a symbolic link replaced
    path.parent.mkdir(parents=True, exist_ok=True)
    prefix = f"{TEMPORARY}{zlib.crc32(os.fsencode(path.name)):08x}-"
    for attempts_left in reversed(range(ATTEMPTS)):
        temporary = path.with_name(prefix + secrets.token_hex(4))
        try:
            _write_temporary(temporary, data, like=path)
            try:
                temporary.replace(path)
                break
            # Windows refuses while another program has the file open. Another process may also have deleted
            # the temporary file as a leftover.
            except (PermissionError, FileNotFoundError):
                if not attempts_left:
                    raise
        finally:
            _remove(temporary)
        time.sleep(PAUSE)
    remove_leftovers(path.parent, f"{prefix}*")


def remove_leftovers(folder: Path, pattern: str = f"{TEMPORARY}*") -> None:
    """Delete the temporary files of interrupted writes."""
    with suppress(OSError):
        for leftover in list(folder.glob(pattern)):
            _remove(leftover)


def _write_temporary(temporary: Path, data: bytes, like: Path) -> None:
    # Not tempfile: on Windows it retries a forbidden folder for ever, and its files are owner-only.
    with temporary.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # there may be no old file, or no file modes
        shutil.copymode(like, temporary)


def _remove(temporary: Path) -> None:
    with suppress(OSError):
        if temporary.is_dir():  # as the first release left them
            shutil.rmtree(temporary)
        else:
            temporary.chmod(0o600)  # Windows cannot delete a read-only file
            temporary.unlink()


@contextmanager
def home_lock() -> Iterator[None]:
    """Lock the player's folder against other processes, for a read and a write. Raises OSError."""
    from filelock import FileLock, Timeout  # slow to import, and a launch writes nothing

    home().mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(home() / ".lock", timeout=LOCK_WAIT):
            yield
    except Timeout:
        raise OSError(errno.EBUSY, "Another copy of the game is busy with the same folder") from None


def quarantine(path: Path) -> Path:
    """Rename a damaged file so that nothing reads or overwrites it. Raises OSError."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
