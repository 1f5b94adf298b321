"""The player's own levels, kept in one folder and its subfolders."""

import itertools
import os
import re
from pathlib import Path

from mmv_arcade.content.packs.manifest import DEVICES, MANIFEST
from mmv_arcade.formats.paths import home
from mmv_arcade.profile.save_slots import newest_first


def levels_folder() -> Path:
    return home() / "levels"


def own_levels() -> list[Path]:
    """The level files, newest first."""
    folder = levels_folder()
    return [
        path
        for path, *_ in newest_first(folder, "**/*.[tT][oO][mM][lL]")
        # Editors and file servers leave hidden copies beside a file.
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.name != MANIFEST and os.path.isfile(path)  # noqa: PTH113
    ]


def free_path(name: str, folder: Path | None = None) -> Path:
    """An unused path for a level of this name."""
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "level"
    stem += "-level" if DEVICES.fullmatch(stem) or f"{stem}.toml" == MANIFEST else ""
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = ((folder or levels_folder()) / f"{one}.toml" for one in stems)
    return next(path for path in paths if not os.path.lexists(path))
