"""A multi-line text input. It wraps, and scrolls to follow its caret."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from pyglet.window import key

from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import WHITE, fade
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.layout import Box
from mmv_arcade.ui.toolkit.text_cache import caret_offset, text_width
from mmv_arcade.ui.toolkit.text_field import SIZE, TextField

LEADING = 22
LONGEST_LINE = 200  # letters


class TextArea(TextField):
    def __init__(self, text: str, longest: int) -> None:
        super().__init__(text, max(len(text), longest), lambda: self.type("\n"))
        self.place_caret(len(text))
        self._lines: tuple[tuple[int, int], ...] = ((0, len(text)),)  # as last drawn
        self._top, self._shown = 0, 1  # the first visible line, and how many are visible
        self._followed: int | None = None  # the caret, when it was last scrolled into view

    def move(self, motion: int) -> None:
        row = self._row()
        start, end = self._lines[row]
        steps = {
            key.MOTION_UP: -1,
            key.MOTION_DOWN: 1,
            key.MOTION_PREVIOUS_PAGE: -self._shown,
            key.MOTION_NEXT_PAGE: self._shown,
        }
        places = {
            key.MOTION_BEGINNING_OF_LINE: start,
            key.MOTION_END_OF_LINE: end,
            key.MOTION_BEGINNING_OF_FILE: 0,
            key.MOTION_END_OF_FILE: len(self.text),
        }
        if motion in steps:
            self._go_to(row + steps[motion], self._offset((start, end), self._caret, SIZE), SIZE)
        elif motion in places:
            self.place_caret(places[motion])
        else:
            super().move(motion)

    def scroll(self, lines: int) -> None:
        self._top += lines

    def draw_lines(self, ui: UiContext, box: Box, id: str, name: str) -> None:
        ui.draw_list.text_input = self
        ui.box(box, theme.BLUE, 10)
        ui.box(box.inset(2), WHITE, 8)
        room, size = box.inset(12)._replace(w=box.w - 34), round(SIZE * ui.scale)
        self._lines, self._shown = wrapped(self.text, size, room.w * ui.scale), int(room.h // LEADING)
        row = self._row()
        if self._followed != self._caret:
            self._followed, self._top = self._caret, min(max(self._top, row - self._shown + 1), row)
        top = self._top = max(min(self._top, len(self._lines) - self._shown), 0)

        def click() -> None:
            x, y = ui.pointer or (0, 0)
            self._go_to(top + int((y - room.y) // LEADING), (x - room.x) * ui.scale, size)

        ui.hit_region(box, id, name, click)
        for index, (start, end) in enumerate(self._lines[top : top + self._shown], top):
            y = room.y + (index - top) * LEADING
            if self._selected:
                width = _width(self.text[start:end], size) / ui.scale
                ui.box(Box(room.x - 2, y, width + 4, LEADING), fade(theme.BLUE, 0.25))
            elif index == row:
                x = room.x + self._offset((start, end), self._caret, size) / ui.scale
                ui.box(Box(min(x, room.right), y + 1, 2, LEADING - 2), theme.BLUE)
            if line := self.text[start:end].rstrip():
                ui.text(line, room.x, y + LEADING / 2, SIZE, max_width=room.w + 1)
        if (count := len(self._lines)) > self._shown:
            length = max(room.h * self._shown / count, 16)
            y = room.y + (room.h - length) * top / (count - self._shown)
            ui.box(Box(box.right - 13, y, 6, length), theme.FAINT, 3)

    def _letters(self, text: str) -> str:
        text = re.sub(r"\r\n|[\r\v\f\x85\u2028\u2029]", "\n", text)
        return "".join(c for c in text if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cs"))

    def _row(self) -> int:
        return bisect_right(self._lines, self._caret, key=lambda line: line[0]) - 1

    def _go_to(self, row: int, across: float, size: int) -> None:
        start, end = self._lines[min(max(row, 0), len(self._lines) - 1)]
        places = range(start, end + 1)
        self.place_caret(min(places, key=lambda n: abs(self._offset((start, end), n, size) - across)))

    def _offset(self, line: tuple[int, int], caret: int, size: int) -> float:
        """The x offset of a caret from the line's left end, in either text direction."""
        return caret_offset(_as_drawn(self.text[slice(*line)]), caret - line[0], size)


@lru_cache(maxsize=4)
def wrapped(text: str, size: int, width: float) -> tuple[tuple[int, int], ...]:
    """The start and end of each wrapped line, without the break or space after it."""
    lines, at = [], 0
    for paragraph in text.split("\n"):
        lines += [(at + start, at + end) for start, end in _paragraph(paragraph, size, width)]
        at += len(paragraph) + 1
    return tuple(lines)


@lru_cache(maxsize=4096)
def _paragraph(text: str, size: int, width: float) -> tuple[tuple[int, int], ...]:
    def lines() -> Iterator[tuple[int, int]]:
        start = 0
        while True:
            rest = text[start : start + LONGEST_LINE]
            lengths = range(1, len(rest) + 1)
            end = start + max(bisect_right(lengths, width, key=lambda n: _width(rest[:n], size)), 1)
            if end >= len(text):
                yield start, len(text)
                return
            gap = max(text.rfind(space, start + 1, end + 1) for space in " \t")
            yield start, gap if gap > 0 else end
            start = gap + 1 if gap > 0 else end

    return tuple(lines())


def _width(text: str, size: int) -> float:
    return text_width(_as_drawn(text), size)


def _as_drawn(text: str) -> str:
    """The text with tabs and no-break spaces as plain spaces, which is how they are drawn."""
    return "".join(" " if letter.isspace() else letter for letter in text)
