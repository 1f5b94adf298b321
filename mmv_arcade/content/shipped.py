"""The levels that come with the game."""

import os
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, unknown
from mmv_arcade.formats.paths import LEVELS

FOLDERS = {
    "landscape": "landscapes",
    "campaign": "campaign",
    "grid-campaign": "grid-campaign",
    "grid": "grid",
    "town": "town",
    "valley": "valley",
    "board": "boards",
}


class ShippedLevel(NamedTuple):
    id: str
    group: str
    path: Path

    @property
    def solution(self) -> Path | None:
        """A winning replay."""
        replay = self.path.with_name(f"{self.id}.replay")
        return replay if replay.is_file() else None


def shipped_levels(*groups: str) -> list[ShippedLevel]:
    """Of these groups, or of all. A file is named `<place>-<id>.toml`; the place sets the order."""
    return [
        ShippedLevel(path.stem.partition("-")[2], group, path)
        for group in groups or FOLDERS
        for path in sorted((LEVELS / FOLDERS[group]).glob("*.toml"))
    ]


def shipped_saves() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LEVELS.glob("*/*.save"))}


def find_level(name: str) -> Path:
    """A path or a shipped level's id. A file of that name comes first."""
    paths = {level.id: level.path for level in shipped_levels()} | shipped_saves()
    # Unlike pathlib, os.path says no to a name that is too long or may not be looked at.
    if not os.path.isfile(name) and name.casefold() in paths:  # noqa: PTH113
        return paths[name.casefold()]
    if os.path.exists(name):  # noqa: PTH110
        return Path(name)
    raise BadFile(Diagnostic(name, f"no such file, and {unknown('level', name, paths)}"))
