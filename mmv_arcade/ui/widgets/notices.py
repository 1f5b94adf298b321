"""What speaks up over a screen: tooltips, a passing sentence, and dialogs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from mmv_arcade.ui import theme
from mmv_arcade.ui.paint.colour import WHITE, Colour
from mmv_arcade.ui.paint.layout import Box, Column
from mmv_arcade.ui.paint.pen import LEADING, Action, Pen, Spot
from mmv_arcade.ui.widgets.controls import badge, button

# In points, for placing a toast.
GAP, DETOUR = 6, 300
TALLEST_BUTTON = 70  # what is taller is a card, which can spare a strip


def tooltip(pen: Pen, spot: Spot) -> None:
    """Beside a popup, so as to hide none of it; elsewhere, toward the middle of the screen."""
    lines = [line for part in spot.tip.split("\n") for line in pen.wrap(part, 280, theme.SMALL)]
    width, height = max(pen.measure(line, theme.SMALL) for line in lines) + 24, len(lines) * 18 + 14
    below = spot.box.centre[1] < pen.screen.centre[1]
    x = min(max(spot.box.centre[0] - width / 2, 8), pen.screen.w - width - 8)
    box = Box(x, spot.box.bottom + 8 if below else spot.box.y - height - 8, width, height)
    panel = next((panel for panel in reversed(pen.page.panels) if panel.holds(spot.box.centre)), None)
    if panel and panel.h > 150 and panel.w < 400:
        box = Box(panel.right + 8, spot.box.centre[1] - height / 2, width, height)
    pen.box(box, theme.INK, 10)
    for index, line in enumerate(lines):
        pen.text(line, box.x + 12, box.y + 16 + index * 18, theme.SMALL, WHITE)


class Toast(NamedTuple):
    text: str
    bad: bool
    until: float

    def draw(self, pen: Pen, above: float) -> None:
        lines = pen.wrap(self.text, 560, 15, most=4)
        width, height = max(pen.measure(line, 15) for line in lines) + 62, 20 * len(lines) + 20
        box = _clear_place(pen, Box((pen.screen.w - width) / 2, pen.screen.h - above - height, width, height))
        pen.shadow(box, 20)
        pen.box(box, theme.BAD if self.bad else theme.INK, 20)
        pen.icon("warning" if self.bad else "check", box.x + 24, box.centre[1], 19)
        for index, line in enumerate(lines):
            pen.text(line, box.x + 43, box.y + 20 + index * 20, 15, WHITE)


def _clear_place(pen: Pen, usual: Box) -> Box:
    """The nearest that hides no words or button, and is off the panels if that is not far."""
    page, room = pen.page, pen.screen.inset(theme.MARGIN)
    if not any(map(usual.meets, page.panels)):
        return usual
    xs = np.append(usual.x, np.arange(room.x, room.right - usual.w, 8))
    ys = np.append(usual.y, np.arange(room.y, room.bottom - usual.h, 8))

    def met(boxes: list[Box]) -> Any:
        """How many of them, from each place."""
        left, top, width, height = np.array(boxes).reshape(-1, 4).T[..., None]
        across = (xs - GAP < left + width) & (left < xs + usual.w + GAP)
        down = (ys - GAP < top + height) & (top < ys + usual.h + GAP)
        return across.T.astype(float) @ down

    words = [writing.box for writing in page.writing if writing.panel >= 0]
    buttons = [spot.box for spot in page.spots if spot.action and spot.box.h < TALLEST_BUTTON]
    distance = np.hypot(xs[:, None] - usual.x, ys - usual.y)
    cost = 10_000 * met(words + buttons) + DETOUR * (met(page.panels) > 0) + distance
    column, row = np.unravel_index(cost.argmin(), cost.shape)
    return usual._replace(x=float(xs[column]), y=float(ys[row]))


class Choice(NamedTuple):
    name: str
    action: Action
    tint: Colour = theme.TRACK


class Dialog(NamedTuple):
    """It holds the game still until a choice is made. Cancelling makes the last one."""

    icon: str
    tint: Colour
    headline: str
    text: str
    choices: Sequence[Choice]
    confetti: bool = False

    def draw(self, pen: Pen) -> None:
        width, middle = 420, pen.screen.centre[0]
        parts = [part for part in self.text.split("\n") if part][:3]
        lines = sum(len(pen.wrap(part, width - 48, 15, most=8)) for part in parts)
        height = 158 + lines * round(15 * LEADING) + 8 * len(parts) + 52 * len(_rows(self.choices))
        with pen.panel(middle - width / 2, (pen.screen.h - height) / 2, width, height, pad=24) as column:
            badge(pen, column.row(60, 8).centre, self.icon, self.tint, radius=30)
            pen.text(self.headline, *column.row(34, 6).centre, theme.TITLE, align="centre", within=column.w)
            for part in parts:
                pen.paragraph(column, part, 15, theme.FAINT, most=8, centred=True)
                column.y += 8
            column.y += 8
            choices(pen, column, self.choices)

    def cancel(self) -> None:
        self.choices[-1].action()


def choices(pen: Pen, column: Column, offered: Sequence[Choice]) -> None:
    for row in _rows(offered):
        for cell, choice in zip(column.row(44, 8).columns(len(row), 8), row, strict=True):
            button(pen, cell, choice.name, choice.action, choice.tint, size=16)


def _rows(offered: Sequence[Choice]) -> list[Sequence[Choice]]:
    """A long menu stands in pairs, but for its last choice."""
    across, rest = 2 if len(offered) > 4 else 1, offered[:-1]
    return [*(rest[first : first + across] for first in range(0, len(rest), across)), offered[-1:]]


def veil(pen: Pen) -> None:
    pen.box(pen.screen, theme.VEIL)
    pen.spot(pen.screen)
    pen.page.typist = None
