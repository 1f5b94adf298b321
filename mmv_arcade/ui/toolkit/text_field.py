"""A single-line text input."""

import re
from collections.abc import Callable

from pyglet.window import key

from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, fade
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.layout import Box

SIZE = 16


class TextField:
    click_places_caret = False  # a click places the caret, rather than select all

    def __init__(
        self, text: str, longest: int, enter: Action, changed: Callable[[str], object] | None = None
    ) -> None:
        self.text, self.enter, self._longest, self._changed = text, enter, longest, changed
        self._caret, self._selected = len(text), True  # so that typing replaces a suggestion

    def replace(self, text: str) -> None:
        self.select_all()
        self.type(text)
        self.select_all()

    def select_all(self) -> None:
        self._caret, self._selected = len(self.text), True

    def type(self, text: str) -> None:
        if text == "\r":  # pyglet sends this after the Enter key
            return
        letters = self._letters(text[: 2 * self._longest])
        if letters or not text:
            before, after = (
                ("", "") if self._selected else (self.text[: self._caret], self.text[self._caret :])
            )
            self._set(before + letters[: self._longest - len(before + after)], after)

    def move(self, motion: int) -> None:
        before, after = self.text[: self._caret], self.text[self._caret :]
        if motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE) and self._selected:
            self._set("", "")
        elif motion == key.MOTION_BACKSPACE:
            self._set(before[:-1], after)
        elif motion == key.MOTION_DELETE:
            self._set(before, after[1:])
        elif motion in (key.MOTION_LEFT, key.MOTION_RIGHT):
            self.place_caret(self._caret + (1 if motion == key.MOTION_RIGHT else -1))
        elif motion in (key.MOTION_BEGINNING_OF_LINE, key.MOTION_END_OF_LINE):
            self.place_caret(len(self.text) if motion == key.MOTION_END_OF_LINE else 0)

    def draw(self, ui: UiContext, box: Box, id: str, name: str, focus: Action | None = None) -> None:
        """Draw the field. If `focus` is given, the field lacks keyboard focus, and a click calls it."""
        ui.box(box, theme.TRACK if focus else theme.BLUE, 10)
        ui.box(box.inset(2), WHITE, 8)
        x, y, room = box.x + 12, box.centre[1], box.w - 24
        if focus:
            ui.hit_region(box, id, name, focus)
            ui.text(self.text, x, y, SIZE, max_width=room)
            return
        ui.draw_list.text_input = self
        start, end = 0, len(self.text)
        while ui.measure(self.text[start : self._caret], SIZE) > room:
            start += max(1, (self._caret - start) // 8)
        while ui.measure(self.text[start:end], SIZE) > room:
            end -= max(1, (end - self._caret) // 8)
        shown = self.text[start:end]

        def click() -> None:
            across = ui.pointer[0] - x if ui.pointer else 0
            places = range(start, end + 1)
            self.place_caret(min(places, key=lambda n: abs(ui.caret(shown, n - start, SIZE) - across)))

        ui.hit_region(box, id, name, click if self.click_places_caret else self.select_all)
        if self._selected and self.text:
            ui.box(Box(x - 2, y - 12, ui.measure(shown, SIZE) + 4, 24), fade(theme.BLUE, 0.25), 4)
        else:
            ui.box(Box(x + ui.caret(shown, self._caret - start, SIZE), y - 10, 2, 20), theme.BLUE)
        ui.text(shown, x, y, SIZE, max_width=room + 1)

    def place_caret(self, caret: int) -> None:
        self._caret, self._selected = min(max(caret, 0), len(self.text)), False

    def _letters(self, text: str) -> str:
        """Filter typed text. Line breaks, tabs and other unusual white space become a space."""
        return "".join(filter(str.isprintable, re.sub(r"[^\S ]+", " ", text)))

    def _set(self, before: str, after: str) -> None:
        self.text = before + after
        self.place_caret(len(before))
        if self._changed:
            self._changed(self.text)
