"""The shop's page for giving money to the valley."""

from functools import partial

from mmv_arcade.files import limits
from mmv_arcade.power.donations import funding
from mmv_arcade.power.orders import Donate
from mmv_arcade.power.treasury import donated
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.paint.layout import Box, Column
from mmv_arcade.ui.paint.pen import Action, Pen
from mmv_arcade.ui.widgets.controls import bar, button
from mmv_arcade.ui.widgets.shop_pages import buy_button, heading, opens

STEPS = (10, 100, 1_000, 10_000)


def donation_page(pen: Pen, box: Box, desk: Desk) -> None:
    body = heading(pen, box, desk, f"You have given {words.dollars(donated(desk.game.world))} to the valley")
    _amount(pen, body._replace(w=300), desk)
    _projects(pen, Box(body.x + 324, body.y, body.w - 324, body.h), desk)


def _amount(pen: Pen, box: Box, desk: Desk) -> None:
    def choose(amount: int) -> Action:
        return opens(desk, amount=min(max(amount, STEPS[0]), limits.NUMBER))

    amount, column = desk.shop.amount, Column(box.x, box.y, box.w)
    shown = column.row(76, 12)
    pen.box(shown, theme.WELL, 12)
    pen.text(words.dollars(amount), *shown.centre, 34, align="centre", within=shown.w - 20)
    for sign, mark in ((1, "+"), (-1, "−")):
        for cell, step in zip(column.row(40, 8).columns(len(STEPS), 6), STEPS, strict=True):
            button(pen, cell, f"{mark}{step:,}", choose(amount + sign * step), size=theme.BODY)
    if missing := next((p.cost - share for p, share in funding(desk.game.world) if share < p.cost), 0):
        button(pen, column.row(40), "Enough for the next project", choose(missing), size=theme.BODY)

    order, give = Donate(amount), Box(box.x, box.bottom - 52, box.w, 52)
    action = partial(desk.order, [order], f"donating {words.dollars(amount)}")
    buy_button(pen, give, desk, f"Give {words.dollars(amount)}", order.check(desk.game.world), action, "Give")


def _projects(pen: Pen, box: Box, desk: Desk) -> None:
    shares = funding(desk.game.world)
    for row, (project, share) in zip(box.grid(1, len(shares), 0), shares, strict=True):
        y, done = row.centre[1], share == project.cost
        pen.disc(row.x + 11, y, 11, theme.GREEN if done else theme.TRACK)
        pen.icon("check" if done else "heart", row.x + 11, y, 13)
        pen.text(project.name, row.x + 30, y, theme.BODY, theme.INK if share else theme.FAINT, within=190)
        bar(pen, Box(row.x + 228, y - 5, row.w - 326, 10), share / project.cost, theme.GREEN)
        text, ink = (
            ("Funded", theme.GOOD) if done else (f"{words.dollars(project.cost - share)} to go", theme.FAINT)
        )
        pen.text(text, row.right, y, theme.BODY, ink, "right", 92)
