"""A dialog for editing the lines around a mistake, so that any broken file can be fixed in the editor."""

import re
from functools import partial

from mmv_arcade.content.editing.edits import LevelText
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import Diagnostic, printable
from mmv_arcade.i18n import N_, _
from mmv_arcade.ui.editor import diagnostics
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.text_field import TextField

STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
SHOWN = 7  # lines
LONGEST_LINE = 2 * limits.MAP_SIDE


class QuickFixDialog:
    def __init__(self, document: EditorDocument, diagnostic: Diagnostic, close: Action) -> None:
        self._document, self._finding, self.cancel = document, diagnostic, close
        self._lines = document.draft.text.split("\n")
        self._go_to((diagnostic.line or 1) - 1)
        self._field.place_caret((diagnostic.column or 1) - 1)

    def draw(self, ui: UiContext) -> None:
        with ui.panel(ui.screen.w / 2 - 380, ui.screen.h / 2 - 260, 760, pad=24) as column:
            ui.paragraph(column, diagnostics.place(self._document, self._finding), theme.TITLE)
            ui.paragraph(column, diagnostics.sentence(self._finding), 15, theme.BAD, max_lines=3)
            column.y += 10
            if suggestion := self._suggestion():
                button(
                    ui,
                    column.row(38, 10)._replace(w=280),
                    "apply_suggestion",
                    suggestion[0],
                    suggestion[1],
                    theme.BLUE,
                    icon="wrench",
                )
            first = max(min(self._at - SHOWN // 2, len(self._lines) - SHOWN), 0)
            for index in range(first, min(first + SHOWN, len(self._lines))):
                self._line(ui, column.row(34, 2), index)
            column.y += 14
            add, delete, leave, keep = column.row(44).columns(4, 8)
            button(ui, add, "add_line", _("Add a line"), self._add_line, icon="plus")
            button(ui, delete, "delete_line", _("Delete the line"), self._delete_line, icon="bin")
            button(ui, leave, "cancel", _("Cancel"), self.cancel)
            button(ui, keep, "apply", _("Apply"), self.keep, theme.GREEN, icon="check")

    def _suggestion(self) -> tuple[str, Action] | None:
        """The label and action of a one-click fix, if there is one."""
        line, start = self._lines[self._at], (self._finding.column or 1) - 1
        if self._at + 1 != self._finding.line:
            return None
        if "curly quotes" in self._finding.cause and (straight := line.translate(STRAIGHT)) != line:
            return _("Straighten the quotes"), partial(self._apply_line, straight)
        if typo := re.search(r'"([^"]+)"; did you mean "([^"]+)"\?', self._finding.cause):
            rest, found = re.subn(
                re.escape(typo[1]), lambda __: typo[2], line[start:], count=1, flags=re.IGNORECASE
            )
            return (
                (_('Make it "{word}"', word=typo[2]), partial(self._apply_line, line[:start] + rest))
                if found
                else None
            )
        return None

    def _apply_line(self, line: str) -> None:
        self._lines[self._at] = line
        self.keep()

    def _line(self, ui: UiContext, row: Box, index: int) -> None:
        ui.text(str(index + 1), row.x + 44, row.centre[1], theme.SMALL, theme.FAINT, "right", 48)
        box = Box(row.x + 54, row.y, row.w - 54, row.h)
        if index == self._at:
            self._field.draw(ui, box, "line", _("The line"))
            return
        hovered = ui.hit_region(
            box,
            f"go_to_line.{index + 1}",
            _("Go to line {line}", line=index + 1),
            partial(self._go_to, index),
        )
        ui.box(box, theme.TRACK if hovered else theme.WELL, 8)
        shown = printable(self._lines[index][:200].expandtabs(4))
        ui.text(shown, box.x + 12, box.centre[1], 16, theme.FAINT, max_width=box.w - 24)

    def _go_to(self, index: int) -> None:
        self._at = min(index, len(self._lines) - 1)
        line = self._lines[self._at]
        changed = partial(self._lines.__setitem__, self._at)
        self._field = TextField(line, len(line) + LONGEST_LINE, self.keep, changed)
        self._field.click_places_caret = True
        self._field.place_caret(len(line))

    def _add_line(self) -> None:
        self._lines.insert(self._at + 1, "")
        self._go_to(self._at + 1)

    def _delete_line(self) -> None:
        self._lines[self._at : self._at + 1] = [] if len(self._lines) > 1 else [""]
        self._go_to(self._at)

    def keep(self) -> None:
        self._document.edit(N_("the mending"), lambda __: LevelText("\n".join(self._lines)))
        self.cancel()
