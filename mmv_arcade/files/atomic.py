"""Writing a file so that a crash or a full disk leaves the old one whole."""

import itertools
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path


def atomic_write(path: Path, data: bytes) -> None:
    """Whatever happens, the file is afterwards the old one or the new one. Raises OSError."""
    if path.exists() and not path.is_file():  # a device or a pipe is written to, never replaced
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))  # nor is a link
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, or no such thing as modes
            shutil.copymode(path, draft)
        draft.replace(path)


def set_aside(path: Path) -> Path:
    """Give a damaged file a name that nothing will read or write. Raises OSError."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
