"""The campaign map: each chapter's levels along a winding road, with their previews and the medals won."""

from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import ShippedLevel, shipped_levels
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.profile.progress import CLASSIC, GRID, best_replay, best_win, recommended_level
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.medals import Medal
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.common.loading import watch_replay
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.common.stats import MEDAL_TINTS
from mmv_arcade.ui.game.scenes import render_preview
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, heading
from mmv_arcade.ui.toolkit.layout import Box, Column

ACROSS, SIDE = 4, 280
ROAD = colour("#F0DFA8")
CHAPTER_NAMES = {CLASSIC: "Classic", GRID: "The grid"}


class CampaignEntry(NamedTuple):
    shipped: ShippedLevel
    level: Level
    best: int | None = None
    medal: Medal | None = None


class LevelMap:
    def __init__(self, screen: Screen[Any]) -> None:
        self._screen, recommended = screen, recommended_level()
        self._open_chapter(recommended.group if recommended else CLASSIC)

    def _open_chapter(self, chapter: str) -> None:
        self._chapter, self._entries = chapter, list[CampaignEntry]()
        for shipped in shipped_levels(chapter):
            with suppress(BadFile):  # one that a designer is working on must not hide the rest
                self._entries.append(
                    CampaignEntry(shipped, load_level(shipped.path), *(best_win(shipped) or ()))
                )
        self._chosen = next((index for index, entry in enumerate(self._entries) if entry.best is None), 0)
        self._previews = 0  # previews rendered so far: one more each frame, so that the map opens at once

    def cancel(self) -> None:
        self._screen.show(None)

    def draw(self, ui: UiContext) -> None:
        frame = Box.around(*ui.screen.centre, min(ui.screen.w - 48, 1180), min(ui.screen.h - 48, 660))
        self._previews += 1
        with ui.panel(*frame, pad=20) as column:
            row, won = column.row(36, 10), sum(entry.best is not None for entry in self._entries)
            heading(ui, row, "Campaign", self.cancel)
            tabs = Box(row.x + 62 + ui.measure("Campaign", theme.TITLE), row.y, 268, row.h)
            for cell, (chapter, name) in zip(tabs.columns(2, 8), CHAPTER_NAMES.items(), strict=True):
                tint = theme.BLUE if chapter == self._chapter else theme.TRACK
                button(ui, cell, f"tab.{chapter}", name, partial(self._open_chapter, chapter), tint)
            ui.text(f"{won} of {len(self._entries)} won", row.right, row.centre[1], 16, theme.FAINT, "right")
            land = Box(column.x, column.y, column.w - SIDE - 20, frame.bottom - 20 - column.y)
            ui.box(land, theme.MEADOW, 14)
            if self._entries:
                self._road(ui, land.inset(12))
                self._details(
                    ui, Column(land.right + 20, land.y, SIDE), land.bottom, self._entries[self._chosen]
                )

    def _road(self, ui: UiContext, land: Box) -> None:
        grid = land.grid(ACROSS, max(3, -(-len(self._entries) // ACROSS)), 26)
        rows = [grid[first : first + ACROSS] for first in range(0, len(grid), ACROSS)]
        cells = [cell for number, row in enumerate(rows) for cell in (row[::-1] if number % 2 else row)]
        for (one, other), entry in zip(pairwise(cells[: len(self._entries)]), self._entries, strict=False):
            ui.line(one.centre, other.centre, 22, WHITE)
            ui.line(one.centre, other.centre, 15, ROAD if entry.best is None else theme.ORANGE)
        for index, (cell, entry) in enumerate(zip(cells, self._entries, strict=False)):
            hovered = ui.hit_region(
                cell, f"level.{entry.shipped.id}", entry.level.name, partial(self._choose, index)
            )
            if hovered or index == self._chosen:
                ui.box(cell.inset(-4), theme.BLUE if index == self._chosen else WHITE, 16)
            ui.box(cell, theme.PANEL, 12)
            picture = Box(cell.x + 5, cell.y + 5, cell.w - 10, cell.h - 34)
            if index < self._previews:
                ui.cached_image(
                    entry.level.text,
                    partial(render_preview, self._screen.window.gpu, entry.level),
                    picture,
                    8,
                )
            ui.text(entry.level.name, cell.centre[0], cell.bottom - 15, align="centre", max_width=cell.w - 10)
            ui.disc(cell.x + 19, cell.y + 19, 13, theme.INK)
            ui.text(str(index + 1), cell.x + 19, cell.y + 19, theme.SMALL, WHITE, "centre")
            if entry.best is not None:
                symbol = ("medal", MEDAL_TINTS[entry.medal]) if entry.medal else ("check", theme.GREEN)
                badge(ui, (cell.right - 22, cell.y + 22), *symbol, radius=16)

    def _details(self, ui: UiContext, column: Column, bottom: float, entry: CampaignEntry) -> None:
        level = entry.level
        ui.paragraph(column, level.name, theme.LARGE, max_lines=2)
        column.y += 4
        ui.paragraph(column, level.description, tint=theme.FAINT, max_lines=9)
        column.y += 8
        ui.paragraph(column, wording.goal(level), max_lines=4)
        column.y += 8
        for medal, ticks in level.medals.items():
            row = column.row(25)
            ui.icon("medal", row.x + 10, row.centre[1], 21, MEDAL_TINTS[medal])
            ui.text(
                f"{medal}, won" if medal is entry.medal else medal,
                row.x + 28,
                row.centre[1],
                tint=theme.FAINT,
            )
            ui.text(wording.days(ticks), row.right, row.centre[1], align="right")
        if entry.best is not None:
            watch = partial(watch_replay, self._screen, best_replay(entry.shipped))
            label, box = f"Your best: {wording.days(entry.best)}", Box(column.x, bottom - 100, column.w, 40)
            button(ui, box, "watch_your_best", "Watch your best", watch, icon="film", label=label)
        play = partial(self._screen.window.play, level)
        button(
            ui,
            Box(column.x, bottom - 52, column.w, 52),
            "play",
            "Play",
            play,
            theme.GREEN,
            icon="play",
            size=20,
        )

    def _choose(self, index: int) -> None:
        if index == self._chosen:
            self._screen.window.play(self._entries[index].level)
        self._chosen = index
