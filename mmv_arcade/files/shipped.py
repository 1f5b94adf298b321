"""The levels that come with the game."""

import os
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.files.mistakes import BadFile, Mistake, unknown
from mmv_arcade.files.paths import LEVELS

FOLDERS = {"landscape": "landscapes"}


class ShippedLevel(NamedTuple):
    id: str
    group: str
    path: Path


def shipped_levels() -> list[ShippedLevel]:
    """A file is named `<place>-<id>.toml`, where the place only sets the order in the pickers."""
    return [
        ShippedLevel(path.stem.partition("-")[2], group, path)
        for group, folder in FOLDERS.items()
        for path in sorted((LEVELS / folder).glob("*.toml"))
    ]


def find_level(name: str) -> Path:
    """A path or a shipped level's id. A file of that name comes first."""
    paths = {level.id: level.path for level in shipped_levels()}
    # Unlike pathlib, os.path says no to a name that is too long or may not be looked at.
    if not os.path.isfile(name) and name.casefold() in paths:  # noqa: PTH113
        return paths[name.casefold()]
    if os.path.exists(name):  # noqa: PTH110
        return Path(name)
    raise BadFile(Mistake(name, f"no such file, and {unknown('level', name, paths)}"))
