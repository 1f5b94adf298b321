"""Saving, opening and leaving, without losing the designer's work or another program's changes."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from mmv_arcade.content.file_watcher import FileWatcher
from mmv_arcade.content.folders import bring_into
from mmv_arcade.content.looks import NIGHT, is_picture, read_picture
from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.formats.diagnostics import BadFile, printable
from mmv_arcade.i18n import _
from mmv_arcade.runtime.draft import ChangedOutside
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.common.wording import sentences
from mmv_arcade.ui.editor.document import EditorDocument
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action
from mmv_arcade.ui.toolkit.notices import Choice, Dialog


class FileActions:
    def __init__(self, screen: Screen[Any], document: EditorDocument) -> None:
        self._screen, self._document, self._draft = screen, document, document.draft
        self._close = partial(screen.show, None)
        self._watch = FileWatcher(self._document.file)

    def update(self, seconds: float) -> None:
        """Watch the file. An outside change is reloaded at once, unless there is unsaved work."""
        if not self._watch.changed(seconds):
            return
        if not self._draft.changed_outside():
            self._document.read()  # for its scripts
        elif self._draft.unsaved:
            self._screen.show(self._conflict(self._close))
        else:
            self._reload()

    def save(self, then: Action | None = None) -> None:
        self._write(partial(self._draft.save, self._document.level.name), then or self._close)

    def bring_in(self, path: Path) -> str | None:
        """Check a weather file or a picture, and copy it beside the level. Returns its name there."""
        from mmv_arcade.content.weather.epw import read_epw  # few levels need it

        folder = self._document.file.parent
        try:
            picture = read_picture(path.parent, path) if is_picture(path.name) else None
            if not picture:
                read_epw(path)
            name = bring_into(folder, path)
            if picture and picture.night and not os.path.lexists(night := (folder / name).with_suffix(NIGHT)):
                atomic_write(night, picture.night)
        except BadFile as bad:
            self._screen.notify(str(bad.diagnostics[0]._replace(file=path.name)), True)
        except OSError as error:
            self._screen.notify(
                _("It could not be copied beside the level: {cause}.", cause=error.strerror), True
            )
        else:
            return name
        return None

    def request_leave(self, action: Action) -> None:
        if not self._draft.unsaved:
            action()
            return
        choices = [
            Choice("save_and_leave", _("Save and leave"), partial(self.save, action), theme.GREEN),
            Choice("leave_without_saving", _("Leave without saving"), action, theme.RED),
            Choice("stay", _("Stay"), self._close),
        ]
        text = _("{level} has changes that are not saved.", level=self._document.level.name)
        self._screen.show(Dialog("save", theme.ORANGE, _("Save before leaving?"), text, choices))

    def menu(self) -> Dialog:
        screen = self._screen
        choices = [
            Choice("new_or_open", _("New or open"), screen.window.open_draft_picker),
            self._copy(self._close),
            Choice("settings", _("Settings"), screen.open_settings),
            Choice(
                "title_screen", _("Title screen"), partial(screen.request_leave, screen.window.show_title)
            ),
            Choice("resume", _("Resume"), self._close, theme.GREEN),
        ]
        where = (
            printable(str(self._draft.path)) if self._draft.path else _("It will be saved among your levels.")
        )
        return Dialog("pencil", theme.TEAL, self._document.level.name, where, choices)

    def _write(self, write: Callable[[], Path], then: Action) -> None:
        try:
            path = write()
        except ChangedOutside:
            self._screen.show(self._conflict(then))
        except OSError as error:
            cause = (error.strerror or str(error)).rstrip(".")
            text = _(
                "{cause}. The file is as it was, and your work is still here.",
                cause=cause[:1].upper() + cause[1:],
            )
            choices = [self._copy(then), Choice("close", _("Close"), self._close)]
            if error.errno == errno.EFBIG:  # a copy would be too large too
                text, choices = sentences(text, _("Undo or erase some of it, and save again.")), choices[1:]
            self._screen.show(Dialog("warning", theme.RED, _("It could not be saved"), text, choices))
        else:
            self._watch = FileWatcher(path)
            self._document.read()
            self._screen.notify(printable(_("Saved as {file}.", file=path.name)), False)
            self._screen.window.sounds.play("save")
            then()

    def _copy(self, then: Action) -> Choice:
        return Choice(
            "save_copy",
            _("Save a copy"),
            partial(self._write, partial(self._draft.save_a_copy, self._document.level.name), then),
        )

    def _conflict(self, then: Action) -> Dialog:
        overwrite = partial(self._draft.save, self._document.level.name, overwrite=True)
        choices = [
            self._copy(then)._replace(tint=theme.GREEN),
            Choice("take_theirs", _("Take theirs"), self._reload),
            Choice(
                "save_mine_over", _("Save mine over it"), partial(self._write, overwrite, then), theme.RED
            ),
            Choice("decide_later", _("Decide later"), self._close),
        ]
        text = _(
            "Another program has changed {file} while it was open here.",
            file=printable(self._document.file.name),
        )
        return Dialog("warning", theme.ORANGE, _("The file has changed"), text, choices)

    def _reload(self) -> None:
        self._close()
        try:
            self._draft.reload()
        except BadFile as bad:
            self._screen.notify(
                _("The file was changed outside, but {cause}.", cause=bad.diagnostics[0].cause), True
            )
        else:
            self._document.read()
            self._screen.notify(_("The file was changed outside, and is read again. Undo goes back."), False)
