"""The player's saves or replays, as pictures to choose from."""

import io
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from PIL import Image, ImageOps

from mmv_arcade.formats.diagnostics import BadFile, TooNew
from mmv_arcade.profile.save_slots import SavedFile, discard, read_summary
from mmv_arcade.saves.header import Header
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button, card, heading, icon_button, pager
from mmv_arcade.ui.toolkit.layout import Box

ACROSS, DOWN = 3, 2
LARGEST_PICTURE = 1024


class FilePicker:
    def __init__(
        self,
        title: str,
        list_files: Callable[[], list[SavedFile]],
        choose: Callable[[Path], object],
        close: Action,
    ) -> None:
        self._title, self._list_files, self._choose, self.cancel = title, list_files, choose, close
        self._kept, self._page = list_files(), 0
        self._doomed: Path | None = None  # its bin was clicked
        self._error = ""
        self._glance = cache(_glance)  # only the files of a page that is looked at are opened

    def draw(self, ui: UiContext) -> None:
        frame = Box.around(*ui.screen.centre, min(ui.screen.w - 48, 1100), min(ui.screen.h - 48, 660))
        with ui.panel(*frame, pad=20) as column:
            row, count = column.row(36, 10), ACROSS * DOWN
            heading(ui, row, self._title, self.cancel)
            ui.text(self._error, *row.centre, tint=theme.BAD, align="centre", max_width=row.w / 2)
            pages = -(-len(self._kept) // count)
            self._page = max(0, min(self._page, pages - 1))
            pager(ui, row, self._page, pages, partial(setattr, self, "_page"))
            if not self._kept:
                ui.text("There are none yet.", *frame.centre, 17, theme.FAINT, "centre")
            cells = column.row(frame.bottom - 20 - column.y).grid(ACROSS, DOWN, 14)
            for cell, kept in zip(cells, self._kept[self._page * count :], strict=False):
                self._card(ui, cell, kept)

    def _card(self, ui: UiContext, cell: Box, kept: SavedFile) -> None:
        head, picture = self._glance(kept.path)
        if isinstance(head, Header):
            name, about = (
                head.label or head.level,
                f"{head.level}: {head.summary}" if head.label else head.summary,
            )
        else:
            name, about = kept.path.stem, head
        card(ui, cell, f"file.{kept.path.stem}", name, partial(self._choose, kept.path))
        window = Box(cell.x + 8, cell.y + 8, cell.w - 16, cell.h - 86)
        if picture:
            ui.cached_image(kept, partial(ImageOps.fit, picture), window, 9)
        else:
            ui.box(window, theme.TRACK, 9)
            ui.icon("save" if isinstance(head, Header) else "warning", *window.centre, 48, theme.FAINT)
        x, y = window.x + 4, window.bottom
        if self._doomed == kept.path:
            keep, delete = Box(window.x, y + 26, window.w, 44).columns(2, 8)
            ui.text(name, x, y + 14, theme.SMALL, max_width=window.w - 8)
            button(ui, keep, "keep", "Keep it", partial(setattr, self, "_doomed", None))
            button(ui, delete, "confirm_delete", "Delete it", partial(self._discard, kept.path), theme.RED)
            return
        ui.text(name, x, y + 18, 17, max_width=window.w - 8)
        ui.text(about, x, y + 40, theme.SMALL, theme.FAINT, max_width=window.w - 8)
        ui.text(
            f"{datetime.fromtimestamp(min(max(kept.written, 0), time.time())):%Y-%m-%d %H:%M}",
            x,
            y + 60,
            theme.SMALL,
            theme.FAINT,
        )
        icon_button(
            ui,
            (window.right - 14, y + 60),
            "delete",
            "Delete",
            "bin",
            partial(setattr, self, "_doomed", kept.path),
        )

    def _discard(self, path: Path) -> None:
        try:
            discard(path)
        except OSError as error:
            self._error = f"It could not be deleted: {error.strerror}."
        self._kept, self._doomed = self._list_files(), None


def _glance(path: Path) -> tuple[Header | str, Image.Image | None]:
    """The header, or else what is wrong."""
    try:
        head, data = read_summary(path)
    except BadFile as bad:
        return "Made by a newer version" if isinstance(bad, TooNew) else "This file cannot be read", None
    with (
        suppress(OSError, Image.DecompressionBombError),
        Image.open(io.BytesIO(data), formats=["JPEG"]) as picture,
    ):
        if max(picture.size) <= LARGEST_PICTURE:
            return head, picture.convert("RGB")
    return head, None
