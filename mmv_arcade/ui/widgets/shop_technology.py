"""The shop's pages for research."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mmv_arcade.core.orders import Refusal
from mmv_arcade.power.orders import Research
from mmv_arcade.power.rules import Rules
from mmv_arcade.power.technology import CARBON_CAPTURE, ENERGY_STORAGE, Technology, effect
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.paint.colour import Colour
from mmv_arcade.ui.paint.layout import Box, Column
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.widgets.controls import badge, bar, card, fact
from mmv_arcade.ui.widgets.shop_pages import buy_button, detail, heading, turn_to


class Telling(NamedTuple):
    icon: str
    tint: Colour
    about: str
    effect: str


TELLINGS = {
    CARBON_CAPTURE: Telling(
        "leaf", theme.GREEN, "Each step cuts the penalty of {} plants.", "{}% less penalty"
    ),
    ENERGY_STORAGE: Telling(
        "battery", theme.AMBER, "Each step raises the output of {} plants.", "{}% more power"
    ),
}


def technology_pages(pen: Pen, box: Box, desk: Desk) -> None:
    if desk.shop.item:
        _details(pen, box, desk, desk.shop.item)
        return
    rules, body = desk.game.level.rules, heading(pen, box, desk, "Choose a technology")
    for cell, (tech_id, tech) in zip(body.columns(len(rules.techs), 12), rules.techs.items(), strict=True):
        card(pen, cell, tech.name, partial(turn_to, desk, replace(desk.shop, item=tech_id)))
        column = Column(cell.x + 30, cell.y + 34, cell.w - 60)
        badge(pen, column.row(112, 18).centre, TELLINGS[tech_id].icon, TELLINGS[tech_id].tint, radius=56)
        pen.paragraph(column, tech.name, theme.FIGURE, most=1, centred=True)
        pen.paragraph(column, f"Step {_step(desk, tech_id)}", 15, theme.GOOD, centred=True)
        column.y += 10
        pen.paragraph(column, _about(rules, tech_id), 15, theme.FAINT, most=3, centred=True)


def _details(pen: Pen, box: Box, desk: Desk, tech_id: str) -> None:
    world, rules, telling, order = (
        desk.game.world,
        desk.game.level.rules,
        TELLINGS[tech_id],
        Research(tech_id),
    )
    name = rules.techs[tech_id].name
    body = heading(pen, box, desk, name, replace(desk.shop, item=None))
    picture, column = detail(pen, body)
    badge(pen, picture.centre, telling.icon, telling.tint, radius=80)
    pen.paragraph(column, _about(rules, tech_id), 15, most=3)
    column.y += 8

    verdict, price = order.check(world), words.dollars(order.price(world))
    done = isinstance(verdict, Refusal) and verdict.reason == "max"
    fact(pen, column.row(28), "flask", theme.PURPLE, "Step reached", _step(desk, tech_id))
    fact(
        pen, column.row(28), "check", theme.TEAL, "Effect now", telling.effect.format(effect(world, tech_id))
    )
    if not done:
        after = telling.effect.format(effect(world, tech_id, steps_ahead=1))
        fact(pen, column.row(28), "up", theme.BLUE, "After the next step", after, theme.GOOD)
        fact(pen, column.row(28), "dollar", theme.GREEN, "Next step costs", price)
    if last := rules.techs[tech_id].steps:
        column.y += 12
        bar(pen, column.row(14), world.the(Technology).steps[tech_id] / last, telling.tint)
    label, action = (
        "Complete" if done else f"Buy for {price}",
        partial(desk.order, [order], f"researching {name}"),
    )
    buy_button(pen, Box(column.x, body.bottom - 52, column.w, 52), desk, label, verdict, action)


def _step(desk: Desk, tech_id: str) -> str:
    step, last = desk.game.world.the(Technology).steps[tech_id], desk.game.level.rules.techs[tech_id].steps
    return f"{step:,} of {last:,}" if last else f"{step:,}"


def _about(rules: Rules, tech_id: str) -> str:
    helped = [
        kind.name
        for kind in rules.plants.values()
        if (kind.fossil if tech_id == CARBON_CAPTURE else kind.storage)
    ]
    return TELLINGS[tech_id].about.format(" and ".join(helped) or "no")
