"""The editor's side panel: its tabs, and each tab's rows, paged if they do not fit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from mmv_arcade.i18n import _
from mmv_arcade.ui.editor import properties
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.editor.form import Form
from mmv_arcade.ui.editor.key_browser import KeyBrowser
from mmv_arcade.ui.editor.layout import side_panel_room
from mmv_arcade.ui.editor.properties import TabContent
from mmv_arcade.ui.editor.rows import PanelRow
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import button, pager

CHECK = "check"
TAB, PAGER = 30, 26  # heights
TABS_ACROSS = 4


class Tab(NamedTuple):
    id: str
    label: str
    rows: TabContent
    grid_only: bool = False


class SidePanel:
    def __init__(
        self,
        document: EditorDocument,
        form: Form,
        tabs: Sequence[Tab],
        diagnostic_rows: Callable[[UiContext], Iterable[PanelRow]],
    ) -> None:
        self._document, self._form, self._diagnostic_rows = document, form, diagnostic_rows
        self._tabs = tabs
        self.open: str | None = CHECK if document.mistakes else tabs[0].id
        self._page = 0
        self._place: object = None  # what the panel last showed
        self._pages: dict[object, int] = {}  # the page at which each of a browser's tables was left

    def open_tab(self, tab: str | None, page: int = 0) -> None:
        self.open, self._page, self._document.selected = tab, page, None
        self._document.tile_request = None

    def draw(self, ui: UiContext) -> None:
        room, selected = side_panel_room(ui.screen), self._document.selected
        shown = {
            tab.id: tab for tab in self._tabs if self._document.level.rules.live_grid or not tab.grid_only
        }
        if self.open not in (*shown, CHECK, None):  # the ruleset has changed
            self.open = self._tabs[0].id
        labels = {**{tab.id: tab.label for tab in shown.values()}, CHECK: _("Check")}
        showing = None if selected else self.open
        if selected:
            rows = list(properties.building(self._document, self._form, selected))
        elif showing == CHECK:
            rows = list(self._diagnostic_rows(ui))
        else:
            rows = list(shown[showing].rows(self._document, self._form)) if showing else []
        # A browser's heading stays on every page, and another table begins at its first page.
        browser = shown[showing].rows if showing in shown else None
        heading = [rows.pop(0)] if isinstance(browser, KeyBrowser) else []
        place = browser.path if isinstance(browser, KeyBrowser) else (selected, showing)
        self._place, self._page = place, self._page if place == self._place else self._pages.get(place, 0)
        self._pages[place] = self._page if heading else 0
        tab_rows = -(-len(labels) // TABS_ACROSS)
        height = room.h - 24 - tab_rows * (TAB + 2) - 6 - sum(row.height for row in heading)
        pages = list(_pages(rows, height))
        page = min(self._page, len(pages) - 1)
        with ui.panel(room.x, room.y, room.w, pad=12) as column:
            area = column.row(tab_rows * (TAB + 2), 6 if rows or heading else 0)
            tabs = area.grid(-(-len(labels) // tab_rows), tab_rows, 3)[: len(labels)]
            for cell, tab in zip(tabs, labels, strict=True):
                fold, tint = (None, theme.BLUE) if tab == showing else (tab, theme.TRACK)
                button(
                    ui,
                    cell,
                    f"tab.{tab}",
                    labels[tab],
                    partial(self.open_tab, fold),
                    tint,
                    size=theme.BODY,
                )
            self._count_badge(ui, tabs[-1].right - 4, tabs[-1].y)
            for row in (*heading, *pages[page]):
                row.draw(ui, column.row(row.height))
            if len(pages) > 1:
                pager(ui, column.row(PAGER), page, len(pages), partial(setattr, self, "_page"))

    def _count_badge(self, ui: UiContext, x: float, y: float) -> None:
        if count := len(self._document.diagnostics):
            ui.disc(x, y, 10, theme.RED if self._document.mistakes else theme.AMBER)
            ui.text(str(count) if count < 10 else "9+", x, y, 11, WHITE, "centre")


def _pages(rows: list[PanelRow], room: float) -> Iterator[list[PanelRow]]:
    room -= PAGER if sum(row.height for row in rows) > room else 0
    page: list[PanelRow] = []
    for row in rows:
        if page and sum(one.height for one in (*page, row)) > room:
            yield page
            page = []
        page.append(row)
    yield page
