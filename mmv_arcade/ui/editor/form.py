"""The editor's text and number fields. At most one has focus, and it commits its text on losing focus."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.formats.schema import KeyPath
from mmv_arcade.i18n import N_, _
from mmv_arcade.i18n.numbers import in_english, ungrouped
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE
from mmv_arcade.ui.toolkit.context import LONGEST_TEXT, Action, UiContext
from mmv_arcade.ui.toolkit.controls import button
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.text_field import TextField

LINE = 36  # the height of a field
LONGEST_NUMBER = 20  # letters


class Spinner(NamedTuple):
    """A number field with step buttons. With `switch_off`, stepping below `least` turns it off."""

    id: str
    name: str
    value: float | None
    set_value: Callable[[Any], object]  # is given an int, unless the number has a fraction
    least: int = 0
    most: int = limits.NUMBER
    step: int = 1
    switch_off: Action | None = None
    tip: str = ""
    fractions: bool = False  # whether up to three decimals may be typed

    def up(self) -> None:
        self.set_value(self._bounded(0 if self.value is None else self.value + self.step))

    def down(self) -> None:
        if self.value is not None and (self.value > self.least or not self.switch_off):
            self.set_value(self._bounded(self.value - self.step))
        elif self.switch_off:
            self.switch_off()

    def _bounded(self, value: float) -> float:
        return _tidy(min(max(value, self.least), self.most))


class Form:
    def __init__(self, notify: Callable[[str, bool], None], write_story: Callable[[KeyPath], None]) -> None:
        self._notify, self._write_story = notify, write_story
        self.focus = ""  # the id of the field that has focus
        self._field = TextField("", 0, self.commit)
        self._on_commit: Action | None = None

    def commit(self) -> None:
        on_commit = self._on_commit
        if self.discard() and on_commit:
            on_commit()

    def discard(self) -> bool:
        """Discard what is being typed. Returns whether a field had focus."""
        focus, self.focus, self._on_commit = self.focus, "", None
        return bool(focus)

    def text(
        self,
        ui: UiContext,
        box: Box,
        id: str,
        name: str,
        text: str,
        on_commit: Callable[[str], object],
        longest: int,
    ) -> None:
        if self.focus == id:
            self._field.draw(ui, box, id, name)
            return
        _unfocused_field(ui, box, id, name, partial(self._begin, id, text, on_commit, longest))
        tint = theme.INK if text else theme.FAINT
        ui.text(text or name, box.x + 12, box.centre[1], tint=tint, max_width=box.w - 24)

    def story(self, ui: UiContext, box: Box, text: str, key: KeyPath = ("description",)) -> None:
        """Draw the first lines of the story, or of an event's message. A click opens a dialog for it."""
        id, name = ("story", _("Story")) if len(key) == 1 else ("message", _("Message"))
        _unfocused_field(ui, box, id, name, partial(self._write_story, key))
        width, most = box.w - 24, int(box.h // 18) - 1
        paragraphs = text[:LONGEST_TEXT].split("\n") if text else [name]
        lines = [line for paragraph in paragraphs for line in ui.wrap(paragraph, width, max_lines=most + 1)]
        for index, line in enumerate(lines[:most]):
            more, tint = "…" * (index == most - 1 < len(lines) - 1), theme.INK if text else theme.FAINT
            ui.text(line + more, box.x + 12, box.y + 18 * (index + 1), tint=tint, max_width=width)

    def spinner(self, ui: UiContext, box: Box, spinner: Spinner) -> None:
        """Draw a spinner: two buttons, with the number between them, which can also be typed."""
        side, id, name = box.h - 2, spinner.id, spinner.name
        button(
            ui,
            box._replace(w=side),
            f"{id}.down",
            _("{setting} down", setting=name),
            spinner.down,
            icon="minus",
            label="",
        )
        button(
            ui,
            Box(box.right - side, box.y, side, box.h),
            f"{id}.up",
            _("{setting} up", setting=name),
            spinner.up,
            icon="plus",
            label="",
        )
        middle = Box(box.x + side + 3, box.y, box.w - 2 * side - 6, box.h)
        if self.focus == id:
            self._field.draw(ui, middle, id, name)
            return
        written = "" if spinner.value is None else ungrouped(_tidy(spinner.value))
        begin = partial(self._begin, id, written, partial(self._set_typed, spinner), LONGEST_NUMBER)
        _unfocused_field(ui, middle, id, name, begin)
        shown, tint = (
            (_("Off"), theme.FAINT) if spinner.value is None else (wording.number(spinner.value), theme.INK)
        )
        ui.text(shown, *middle.centre, 15, tint, "centre", middle.w - 8)

    def _begin(self, id: str, text: str, on_commit: Callable[[str], object], longest: int) -> None:
        self.commit()
        field = self._field = TextField(text, max(longest, len(text)), self.commit)
        field.click_places_caret = True
        self.focus, self._on_commit = id, lambda: field.text != text and on_commit(field.text.strip())

    def _set_typed(self, spinner: Spinner, typed: str) -> None:
        decimals = r"(?:\.[0-9]{1,3})?" * spinner.fractions
        number = re.fullmatch(rf"\$?((?:-?[0-9]+|[0-9]{{1,3}}(?:,[0-9]{{3}})+){decimals})", in_english(typed))
        if spinner.switch_off and typed.casefold() in ("", "off", _("Off").casefold()):
            spinner.switch_off()
        elif number and spinner.least <= (value := float(number[1].replace(",", ""))) <= spinner.most:
            spinner.set_value(_tidy(value))
        else:
            text = N_("{setting} is a whole number from {least} to {most}, not {typed}.")
            if spinner.fractions:
                text = N_(
                    "{setting} is a number, with up to three decimals, from {least} to {most}, not {typed}."
                )
            bounds = {"least": spinner.least, "most": spinner.most}
            self._notify(_(text, setting=spinner.name, typed=quoted(typed), **bounds), True)


def _tidy(value: float) -> float:
    """Rounded to thousandths, and an int if it is whole, as a designer would write it."""
    value = round(value, 3)
    return int(value) if value == int(value) else value


def _unfocused_field(ui: UiContext, box: Box, id: str, name: str, begin: Action) -> None:
    ui.box(box, theme.BLUE if ui.hit_region(box, id, name, begin) else theme.TRACK, 10)
    ui.box(box.inset(2), WHITE, 8)
