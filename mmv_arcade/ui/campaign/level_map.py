"""The campaign map: each chapter's levels along a winding road, with their previews and the medals won."""

from functools import partial
from itertools import islice, pairwise
from typing import Any, NamedTuple

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.packs.manifest import ListedLevel
from mmv_arcade.content.shipped import levels_of, shipped_packs
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.i18n import _
from mmv_arcade.profile.progress import CLASSIC, best_replay, best_win, has_won, recommended_level
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.medals import Medal
from mmv_arcade.ui.campaign import wording as campaign_wording
from mmv_arcade.ui.campaign.pack_list import PackList
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.loading import watch_replay
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.common.stats import MEDAL_TINTS
from mmv_arcade.ui.game.scenes import render_preview
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, heading, pager
from mmv_arcade.ui.toolkit.layout import Box, Column

ACROSS, SIDE = 4, 280
ROAD = colour("#F0DFA8")
PER_PAGE = 12
PACKS = "(packs)"  # the tab that lists them; no pack can have this id


class CampaignEntry(NamedTuple):
    listed: ListedLevel
    level: Level
    best: int | None = None
    medal: Medal | None = None


class LevelMap:
    def __init__(self, screen: Screen[Any], chapter: str | None = None) -> None:
        """`chapter` is a pack's id, or PACKS. By default it is that of the recommended level."""
        self._screen, recommended = screen, recommended_level()
        self._shipped, self._list = shipped_packs(), PackList(screen, self._open_chapter)
        self._open_chapter(chapter or (recommended.group if recommended else CLASSIC))

    def refresh(self) -> None:
        """Call it when a pack has been installed."""
        self._list.refresh()
        self._open_chapter(self._pack.id if self._pack else PACKS)

    def _open_chapter(self, chapter: str) -> None:
        packs = (*self._shipped, *self._list.installed.packs)
        self._pack = next((pack for pack in packs if pack.id == chapter), None)
        self._levels = levels_of(self._pack) if self._pack else []
        self._won = [has_won(listed) for listed in self._levels]
        self._open_page(self._won.index(False) // PER_PAGE if False in self._won else 0)

    def _open_page(self, page: int) -> None:
        self._page, self._entries = page, list[CampaignEntry]()
        for index, listed in islice(enumerate(self._levels), page * PER_PAGE, (page + 1) * PER_PAGE):
            win = best_win(listed)
            self._won[index] = win is not None
            try:
                self._entries.append(CampaignEntry(listed, load_level(listed.path), *(win or ())))
            except BadFile as bad:  # it must not hide the rest
                self._screen.notify(str(bad.diagnostics[0]._replace(file=listed.path.name)), True)
        self._chosen = next((index for index, entry in enumerate(self._entries) if entry.best is None), 0)
        self._previews = 0  # previews rendered so far: one more each frame, so that the map opens at once

    def cancel(self) -> None:
        self._screen.show(None)

    def draw(self, ui: UiContext) -> None:
        frame = Box.around(*ui.screen.centre, min(ui.screen.w - 48, 1180), min(ui.screen.h - 48, 660))
        self._previews += 1
        with ui.panel(*frame, pad=20) as column:
            row = column.row(36, 10)
            heading(ui, row, _("Campaign"), self.cancel)
            self._tabs(ui, row)
            room = Box(column.x, column.y, column.w, frame.bottom - 20 - column.y)
            if not self._pack:
                self._page = max(min(self._page, self._list.pages - 1), 0)
                pager(ui, row, self._page, self._list.pages, partial(setattr, self, "_page"))
                self._list.draw(ui, room, self._page)
                return
            won = _("{won} of {levels} won", won=sum(self._won), levels=len(self._won))
            ui.text(won, row.right, row.centre[1], 16, theme.FAINT, "right", 108)
            pager(
                ui,
                row._replace(w=row.w - 112),
                self._page,
                -(-len(self._levels) // PER_PAGE),
                self._open_page,
            )
            land = room._replace(w=room.w - SIDE - 20)
            ui.box(land, theme.MEADOW, 14)
            if self._entries:
                self._road(ui, land.inset(12))
                self._details(
                    ui, Column(land.right + 20, land.y, SIDE), land.bottom, self._entries[self._chosen]
                )

    def _tabs(self, ui: UiContext, row: Box) -> None:
        """The shipped chapters, the list of packs, and the open pack or else the first with levels."""
        shown, x = self._pack.id if self._pack else PACKS, row.x + 62 + ui.measure(_("Campaign"), theme.TITLE)
        campaigns = [pack for pack in self._list.installed.packs if pack.keys.levels]
        own = [pack for pack in campaigns if pack.id == shown] or campaigns[:1]
        names = {pack.id: _(pack.name) for pack in (*self._shipped, *own)} | {PACKS: _("Packs")}
        for chapter, name in names.items():
            cell = Box(x, row.y, min(max(ui.measure(name, 15) + 28, 100), 176), row.h)
            tint, x = theme.BLUE if chapter == shown else theme.TRACK, cell.right + 8
            button(ui, cell, f"tab.{chapter}", name, partial(self._open_chapter, chapter), tint)

    def _road(self, ui: UiContext, land: Box) -> None:
        grid = land.grid(ACROSS, max(3, -(-len(self._entries) // ACROSS)), 26)
        rows = [grid[first : first + ACROSS] for first in range(0, len(grid), ACROSS)]
        cells = [cell for number, row in enumerate(rows) for cell in (row[::-1] if number % 2 else row)]
        for (one, other), entry in zip(pairwise(cells[: len(self._entries)]), self._entries, strict=False):
            ui.line(one.centre, other.centre, 22, WHITE)
            ui.line(one.centre, other.centre, 15, ROAD if entry.best is None else theme.ORANGE)
        for index, (cell, entry) in enumerate(zip(cells, self._entries, strict=False)):
            hovered = ui.hit_region(
                cell, f"level.{entry.listed.id}", _(entry.level.name), partial(self._choose, index)
            )
            if hovered or index == self._chosen:
                ui.box(cell.inset(-4), theme.BLUE if index == self._chosen else WHITE, 16)
            ui.box(cell, theme.PANEL, 12)
            picture = Box(cell.x + 5, cell.y + 5, cell.w - 10, cell.h - 34)
            if index < self._previews:
                ui.cached_image(
                    (entry.level.text, entry.level.packs),
                    partial(render_preview, self._screen.window.gpu, entry.level),
                    picture,
                    8,
                )
            ui.label(_(entry.level.name), Box(cell.x + 5, cell.bottom - 28, cell.w - 10, 26), align="centre")
            ui.disc(cell.x + 19, cell.y + 19, 13, theme.INK)
            ui.text(
                str(self._page * PER_PAGE + index + 1), cell.x + 19, cell.y + 19, theme.SMALL, WHITE, "centre"
            )
            if entry.best is not None:
                symbol = ("medal", MEDAL_TINTS[entry.medal]) if entry.medal else ("check", theme.GREEN)
                badge(ui, (cell.right - 22, cell.y + 22), *symbol, radius=16)

    def _details(self, ui: UiContext, column: Column, bottom: float, entry: CampaignEntry) -> None:
        level = entry.level
        ui.paragraph(column, _(level.name), theme.LARGE, max_lines=2)
        if credit := campaign_wording.credit(level.author, level.version):
            ui.paragraph(column, credit, theme.SMALL, theme.FAINT, max_lines=1)
        column.y += 4
        ui.paragraph(column, wording.description(level), tint=theme.FAINT, max_lines=9)
        column.y += 8
        ui.paragraph(column, wording.goal(level), max_lines=4)
        column.y += 8
        for medal, ticks in level.medals.items():
            row, name = column.row(25), wording.MEDALS[medal]
            ui.icon("medal", row.x + 10, row.centre[1], 21, MEDAL_TINTS[medal])
            ui.text(
                _("{medal}, won", medal=name) if medal is entry.medal else name,
                row.x + 28,
                row.centre[1],
                tint=theme.FAINT,
            )
            ui.text(wording.days(ticks), row.right, row.centre[1], align="right")
        if entry.best is not None:
            watch = partial(watch_replay, self._screen, best_replay(entry.listed))
            label, box = (
                _("Your best: {days}", days=wording.days(entry.best)),
                Box(column.x, bottom - 100, column.w, 40),
            )
            button(ui, box, "watch_your_best", _("Watch your best"), watch, icon="film", label=label)
        play = partial(self._screen.window.play, level)
        button(
            ui,
            Box(column.x, bottom - 52, column.w, 52),
            "play",
            _("Play"),
            play,
            theme.GREEN,
            icon="play",
            size=20,
        )

    def _choose(self, index: int) -> None:
        if index == self._chosen:
            self._screen.window.play(self._entries[index].level)
        self._chosen = index
