"""The picker for the Living Valley's levels, and for the towns that ship already grown."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from mmv_arcade.content.shipped import shipped_levels, shipped_saves
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_save
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.menus.level_picker import Found, LevelPicker
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button, heading
from mmv_arcade.ui.toolkit.layout import Box


class TownPicker(LevelPicker):
    def __init__(self, screen: Screen[Any], choose: Callable[[Path, Found], object]) -> None:
        super().__init__(screen, "Town: the Living Valley", choose)
        self._tabs[self._tab] = [level.path for level in shipped_levels("valley")]

    def _top_row(self, ui: UiContext, row: Box, pages: int) -> None:
        heading(ui, row, self._title, self.cancel)
        for place, (name, path) in enumerate(shipped_saves().items(), 1):
            label = f"Visit the {wording.humanize(name.replace('-', ' ')).lower()}"
            button(
                ui,
                Box(row.right - 210 * place, row.y, 210, row.h),
                f"visit.{name}",
                label,
                partial(self._visit, path),
                theme.TEAL,
                icon="city",
            )

    def _visit(self, path: Path) -> None:
        self._screen.window.resume(read_save(Archive(path)))
