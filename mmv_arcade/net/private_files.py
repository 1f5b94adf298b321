"""The private subfolder of the player's folder, which holds the keys of unfinished games."""

from pathlib import Path

from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.formats.paths import home
from mmv_arcade.profile.save_slots import mark_newest, newest_first


def private_folder() -> Path:
    return home() / "network"


def private_files(suffix: str) -> list[Path]:
    """The files with a suffix, newest first. None is deleted by age, since the clock may be wrong."""
    return [saved.path for saved in newest_first(private_folder(), f"*{suffix}")]


def make_private_folder() -> None:
    """Raises OSError, as `write_private` does. On Windows, the player's folder is private already."""
    private_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    private_folder().chmod(0o700)


def write_private(path: Path, data: bytes) -> None:
    make_private_folder()
    atomic_write(path, data)
    path.chmod(0o600)
    mark_newest(path)
