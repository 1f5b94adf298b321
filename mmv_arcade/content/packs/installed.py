"""The packs in the player's folder. The title screen reads none of them."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.content.packs.manifest import ListedLevel, Pack, load_pack, packs_folder
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, quoted
from mmv_arcade.formats.schema import fold


class Installed(NamedTuple):
    packs: list[Pack]  # by name
    damaged: dict[Path, BadFile]  # by folder

    @property
    def folders(self) -> dict[str, Path]:
        """By id. A damaged pack goes by its folder's name."""
        damaged = {fold(folder.name): folder for folder in self.damaged}
        return damaged | {pack.id: pack.folder for pack in self.packs if pack.folder}

    def get(self, pack_id: str) -> Pack | None:
        return next((pack for pack in self.packs if pack.id == fold(pack_id)), None)


def installed_packs() -> Installed:
    """One that cannot be read hides no other."""
    packs, damaged, folders = dict[str, Pack](), dict[Path, BadFile](), list[Path]()
    with suppress(OSError):
        folders = sorted(path for path in packs_folder().iterdir() if not path.name.startswith("."))
    for folder in filter(os.path.isdir, folders):
        try:
            pack = load_pack(folder)
            if (first := packs.setdefault(pack.id, pack)) is not pack:
                cause = f"the packs {quoted(first.name)} and {quoted(pack.name)} clash: they have one id"
                raise BadFile(Diagnostic(pack.name_of_file, cause))
        except BadFile as bad:
            damaged[folder] = bad
    return Installed(sorted(packs.values(), key=lambda pack: (pack.name.casefold(), pack.id)), damaged)


def installed_levels() -> list[ListedLevel]:
    return [level for pack in installed_packs().packs for level in pack.levels]
