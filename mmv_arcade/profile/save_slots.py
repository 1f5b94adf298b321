"""The saves and replays in the player's folder. An unreadable save is never overwritten."""

import errno
import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.formats import limits
from mmv_arcade.formats.atomic import atomic_write, home_lock, quarantine, remove_leftovers
from mmv_arcade.formats.diagnostics import BadFile, TooNew, Unreadable
from mmv_arcade.formats.paths import home
from mmv_arcade.i18n import N_
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.header import Header, read_header
from mmv_arcade.saves.recordings import ALTERED, PICTURE, Save, read_save

SAVE, REPLAY, EARLIER = ".save", ".replay", ".earlier"
LATER_NS = 10_000_000  # the timestamp resolution of common file systems

AUTOSAVE, QUICK_SAVE = N_("Autosave"), N_("Quick save")


class SavedFile(NamedTuple):
    path: Path
    written: float  # seconds since 1970
    size: int


class DamagedSave(Exception):
    def __init__(self, cause: str, kept_as: Path | None, last_good: tuple[Path, Header] | None) -> None:
        self.cause, self.kept_as, self.last_good = cause, kept_as, last_good


def saves_folder() -> Path:
    return home() / "saves"


def replays_folder() -> Path:
    return home() / "replays"


def saves() -> list[SavedFile]:
    return newest_first(saves_folder(), f"*{SAVE}")


def replays() -> list[SavedFile]:
    return newest_first(replays_folder(), f"**/*{REPLAY}")


def newest_first(folder: Path, pattern: str) -> list[SavedFile]:
    found = []
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):  # gone since it was listed
                status = path.stat()
                found.append(SavedFile(path, status.st_mtime, status.st_size))
    return sorted(found, key=lambda kept: (kept.written, kept.path.name), reverse=True)


def read_summary(path: Path) -> tuple[Header, bytes]:
    """A file's header and its thumbnail, if it has one. Raises BadFile."""
    archive = Archive(path)
    head = read_header(archive)
    if not archive.checksum_ok:
        raise archive.error(ALTERED)
    return head, archive.read(PICTURE, limits.MEGABYTE) if PICTURE in archive else b""


def file_stem(name: str) -> str:
    """A file name that is safe on every system, and different for different names."""
    letters = re.sub(r"\W+", "-", name).strip("-")[:40]
    return f"{letters}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}".lstrip("-")


def named_save(label: str) -> Path:
    return saves_folder() / f"{file_stem(label)}{SAVE}"


def mark_newest(path: Path) -> None:
    """Make a file's modification time the latest of its kind, even if the clock has been put back."""
    others = [kept for kept in newest_first(path.parent, f"*{path.suffix}") if kept.path != path]
    with suppress(OSError):
        if others and (latest := others[0].path.stat().st_mtime_ns) >= path.stat().st_mtime_ns:
            os.utime(path, ns=(latest + LATER_NS,) * 2)


def remove_all_leftovers() -> None:
    """Delete the temporary files that interrupted writes left in the player's folder."""
    for folder in ("", "saves", "replays", "campaign", "endless", "pars", "network", "levels", "reports"):
        remove_leftovers(home() / folder)
    remove_leftovers(replays_folder() / "challenges", "*/.writing-*")


def write_named_save(label: str, data: bytes) -> None:
    """Raises OSError."""
    with home_lock():
        write_save(path := named_save(label), data, keep_earlier=True)
        mark_newest(path)


def write_save(path: Path, data: bytes, keep_earlier: bool = False) -> Path | None:
    """Write a save. Returns the new name of a damaged file that was in the way. Raises OSError."""
    moved = None
    if os.path.isfile(path) and os.path.getsize(path):  # noqa: PTH113, PTH202
        try:
            read_summary(path)
        except Unreadable:
            raise OSError(
                errno.EACCES, N_("The existing file cannot be read, so it was not replaced")
            ) from None
        except BadFile:
            moved = quarantine(path)
        else:
            if keep_earlier:
                atomic_write(path.with_suffix(EARLIER), path.read_bytes())
    atomic_write(path, data)
    return moved


def discard(path: Path) -> None:
    """Delete a save and its backup. Raises OSError."""
    path.unlink()
    path.with_suffix(EARLIER).unlink(missing_ok=True)


def open_save(path: Path) -> Save:
    """Load a save. Raises DamagedSave after renaming a corrupt file, or BadFile if it may be intact."""
    seen = _identity(path)
    try:
        return read_save(Archive(path))
    except (TooNew, Unreadable):
        raise
    except BadFile as bad:
        cause, kept_as = bad.diagnostics[0].cause, None
    with suppress(OSError), home_lock():
        if _identity(path) == seen:  # otherwise another process has just saved there
            kept_as = quarantine(path)
    raise DamagedSave(cause, kept_as, _last_good(path))


def _identity(path: Path) -> object:
    with suppress(OSError):
        stat = path.stat()
        return stat.st_ino, stat.st_size, stat.st_mtime_ns
    return None


def _last_good(damaged: Path) -> tuple[Path, Header] | None:
    """The damaged save's backup, or else the newest save that loads."""
    for path in (damaged.with_suffix(EARLIER), *(kept.path for kept in saves())):
        with suppress(BadFile):
            read_save(archive := Archive(path))
            return path, read_header(archive)
    return None
