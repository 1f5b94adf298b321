"""Words and numbers to fill in. One field at most has the keyboard, and keeps what is typed on leaving."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted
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
    """A whole number. One that has `switch_off` can also be off, which lies below its least."""

    id: str
    name: str
    value: int | None
    turn_to: Callable[[int], object]
    least: int = 0
    most: int = limits.NUMBER
    step: int = 1
    switch_off: Action | None = None
    tip: str = ""

    def up(self) -> None:
        self.turn_to(self.least if self.value is None else self._bounded(self.value + self.step))

    def down(self) -> None:
        if self.value is not None and (self.value > self.least or not self.switch_off):
            self.turn_to(self._bounded(self.value - self.step))
        elif self.switch_off:
            self.switch_off()

    def _bounded(self, value: int) -> int:
        return min(max(value, self.least), self.most)


class Form:
    def __init__(self, notify: Callable[[str, bool], None], write_story: Action) -> None:
        self._notify, self._write_story = notify, write_story
        self.focus = ""  # the id of the field that has the keyboard
        self._field = TextField("", 0, self.settle)
        self._keep: Action | None = None

    def settle(self) -> None:
        keep = self._keep
        if self.abandon() and keep:
            keep()

    def abandon(self) -> bool:
        """Returns whether anything was being typed."""
        focus, self.focus, self._keep = self.focus, "", None
        return bool(focus)

    def text(
        self,
        ui: UiContext,
        box: Box,
        id: str,
        name: str,
        text: str,
        keep: Callable[[str], object],
        longest: int,
    ) -> None:
        if self.focus == id:
            self._field.draw(ui, box, id, name)
            return
        _resting(ui, box, id, name, partial(self._begin, id, text, keep, longest))
        tint = theme.INK if text else theme.FAINT
        ui.text(text or name, box.x + 12, box.centre[1], tint=tint, max_width=box.w - 24)

    def story(self, ui: UiContext, box: Box, text: str) -> None:
        """Its first lines. A click opens it whole."""
        _resting(ui, box, "story", "Story", self._write_story)
        width, most = box.w - 24, int(box.h // 18) - 1
        paragraphs = text[:LONGEST_TEXT].split("\n") if text else ["Story"]
        lines = [line for paragraph in paragraphs for line in ui.wrap(paragraph, width, max_lines=most + 1)]
        for index, line in enumerate(lines[:most]):
            more, tint = "…" * (index == most - 1 < len(lines) - 1), theme.INK if text else theme.FAINT
            ui.text(line + more, box.x + 12, box.y + 18 * (index + 1), tint=tint, max_width=width)

    def spinner(self, ui: UiContext, box: Box, spinner: Spinner) -> None:
        """Its two buttons, with the number between them, which can be typed too."""
        side, id, name = box.h - 2, spinner.id, spinner.name
        button(ui, box._replace(w=side), f"{id}.down", f"{name} down", spinner.down, icon="minus", label="")
        button(
            ui,
            Box(box.right - side, box.y, side, box.h),
            f"{id}.up",
            f"{name} up",
            spinner.up,
            icon="plus",
            label="",
        )
        middle = Box(box.x + side + 3, box.y, box.w - 2 * side - 6, box.h)
        if self.focus == id:
            self._field.draw(ui, middle, id, name)
            return
        written = "" if spinner.value is None else str(spinner.value)
        begin = partial(self._begin, id, written, partial(self._turn, spinner), LONGEST_NUMBER)
        _resting(ui, middle, id, name, begin)
        shown, tint = (
            ("Off", theme.FAINT) if spinner.value is None else (wording.number(spinner.value), theme.INK)
        )
        ui.text(shown, *middle.centre, 15, tint, "centre", middle.w - 8)

    def _begin(self, id: str, text: str, keep: Callable[[str], object], longest: int) -> None:
        self.settle()
        field = self._field = TextField(text, max(longest, len(text)), self.settle)
        field.click_places_caret = True
        self.focus, self._keep = id, lambda: field.text != text and keep(field.text.strip())

    def _turn(self, spinner: Spinner, typed: str) -> None:
        number = re.fullmatch(r"\$?(-?[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)", typed)
        if spinner.switch_off and typed.casefold() in ("", "off"):
            spinner.switch_off()
        elif number and spinner.least <= (value := int(number[1].replace(",", ""))) <= spinner.most:
            spinner.turn_to(value)
        else:
            self._notify(
                f"{spinner.name} is a whole number from {spinner.least:,} to {spinner.most:,}, "
                f"not {quoted(typed)}.",
                True,
            )


def _resting(ui: UiContext, box: Box, id: str, name: str, begin: Action) -> None:
    ui.box(box, theme.BLUE if ui.hit_region(box, id, name, begin) else theme.TRACK, 10)
    ui.box(box.inset(2), WHITE, 8)
