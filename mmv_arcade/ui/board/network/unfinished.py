"""A list of the hosted games that were left unfinished, to resume or delete."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from mmv_arcade.i18n import _
from mmv_arcade.net import autosave
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button, heading, icon_button, pager
from mmv_arcade.ui.toolkit.layout import Box

ROWS, ROW, WIDTH = 6, 50, 720


class UnfinishedGames:
    def __init__(self, games: list[Path], resume: Callable[[Path], object], close: Action) -> None:
        """`games` is the newest first. Those that are deleted are taken out of it."""
        self._games, self._resume, self.cancel = games, resume, close
        self._describe = cache(autosave.describe)
        self._page, self._error = 0, ""
        self._to_delete: Path | None = None

    def draw(self, ui: UiContext) -> None:
        pages = -(-len(self._games) // ROWS)
        self._page = max(0, min(self._page, pages - 1))
        first, (x, y) = self._page * ROWS, ui.screen.centre
        height = 120 + ROW * min(len(self._games), ROWS)
        with ui.panel(x - WIDTH / 2, y - height / 2, WIDTH, pad=20) as column:
            heading(ui, row := column.row(36, 10), _("Unfinished games"), self.cancel)
            pager(ui, row, self._page, pages, partial(setattr, self, "_page"))
            for number, path in enumerate(self._games[first : first + ROWS], first + 1):
                self._row(ui, column.row(ROW - 8, 8), number, path)
            note = _("The newest is first. One that is being hosted now is not listed.")
            ui.paragraph(column, self._error or note, tint=theme.BAD if self._error else theme.FAINT)

    def _row(self, ui: UiContext, row: Box, number: int, path: Path) -> None:
        ui.text(self._describe(path), row.x, row.centre[1], 15, max_width=row.w - 240)
        left, right = Box(row.right - 228, row.y, 228, row.h).columns(2, 8)
        if path == self._to_delete:
            button(ui, left, "confirm_delete", _("Delete it"), partial(self._delete, path), theme.RED)
            button(ui, right, "keep", _("Keep it"), partial(setattr, self, "_to_delete", None))
        else:
            ask = partial(setattr, self, "_to_delete", path)
            icon_button(
                ui,
                (left.right - 16, left.centre[1]),
                f"delete.{number}",
                _("Delete {number}", number=number),
                "bin",
                ask,
            )
            button(
                ui,
                right,
                f"resume.{number}",
                _("Resume {number}", number=number),
                partial(self._resume, path),
                theme.GREEN,
                label=_("Resume"),
            )

    def _delete(self, path: Path) -> None:
        try:
            autosave.discard(path)
            self._games.remove(path)
        except OSError as error:
            self._error = _("It could not be deleted: {cause}.", cause=error.strerror)
