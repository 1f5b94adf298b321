"""Installing and removing packs in the player's folder."""

import os
import secrets
import shutil
from pathlib import Path
from typing import NamedTuple

from mmv_arcade.content.pack_checking import check_pack
from mmv_arcade.content.packs.files import Files, read_files, write_files
from mmv_arcade.content.packs.installed import installed_packs
from mmv_arcade.content.packs.manifest import MANIFEST, Pack, load_pack, packs_folder
from mmv_arcade.content.shipped import FOLDERS
from mmv_arcade.formats.atomic import TEMPORARY, home_lock
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, printable, quoted, unknown
from mmv_arcade.formats.schema import fold
from mmv_arcade.i18n import N_


class Installation(NamedTuple):
    pack: Pack
    replaced: Pack | None

    @property
    def message(self) -> str:
        new = {"pack": N_(self.pack.name), "version": self.pack.keys.version}
        if self.replaced:
            old = self.replaced.keys.version
            return N_("Installed {pack}, version {version}, in place of version {old}.", old=old, **new)
        return N_("Installed {pack}, version {version}.", **new)

    def __str__(self) -> str:
        return printable(self.message)


def install(source: Path) -> Installation:
    """Install a folder or a ZIP, in place of any pack with its id. Raises BadFile, with nothing changed."""
    files = read_files(source)
    pack, mistakes, _ = check_pack(files, source, lint=False)
    if mistakes or not pack:
        raise BadFile(*mistakes)
    if pack.id in FOLDERS:
        cause = f"the id {quoted(pack.id)} belongs to levels that come with the game; choose another"
        raise BadFile(Diagnostic(str(source / MANIFEST), cause, *pack.file().place(("id",))))
    try:
        with home_lock():
            installed = installed_packs()
            replaced, folder = installed.get(pack.id), packs_folder() / pack.id
            if replaced and replaced.folder:
                folder = replaced.folder
            elif other := next((one for one in installed.packs if one.folder == folder), None):
                cause = f"the packs {quoted(pack.name)} and {quoted(other.name)} clash: both need {folder}"
                raise BadFile(Diagnostic(str(source), cause))
            _replace(folder, files)
            return Installation(load_pack(folder), replaced)
    except OSError as error:
        raise BadFile(Diagnostic(str(source), f"cannot be installed: {error.strerror}")) from None


def remove(pack_id: str) -> None:
    """Remove a pack, even a damaged one. Its progress stays, for a later version. Raises BadFile."""
    folders = installed_packs().folders
    if fold(pack_id) not in folders:
        raise BadFile(Diagnostic(pack_id, f"it is not installed: {unknown('pack', pack_id, folders)}"))
    try:
        with home_lock():
            folders[fold(pack_id)].rename(_temporary())
            _remove_temporaries()
    except OSError as error:
        raise BadFile(Diagnostic(pack_id, f"cannot be removed: {error.strerror}")) from None


def _replace(folder: Path, files: Files) -> None:
    """Only renames touch the folder, so it never holds half of a pack."""
    new, old = _temporary(), _temporary()
    try:
        write_files(files, new)
        if os.path.lexists(folder):
            folder.rename(old)
        new.rename(folder)
    finally:
        if os.path.lexists(old) and not os.path.lexists(folder):
            old.rename(folder)
        _remove_temporaries()


def _temporary() -> Path:
    return packs_folder() / f"{TEMPORARY}{secrets.token_hex(4)}"


def _remove_temporaries() -> None:
    for path in list(packs_folder().glob(f"{TEMPORARY}*")):
        if path.is_symlink():  # a designer's link to their own folder
            path.unlink()
        else:
            shutil.rmtree(path, ignore_errors=True)
