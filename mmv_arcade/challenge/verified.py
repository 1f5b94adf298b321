"""A cache, in each challenge's folder, of the checksums of the runs that have passed `verify`."""

from contextlib import suppress
from pathlib import Path

from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.saves.archive import Archive

FILE = ".verified"


class VerifiedRuns:
    def __init__(self, folder: Path) -> None:
        self._folder, self._checksums = folder, set[str]()
        with suppress(OSError):
            self._checksums.update((folder / FILE).read_text("ascii", errors="replace").split())

    def check(self, path: Path, checksum: str | None) -> None:
        """Verify a run, unless its checksum is in the folder's cache file. Raises BadFile."""
        if checksum not in self._checksums:
            verify_replay(archive := Archive(path))
            _append(self._folder, archive.checksum)


def note_as_verified(path: Path, replay: bytes) -> None:
    """Add to the cache a run that this process has just played and written."""
    _append(path.parent, Archive(path, replay).checksum)


def _append(folder: Path, checksum: str) -> None:
    with suppress(OSError), (folder / FILE).open("a", encoding="ascii") as file:
        file.write(f"{checksum}\n")
