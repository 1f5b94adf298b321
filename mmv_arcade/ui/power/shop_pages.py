"""What the shop's pages share: a heading with a way back, paging, and the Buy button."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.ui.power.state import Desk
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import Action, Pen
from mmv_arcade.ui.toolkit.controls import bare_button, button
from mmv_arcade.ui.toolkit.layout import Box, Column

T = TypeVar("T")

HEADING = 38


def opens(desk: Desk, **changes: Any) -> Action:
    """What a click does that leads to a page so different from this one."""
    return partial(setattr, desk, "shop", replace(desk.shop, **changes))


def heading(pen: Pen, box: Box, desk: Desk, text: str, back: Action | None = None) -> Box:
    """Returns the rest of the page."""
    y = box.y + 15
    if back:
        bare_button(pen, (box.x + 12, y), "Back", "back", back)
    pen.text(text, box.x + (34 if back else 2), y, theme.HEADING, within=box.w - 210)
    return Box(box.x, box.y + HEADING, box.w, box.h - HEADING)


def paged(pen: Pen, body: Box, desk: Desk, items: Sequence[T], cells: list[Box]) -> Iterator[tuple[Box, T]]:
    """The items that fit, each with its cell. Buttons in the heading lead to the others."""
    first, y = desk.shop.first, body.y - HEADING + 15
    for name, x, start in (("Earlier", 168, first - len(cells)), ("More", 80, first + len(cells))):
        if 0 <= start < len(items):
            button(
                pen,
                Box(body.right - x, y - 15, 80, 32),
                name,
                opens(desk, first=start),
                theme.ORANGE,
                size=theme.BODY,
            )
    return zip(cells, items[first:], strict=False)


def detail(pen: Pen, body: Box) -> tuple[Box, Column]:
    """A place for a picture, and the column beside it."""
    picture = body._replace(w=300)
    pen.box(picture, theme.MEADOW, 12)
    return picture, Column(picture.right + 24, body.y, body.w - picture.w - 24)


def buy_button(
    pen: Pen, box: Box, desk: Desk, label: str, verdict: int | Refusal, action: Action, name: str = "Buy"
) -> None:
    """If it is refused, the reason stands above it."""
    if isinstance(verdict, Refusal):
        pen.text(verdict.words, box.centre[0], box.y - 14, theme.BODY, theme.BAD, "centre", box.w)
        action = partial(desk.say, verdict.words, True)
    button(pen, box, name, action, theme.GREEN, label=label, size=18, dim=isinstance(verdict, Refusal))
