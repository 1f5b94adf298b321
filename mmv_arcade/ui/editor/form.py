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


class Dial(NamedTuple):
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
    def __init__(self, say: Callable[[str, bool], None], write_story: Action) -> None:
        self._say, self._write_story = say, write_story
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
        ui.text(text or name, box.x + 12, box.centre[1], tint=tint, within=box.w - 24)

    def story(self, ui: UiContext, box: Box, text: str) -> None:
        """Its first lines. A click opens it whole."""
        _resting(ui, box, "story", "Story", self._write_story)
        width, most = box.w - 24, int(box.h // 18) - 1
        paragraphs = text[:LONGEST_TEXT].split("\n") if text else ["Story"]
        lines = [line for paragraph in paragraphs for line in ui.wrap(paragraph, width, most=most + 1)]
        for index, line in enumerate(lines[:most]):
            more, tint = "…" * (index == most - 1 < len(lines) - 1), theme.INK if text else theme.FAINT
            ui.text(line + more, box.x + 12, box.y + 18 * (index + 1), tint=tint, within=width)

    def dial(self, ui: UiContext, box: Box, dial: Dial) -> None:
        """Its two buttons, with the number between them, which can be typed too."""
        side, id, name = box.h - 2, dial.id, dial.name
        button(ui, box._replace(w=side), f"{id}.down", f"{name} down", dial.down, icon="minus", label="")
        button(
            ui,
            Box(box.right - side, box.y, side, box.h),
            f"{id}.up",
            f"{name} up",
            dial.up,
            icon="plus",
            label="",
        )
        middle = Box(box.x + side + 3, box.y, box.w - 2 * side - 6, box.h)
        if self.focus == id:
            self._field.draw(ui, middle, id, name)
            return
        written = "" if dial.value is None else str(dial.value)
        begin = partial(self._begin, id, written, partial(self._turn, dial), LONGEST_NUMBER)
        _resting(ui, middle, id, name, begin)
        shown, tint = ("Off", theme.FAINT) if dial.value is None else (wording.number(dial.value), theme.INK)
        ui.text(shown, *middle.centre, 15, tint, "centre", middle.w - 8)

    def _begin(self, id: str, text: str, keep: Callable[[str], object], longest: int) -> None:
        self.settle()
        field = self._field = TextField(text, max(longest, len(text)), self.settle)
        field.takes_the_pointer = True
        self.focus, self._keep = id, lambda: field.text != text and keep(field.text.strip())

    def _turn(self, dial: Dial, typed: str) -> None:
        number = re.fullmatch(r"\$?(-?[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)", typed)
        if dial.switch_off and typed.casefold() in ("", "off"):
            dial.switch_off()
        elif number and dial.least <= (value := int(number[1].replace(",", ""))) <= dial.most:
            dial.turn_to(value)
        else:
            self._say(
                f"{dial.name} is a whole number from {dial.least:,} to {dial.most:,}, not {quoted(typed)}.",
                True,
            )


def _resting(ui: UiContext, box: Box, id: str, name: str, begin: Action) -> None:
    ui.box(box, theme.BLUE if ui.spot(box, id, name, begin) else theme.TRACK, 10)
    ui.box(box.inset(2), WHITE, 8)
