"""Reading a pack's `pack.toml`, and finding the pack that a level belongs to."""

import os
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from mmv_arcade.content.folders import path_inside
from mmv_arcade.content.level_tables import Label, RulesTable
from mmv_arcade.engine.fields import Count
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, quoted
from mmv_arcade.formats.paths import home
from mmv_arcade.formats.schema import Name, Schema, optional, required
from mmv_arcade.formats.text import read_text
from mmv_arcade.formats.toml_file import TomlFile

FORMAT = 1
MANIFEST = "pack.toml"
# Windows reserves these names for devices, whatever the extension.
DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def _folder_name(written: str) -> str:
    name = unicodedata.normalize("NFKC", written).casefold()
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise ValueError("must be 1 to 40 letters, digits, hyphens and underscores, as in long-frost")
    if DEVICES.fullmatch(name):
        raise ValueError(f"cannot be {quoted(name)}, which Windows keeps for a device")
    return name


class PackFile(Schema):
    format: Count = optional("The version of this file's format.", FORMAT)
    id: Annotated[Name, AfterValidator(_folder_name)] = required("It stays the same in every version.")
    name: Label = required("What the game calls the pack.")
    author: Label | None = optional("Who made it.")
    version: Label = optional("Any text that tells this version from others.", "1")
    description: str = optional("What the Campaign menu says of it.", "")
    levels: list[str] = optional("Its levels' files, in the order in which they are played.", list)
    scripts: list[str] = optional("Files of rules.", list)
    rules: RulesTable = optional("Changes to the ruleset, as in a level.", RulesTable)


class ListedLevel(NamedTuple):
    """A level that is known by an id: a shipped one, or one of an installed pack."""

    id: str
    group: str  # its pack's id, or a group of shipped levels
    path: Path

    @property
    def solution(self) -> Path | None:
        """A winning replay."""
        replay = self.path.with_name(f"{self.id.rpartition('/')[2]}.replay")
        return replay if replay.is_file() else None


class Pack(NamedTuple):
    name_of_file: str
    text: str
    keys: PackFile
    folder: Path | None  # None in a recording, which holds the pack's scripts and pictures

    @property
    def id(self) -> str:
        return self.keys.id

    @property
    def name(self) -> str:
        return self.keys.name

    @property
    def title(self) -> str:
        """How a message names it."""
        return f"{quoted(self.name)} ({self.id})"

    @property
    def changes_rules(self) -> bool:
        return bool(self.keys.scripts or self.keys.rules.given())

    @property
    def levels(self) -> list[ListedLevel]:
        assert self.folder
        paths = [self.folder / name.replace("\\", "/") for name in self.keys.levels]
        return [ListedLevel(f"{self.id}/{path.stem.casefold()}", self.id, path) for path in paths]

    def file(self) -> TomlFile:
        """A fresh file to report errors on."""
        return TomlFile(self.name_of_file, self.text)


def packs_folder() -> Path:
    """Where packs are installed."""
    return home() / "packs"


def load_pack(folder: Path) -> Pack:
    """Read a folder's `pack.toml`, but none of the files that it names. Raises BadFile."""
    path = folder / MANIFEST
    if not os.path.isfile(path):  # noqa: PTH113
        raise BadFile(Diagnostic(str(folder), f"this is not a pack: it has no {MANIFEST}"))
    return read_pack(str(path), read_text(path, limits.LEVEL_BYTES), folder)


@lru_cache(maxsize=128)
def read_pack(name: str, text: str, folder: Path | None = None) -> Pack:
    file = TomlFile(name, text, recover=True)
    file.refuse_newer("pack", FORMAT)
    keys = file.validate_with_recovery(PackFile)
    for key, most in (("levels", limits.PACK_LEVELS), ("scripts", limits.SCRIPTS)):
        if len(names := getattr(keys, key)) > most:
            file.error((key,), f"{key} is above the limit of {most:,} entries")
            file.raise_errors()
        for index, one in enumerate(names if folder else ()):
            if folder and not path_inside(folder, one):
                file.error((key, index), f"{quoted(one)} is outside the pack's folder, so it is not read")
    stems = [Path(level.replace("\\", "/")).stem.casefold() for level in keys.levels]
    for index, stem in enumerate(stems):
        if stem in stems[:index]:
            file.error(("levels", index), f"two levels are called {quoted(stem)}, so they would have one id")
        elif not keys.levels[index].casefold().endswith(".toml") or stem == Path(MANIFEST).stem:
            file.error(("levels", index), f"a level's file must end in .toml, and cannot be {MANIFEST}")
    file.raise_errors()
    return Pack(name, text, keys, folder)


def pack_of_level(level: Path) -> tuple[Pack, ListedLevel] | None:
    """The pack that lists a level, and its entry there. Raises BadFile if that pack is damaged."""
    if not (manifest := manifest_listing(level)):
        return None
    pack = load_pack(manifest.parent)
    return pack, next(one for one in pack.levels if _is_same(one.path, level))


def manifest_listing(level: Path) -> Path | None:
    """The `pack.toml` that lists a level, in the level's folder or above it."""
    folders = Path(os.path.abspath(level)).parents[: limits.PACK_DEPTH + 1]  # noqa: PTH100
    found = (folder for folder in folders if os.path.isfile(folder / MANIFEST) and _lists(folder, level))  # noqa: PTH113
    return folder / MANIFEST if (folder := next(found, None)) else None


def _lists(folder: Path, level: Path) -> bool:
    with suppress(BadFile):
        names = TomlFile(folder / MANIFEST, recover=True).data.get("levels")
        if isinstance(names, list):
            return any(_is_same(folder / str(name).replace("\\", "/"), level) for name in names)
    return False


def _is_same(one: Path, other: Path) -> bool:
    return os.path.normcase(os.path.abspath(one)) == os.path.normcase(os.path.abspath(other))  # noqa: PTH100
