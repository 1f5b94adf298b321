"""The modal that asks for a save's name."""

import os
from collections.abc import Callable

from mmv_arcade.i18n import _
from mmv_arcade.profile.save_slots import named_save
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.text_field import TextField

LONGEST_LABEL = 60


class SavePanel:
    def __init__(self, suggestion: str, save: Callable[[str], object], close: Action) -> None:
        self._save, self.cancel = save, close
        self._suggestion = " ".join(suggestion.split())[-LONGEST_LABEL:]
        self._field = TextField(self._suggestion, LONGEST_LABEL, lambda: self._save(self._label))

    @property
    def _label(self) -> str:
        return self._field.text.strip() or self._suggestion

    def draw(self, ui: UiContext) -> None:
        taken, (x, y) = os.path.exists(named_save(self._label)), ui.screen.centre  # noqa: PTH110
        with ui.panel(x - 230, y - 120, 460, pad=24) as column:
            ui.paragraph(column, _("Save the game"), theme.TITLE)
            column.y += 12
            self._field.draw(ui, column.row(44, 8), "name", _("Name"))
            note = (
                _("There is a save of this name already.") if taken else _("Type a name, or keep this one.")
            )
            ui.paragraph(column, note, theme.BODY, theme.BAD if taken else theme.FAINT)
            column.y += 14
            leave, save = column.row(46).columns(2, 10)
            button(ui, leave, "cancel", _("Cancel"), self.cancel)
            word, tint = (_("Replace"), theme.RED) if taken else (_("Save"), theme.GREEN)
            button(ui, save, "save", word, self._field.enter, tint, icon="save", size=17)
