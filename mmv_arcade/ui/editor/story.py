"""The dialog for writing a level's story, or an event's message."""

from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.i18n import N_, _
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.text_area import TextArea

KEY = ("description",)


class StoryDialog:
    def __init__(self, document: EditorDocument, close: Action, key: KeyPath = KEY) -> None:
        self._document, self._close, self._key = document, close, key
        self._title, self._what = (
            (N_("Story"), N_("the story")) if key == KEY else (N_("Message"), N_("the message"))
        )
        self._was = story if isinstance(story := document.text.get(*key), str) else ""
        self.area = TextArea(self._was, limits.LEVEL_BYTES)

    def draw(self, ui: UiContext) -> None:
        with ui.panel(*Box.around(*ui.screen.centre, 720, 504), pad=24) as column:
            ui.paragraph(column, self._title, theme.TITLE)
            column.y += 10
            self.area.draw_lines(ui, column.row(354, 14), "story", _(self._what).capitalize())
            *__, discard, done = column.row(44).columns(4, 8)
            button(ui, discard, "discard_changes", _("Discard changes"), self._close)
            button(ui, done, "done", _("Done"), self.keep, theme.GREEN, icon="check")

    def keep(self) -> None:
        if self.area.text != self._was:
            self._document.set(self._what, self._key, self.area.text)
        self._close()

    def cancel(self) -> None:
        """Keep the text on Escape too, since undo can take it back."""
        self.keep()
