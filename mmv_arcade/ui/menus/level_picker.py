"""The level picker: previews of the landscapes, and of the player's own levels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from mmv_arcade.content.any_level import load_any
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.formats.diagnostics import BadFile, printable
from mmv_arcade.i18n import N_, _, ngettext
from mmv_arcade.profile.own_levels import levels_folder, own_levels
from mmv_arcade.sim.board.rules import Board
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.board import district
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.game import scenes
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import LEADING, Action, UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, card, heading, pager
from mmv_arcade.ui.toolkit.layout import Box, Column

LANDSCAPES, GRID, OWN = "landscapes", "grid", "own"
TAB_LABELS = {LANDSCAPES: N_("Landscapes"), GRID: N_("Live grid"), OWN: N_("Your levels")}
COLUMNS, ROWS = 2, 2
WIDE_CARD = 540  # points wide; a narrower card shrinks its preview to make room for the text

Found = Level | Board | BadFile


class LevelPicker:
    """A paged grid of levels. A file is read only when its page shows, and a broken one still gets a card."""

    def __init__(
        self,
        screen: Screen[Any],
        title: str,
        choose: Callable[[Path, Found], object],
        new_level: Action | None = None,
    ) -> None:
        self._screen, self._title, self._choose, self._new_level = screen, title, choose, new_level
        self._tabs = {
            LANDSCAPES: [level.path for level in shipped_levels("landscape")],
            GRID: [level.path for level in shipped_levels("grid")],
            OWN: own_levels(),
        }
        self._tab = OWN if new_level and self._tabs[OWN] else LANDSCAPES
        self._page = 0
        self._found: dict[Path, Found] = {}

    def cancel(self) -> None:
        self._screen.show(None)

    def draw(self, ui: UiContext) -> None:
        frame = Box.around(*ui.screen.centre, min(ui.screen.w - 48, 1180), min(ui.screen.h - 48, 660))
        paths, per_page = self._tabs[self._tab], COLUMNS * ROWS
        with ui.panel(*frame, pad=20) as column:
            self._top_row(ui, column.row(40, 10), pages=-(-len(paths) // per_page))
            room = column.row(frame.bottom - 20 - column.y)
            for cell, path in zip(room.grid(COLUMNS, ROWS, 14), paths[self._page * per_page :], strict=False):
                self._card(ui, cell, path)
            if not paths:
                _empty_tab(ui, room)

    def _top_row(self, ui: UiContext, row: Box, pages: int) -> None:
        heading(ui, row, self._title, self.cancel)
        tabs = Box(row.right - 372, row.y, 372, row.h)
        for cell, tab in zip(tabs.columns(3, 8), self._tabs, strict=True):
            tint = theme.BLUE if tab == self._tab else theme.TRACK
            button(ui, cell, f"tab.{tab}", TAB_LABELS[tab], partial(self._go_to, tab, 0), tint)
        pager(ui, row._replace(w=row.w - 388), self._page, pages, partial(self._go_to, self._tab))
        if self._new_level:
            place = Box(row.x + 62 + ui.measure(self._title, theme.TITLE), row.y, 150, row.h)
            button(ui, place, "new_level", _("New level"), self._new_level, theme.GREEN, icon="plus")

    def _go_to(self, tab: str, page: int) -> None:
        self._tab, self._page = tab, page

    def _read(self, path: Path) -> Found:
        if path not in self._found:
            try:
                self._found[path] = load_any(path)
            except BadFile as bad:
                self._found[path] = bad
        return self._found[path]

    def _card(self, ui: UiContext, cell: Box, path: Path) -> None:
        found, gpu = self._read(path), self._screen.window.gpu
        name = printable(path.name) if isinstance(found, BadFile) else _(found.name)
        card(ui, cell, f"level.{path.stem}", name, partial(self._choose, path, found))
        share, size = (0.6, theme.BODY) if cell.w >= WIDE_CARD else (0.48, 12)
        picture = Box(cell.x + 8, cell.y + 8, cell.w * share, cell.h - 16)
        if isinstance(found, BadFile):
            ui.box(picture, theme.TRACK, 9)
            badge(ui, picture.centre, "warning", theme.RED, radius=30)
            first = found.diagnostics[0]
            about = printable(
                _("Line {line}: {cause}", line=str(first.line), cause=first.cause)
                if first.line
                else first.cause
            )
            foot, tint = ngettext("{n} mistake", "{n} mistakes", len(found.diagnostics)), theme.BAD
        elif isinstance(found, Board):
            ui.cached_image(found.text, partial(district.render_preview, gpu, found), picture, 9)
            about, foot, tint = _(found.description), _("A board"), theme.BLUE
        else:
            ui.cached_image(found.text, partial(scenes.render_preview, gpu, found), picture, 9)
            about, foot, tint = (
                wording.description(found),
                _("Start with {amount}", amount=wording.dollars(found.money)),
                theme.GOOD,
            )
        column = Column(picture.right + 14, cell.y + 16, cell.right - picture.right - 26)
        ui.paragraph(column, name, 20, max_lines=2)
        column.y += 6
        lines = int((cell.bottom - column.y - 40) // round(size * LEADING))
        ui.paragraph(column, about, size, theme.FAINT, max_lines=lines)
        ui.text(foot, column.x, cell.bottom - 22, 15, tint, max_width=column.w)


def _empty_tab(ui: UiContext, room: Box) -> None:
    column = Column(room.x + 60, room.centre[1] - 100, room.w - 120)
    badge(ui, column.row(70, 8).centre, "pencil", theme.TEAL, radius=30)
    ui.paragraph(column, _("No levels of your own yet"), 20, centred=True)
    column.y += 6
    for line in (
        _("Make one in the editor, or put a level's file in this folder:"),
        printable(str(levels_folder())),
    ):
        ui.paragraph(column, line, 15, theme.FAINT, centred=True)
