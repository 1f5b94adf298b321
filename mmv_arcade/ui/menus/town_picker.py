"""The town's picker: its levels with their medals, the sandbox, and the Living Valley's levels."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from mmv_arcade.content.packs.manifest import ListedLevel
from mmv_arcade.content.shipped import FOLDERS, shipped_levels, shipped_saves
from mmv_arcade.i18n import N_, _
from mmv_arcade.profile.progress import TOWN, best_win
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_save
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.common.stats import MEDAL_TINTS
from mmv_arcade.ui.game.scenes import render_preview
from mmv_arcade.ui.menus.level_picker import COLUMNS, ROWS, Found, LevelPicker
from mmv_arcade.ui.menus.sandbox_form import SandboxForm
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, card, heading
from mmv_arcade.ui.toolkit.layout import Box, Column

SANDBOX, VALLEY = "sandbox", "valley"
TABS = {TOWN: N_("Levels"), SANDBOX: N_("Sandbox"), VALLEY: N_("Living Valley")}
VISITS = {"metropolis": N_("Visit the metropolis"), "big-town": N_("Visit the big town")}  # by shipped save
ACROSS = 3


class TownPicker(LevelPicker):
    def __init__(self, screen: Screen[Any], choose: Callable[[Path, Found], object]) -> None:
        super().__init__(screen, _("Town"), choose)
        self._tab, self._sandbox = TOWN, SandboxForm(screen)
        self._levels = {group: shipped_levels(group) for group in (TOWN, VALLEY)}
        self._saves, self._best_win = shipped_saves(), cache(best_win)  # each win is read from a replay
        self._pictures = 0  # one more is made in each frame, so that the picker opens at once

    def draw(self, ui: UiContext) -> None:
        frame = Box.around(*ui.screen.centre, min(ui.screen.w - 48, 1180), min(ui.screen.h - 48, 660))
        with ui.panel(*frame, pad=20) as column:
            self._top_row(ui, column.row(40, 10), 1)
            room = column.row(frame.bottom - 20 - column.y)
            if self._tab == SANDBOX:
                self._sandbox.draw(ui, room)
            elif self._tab == VALLEY:
                for cell, listed in zip(room.grid(COLUMNS, ROWS, 14), self._levels[VALLEY], strict=False):
                    self._card(ui, cell, listed.path)
            else:
                cells = room.grid(ACROSS, max(-(-len(self._levels[TOWN]) // ACROSS), 2), 14)
                for number, (cell, listed) in enumerate(zip(cells, self._levels[TOWN], strict=False), 1):
                    self._level_card(ui, cell, number, listed)
                self._pictures += 1

    def _top_row(self, ui: UiContext, row: Box, pages: int) -> None:
        heading(ui, row, self._title, self.cancel)
        for cell, (tab, name) in zip(
            Box(row.x + 62 + ui.measure(self._title, theme.TITLE), row.y, 400, row.h).columns(3, 8),
            TABS.items(),
            strict=True,
        ):
            tint = theme.BLUE if tab == self._tab else theme.TRACK
            button(ui, cell, f"tab.{tab}", name, partial(self._go_to, tab, 0), tint)
        folder = FOLDERS[VALLEY if self._tab == VALLEY else TOWN]
        for place, path in enumerate(
            (path for path in self._saves.values() if path.parent.name == folder), 1
        ):
            box = Box(row.right - 230 * place, row.y, 230, row.h)
            button(
                ui,
                box,
                f"visit.{path.stem}",
                VISITS[path.stem],
                partial(self._visit, path),
                theme.TEAL,
                icon="city",
            )

    def _level_card(self, ui: UiContext, cell: Box, number: int, listed: ListedLevel) -> None:
        if not isinstance(level := self._read(listed.path), Level):
            self._card(ui, cell, listed.path)
            return
        card(ui, cell, f"level.{listed.id}", _(level.name), partial(self._choose, listed.path, level))
        picture = Box(cell.x + 7, cell.y + 7, cell.w - 14, cell.h - 96)
        if number <= self._pictures:
            ui.cached_image(level.text, partial(render_preview, self._screen.window.gpu, level), picture, 9)
        ui.disc(picture.x + 19, picture.y + 19, 13, theme.INK)
        ui.text(str(number), picture.x + 19, picture.y + 19, theme.SMALL, WHITE, "centre")
        column, room = Column(cell.x + 12, picture.bottom + 32, cell.w - 24), cell.w - 24
        if win := self._best_win(listed):
            tint = MEDAL_TINTS[win.medal] if win.medal else theme.GREEN
            badge(
                ui, (picture.right - 24, picture.y + 24), "medal" if win.medal else "check", tint, radius=18
            )
            note = (
                _("{medal}, in {days}", medal=wording.MEDALS[win.medal], days=wording.days(win.ticks))
                if win.medal
                else _("Won in {days}", days=wording.days(win.ticks))
            )
            room -= ui.text(note, cell.right - 12, picture.bottom + 18, 12, theme.GOOD, "right") + 8
        ui.text(_(level.name), column.x, picture.bottom + 17, theme.HEADING, max_width=room)
        opening = wording.first_sentence(" ".join(wording.description(level).split()))[0]
        ui.paragraph(column, opening, theme.SMALL, theme.FAINT, max_lines=3)

    def _visit(self, path: Path) -> None:
        self._screen.window.resume(read_save(Archive(path)))
