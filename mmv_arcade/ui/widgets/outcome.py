"""What the order under the pointer would do, in words."""

from mmv_arcade.core.orders import Refusal
from mmv_arcade.power.orders import Scrap, Upgrade
from mmv_arcade.ui import keys, theme, words
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.paint.layout import Box, Column, Point
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.widgets import hud
from mmv_arcade.ui.widgets.controls import button, fact

ROW = 21
CARD = (236, 140)  # the most that the card at the pointer takes


def outcome(pen: Pen, column: Column, desk: Desk) -> bool:
    """Returns whether there was anything to tell."""
    found = desk.preview()
    if found is None:
        return False
    if isinstance(found, Refusal):
        pen.paragraph(column, found.words, tint=theme.BAD, most=4)
        return True

    heading = {Upgrade: "If you upgrade it", Scrap: "If you scrap it"}.get(
        type(desk.considered), "If you build here"
    )
    pen.paragraph(column, heading + (" and fuel it" if found.once_fuelled else ""), most=1)
    if found.lit:
        fact(
            pen,
            column.row(ROW),
            "city",
            theme.TEAL,
            "Lights up",
            words.count(len(found.lit), "city", "cities"),
            theme.GOOD,
        )
    if found.darkened:
        dark = words.count(len(found.darkened), "city", "cities")
        fact(pen, column.row(ROW), "bolt-off", theme.BAD, "Darkens", dark, theme.BAD)
    if not found.lit and not found.darkened:
        fact(pen, column.row(ROW), "city", theme.FAINT, "Lights up", "No city", theme.FAINT)
    if lost := sum(link.loss for link in found.formed):
        fact(pen, column.row(ROW), "bolt", theme.AMBER, "New lines lose", words.power(lost))
    change = found.net_change
    fact(pen, column.row(ROW), "dollar", theme.GREEN, "Money", words.daily(change), theme.of_gain(change))
    return True


def placing_card(pen: Pen, desk: Desk, pointer: Point) -> None:
    """Beside the ghost, far enough off to leave its neighbours in view."""
    if desk.preview() is None:
        return
    (width, height), gap = CARD, 40 + 110 * desk.valley.camera.zoom
    x = pointer[0] + gap if pointer[0] + gap + width < pen.screen.w - 8 else pointer[0] - gap - width
    y = min(max(pointer[1] + 12, hud.BOTTOM + 8), pen.screen.h - height - 84)
    with pen.panel(max(x, 8), y, width, pad=12, solid=False) as column:
        outcome(pen, column, desk)


def placing_bar(pen: Pen, desk: Desk) -> None:
    assert desk.placing
    kind, tier = desk.game.level.rules.kind(desk.placing.kind), desk.placing.tier
    box = Box(theme.MARGIN, hud.BOTTOM + 10, 366, 62)
    with pen.panel(*box):
        text = f"Place a tier {tier} {words.title(kind)}: {words.dollars(kind.price(tier))}"
        pen.text(text, box.x + 16, box.y + 21, 15, within=box.w - 116)
        advice = f"Hold {keys.spelled(desk.settings, 'keep_placing')} to place many"
        pen.text(advice, box.x + 16, box.y + 42, theme.SMALL, theme.FAINT, within=box.w - 116)
        button(pen, Box(box.right - 92, box.y + 12, 80, 40), "Cancel", desk.put_away, size=theme.BODY)
