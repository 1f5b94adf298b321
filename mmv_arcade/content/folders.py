"""Finding a file that a level or a pack names, without ever leaving its folder."""

import os
from itertools import count
from pathlib import Path, PureWindowsPath

from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.formats.toml_file import TomlFile


def path_inside(folder: Path, name: str) -> Path | None:
    """The path that a name leads to, if that lies in or below the folder, links followed."""
    path = folder / name.replace("\\", "/")
    # A drive or a share is refused by its spelling, since even to resolve one may call another machine.
    real = "" if "\0" in name or PureWindowsPath(name).anchor else os.path.realpath(path)
    return path if Path(real).is_relative_to(os.path.realpath(folder)) else None


def file_in_folder(file: TomlFile, key: KeyPath, name: str, whose: str = "level") -> Path | None:
    """A file that `file` names at `key`. If it is outside that one's folder or missing, that is reported."""
    if not (path := path_inside(Path(file.name).parent, name)):
        file.error(key, f"{quoted(name)} is outside the {whose}'s folder, so it is not read")
    elif not os.path.isfile(path):  # noqa: PTH113
        file.error(key, f"there is no file {quoted(name)} in the {whose}'s folder")
    else:
        return path
    return None


def bring_into(folder: Path, path: Path) -> str:
    """A file's name as a level in this folder would give it. It is copied in if need be. Raises OSError."""
    if path.resolve().is_relative_to(folder.resolve()):
        return path.resolve().relative_to(folder.resolve()).as_posix()
    data, names = path.read_bytes(), (f"{path.stem}{f'-{n}' * (n > 1)}{path.suffix}" for n in count(1))
    name = next(name for name in names if not os.path.lexists(folder / name) or _holds(folder / name, data))
    atomic_write(folder / name, data)
    return name


def _holds(path: Path, data: bytes) -> bool:
    return (
        path.is_file()
        and not path.is_symlink()
        and path.stat().st_size == len(data)
        and path.read_bytes() == data
    )
