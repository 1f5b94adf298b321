"""Packs that are dropped on the window: each is checked and installed."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from mmv_arcade.content.packs.files import is_zipped_pack
from mmv_arcade.content.packs.manifest import MANIFEST, Pack
from mmv_arcade.formats.diagnostics import BadFile, printable
from mmv_arcade.i18n import _, ngettext
from mmv_arcade.profile.packs import install
from mmv_arcade.saves import header
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.embedded import PACKS
from mmv_arcade.ui.campaign.level_map import LevelMap
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.notices import Choice, Dialog

MAX_LISTED = 3  # mistakes of one pack


def is_pack(path: Path) -> bool:
    """Whether this was meant as a pack, however damaged. A replay is known by its content."""
    if os.path.isdir(path) or path.name == MANIFEST or is_zipped_pack(path):  # noqa: PTH112
        return True
    with suppress(BadFile):
        if header.MEMBER in Archive(path):
            return False
    return path.suffix.casefold() == ".zip"


def install_dropped(screen: Screen[Any], paths: Sequence[Path]) -> None:
    window, installed, lines = screen.window, list[Pack](), list[str]()
    for path in paths:
        source = path.parent if path.name == MANIFEST else path
        try:
            installation = install(source)
        except BadFile as bad:
            for one in bad.diagnostics[:MAX_LISTED]:
                lines.append(str(one._replace(file=one.file.removeprefix(f"{source.parent}{os.sep}"))))
            if (more := len(bad.diagnostics) - MAX_LISTED) > 0:
                lines.append(
                    ngettext(
                        "And {n} more, which pack check lists.", "And {n} more, which pack check lists.", more
                    )
                )
        else:
            installed.append(new := installation.pack)
            lines.append(printable(_(installation.message)))
            window.packs_on[:] = [new if old.id == new.id else old for old in window.packs_on]
    window.apply_language()  # for their catalogues
    behind = screen.modal
    if isinstance(behind, LevelMap):
        behind.refresh()
    choices = [Choice("close", _("Close"), partial(screen.show, behind))]
    if installed:
        chapter = installed[0].id if len(installed) == 1 and installed[0].keys.levels else PACKS
        show = partial(screen.request_leave, partial(window.show_campaign, chapter))
        choices.insert(0, Choice("open_pack", _("Open it"), show, theme.GREEN))
    if len(installed) == len(paths):
        screen.show(Dialog("check", theme.GREEN, _("Pack installed"), "\n".join(lines), choices))
    else:
        screen.show(Dialog("warning", theme.RED, _("Pack not installed"), "\n".join(lines), choices))
