"""The levels that come with the game, and finding a level by its id."""

import os
from pathlib import Path

from mmv_arcade.content.packs.installed import installed_levels
from mmv_arcade.content.packs.manifest import ListedLevel, Pack, load_pack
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


CHAPTERS = ("campaign", "grid-campaign")  # the groups that are packs


def shipped_packs() -> list[Pack]:
    return [load_pack(LEVELS / FOLDERS[group]) for group in CHAPTERS]


def shipped_levels(*groups: str) -> list[ListedLevel]:
    """Of these groups, or of all."""
    return [level for group in groups or FOLDERS for level in _levels_in(group)]


def levels_of(pack: Pack) -> list[ListedLevel]:
    """A shipped level's id came before packs, and has no pack in it."""
    return [_shipped(pack.id, one.path) for one in pack.levels] if pack.id in CHAPTERS else pack.levels


def _levels_in(group: str) -> list[ListedLevel]:
    folder = LEVELS / FOLDERS[group]
    if group in CHAPTERS:
        return levels_of(load_pack(folder))
    return [_shipped(group, path) for path in sorted(folder.glob("*.toml"))]


def _shipped(group: str, path: Path) -> ListedLevel:
    """A file is named `<place>-<id>.toml`. Outside a pack, the place sets the order."""
    return ListedLevel(path.stem.partition("-")[2], group, path)


def shipped_saves() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LEVELS.glob("*/*.save"))}


def find_level(name: str) -> Path:
    """A path, or the id of a shipped or installed level. A file of that name comes first."""
    paths = {level.id: level.path for level in shipped_levels()} | shipped_saves()
    if name.count("/") == 1 and not os.path.exists(name):  # noqa: PTH110
        paths |= {level.id: level.path for level in installed_levels()}
    # Unlike pathlib, os.path says no to a name that is too long or may not be looked at.
    if not os.path.isfile(name) and name.casefold() in paths:  # noqa: PTH113
        return paths[name.casefold()]
    if os.path.exists(name):  # noqa: PTH110
        return Path(name)
    raise BadFile(Diagnostic(name, f"no such file, and {unknown('level', name, paths)}"))
