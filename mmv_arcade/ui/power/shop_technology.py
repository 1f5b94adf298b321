"""The shop's pages for research."""

from functools import partial
from typing import NamedTuple

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.sim.buildings.orders import Research
from mmv_arcade.sim.economy.research import CARBON_CAPTURE, ENERGY_STORAGE, Technology, effect
from mmv_arcade.sim.rules import PlantKind, Rules
from mmv_arcade.ui.common import facts, wording
from mmv_arcade.ui.common.facts import Facts
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.power.shop_pages import buy_button, detail, heading, opens
from mmv_arcade.ui.power.state import Desk
from mmv_arcade.ui.render.building_sprites import portrait
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.controls import badge, bar, card
from mmv_arcade.ui.toolkit.layout import Box, Column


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
        card(pen, cell, tech.name, opens(desk, item=tech_id))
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
    body = heading(pen, box, desk, name, opens(desk, item=None))
    picture, column = detail(pen, body)
    badge(pen, (picture.centre[0], picture.y + 72), telling.icon, telling.tint, radius=48)
    stands = Box(picture.x + 10, picture.y + 130, picture.w - 20, picture.h - 150).columns(2, 4)
    for stand, kind in zip(stands, _helped(rules, tech_id), strict=False):
        draw_portrait(pen, portrait(kind, 3), stand)
    pen.paragraph(column, _about(rules, tech_id), 15, most=3)
    column.y += 8

    verdict, price = order.check(world), wording.dollars(order.price(world))
    done = isinstance(verdict, Refusal) and verdict.reason == "max"
    rows = Facts(pen, column, 28)
    rows.add(facts.RESEARCH, "Step reached", _step(desk, tech_id))
    rows.add(facts.MET, "Effect now", telling.effect.format(effect(world, tech_id)))
    if not done:
        after = telling.effect.format(effect(world, tech_id, steps_ahead=1))
        rows.add(facts.NEXT, "After the next step", after, theme.GOOD)
        rows.add(facts.MONEY, "Next step costs", price)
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


def _helped(rules: Rules, tech_id: str) -> list[PlantKind]:
    return [
        kind for kind in rules.plants.values() if (kind.fossil if tech_id == CARBON_CAPTURE else kind.storage)
    ]


def _about(rules: Rules, tech_id: str) -> str:
    return TELLINGS[tech_id].about.format(" and ".join(kind.name for kind in _helped(rules, tech_id)) or "no")
