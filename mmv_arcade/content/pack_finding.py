"""Opening the packs that a command names."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from mmv_arcade.content.packs.files import read_files, unpacked
from mmv_arcade.content.packs.installed import installed_packs
from mmv_arcade.content.packs.manifest import MANIFEST, Pack, load_pack
from mmv_arcade.content.shipped import shipped_packs
from mmv_arcade.formats.diagnostics import BadFile, Diagnostic, unknown
from mmv_arcade.formats.schema import fold


@contextmanager
def opened_packs(names: Sequence[str]) -> Iterator[list[Pack]]:
    """Each name is a folder, a ZIP or a pack's id. A ZIP's files last for the block. Raises BadFile."""
    with ExitStack() as stack:
        packs = []
        for name in names:
            source = find_pack(name)
            is_folder = os.path.isdir(source)  # noqa: PTH112
            packs.append(
                load_pack(source if is_folder else stack.enter_context(unpacked(read_files(source), source)))
            )
        yield packs


def find_pack(name: str) -> Path:
    """A pack's folder or ZIP. One of that name comes before an installed pack's id. Raises BadFile."""
    path = Path(name)
    if os.path.isfile(path):  # noqa: PTH113
        return path.parent if path.name == MANIFEST else path
    if name and os.path.lexists(path / MANIFEST):
        return path
    folders = installed_packs().folders | {pack.id: pack.folder for pack in shipped_packs() if pack.folder}
    if fold(name) in folders:
        return folders[fold(name)]
    if os.path.isdir(name):  # noqa: PTH112
        return path
    raise BadFile(Diagnostic(name, f"no such folder or file, and {unknown('pack', name, folders)}"))
