"""The shop's pages for research."""

from functools import partial
from typing import NamedTuple

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.i18n import N_, _, decimal, listed, percent, pgettext
from mmv_arcade.sim.economy.research import (
    CARBON_CAPTURE,
    DEMAND_SHIFTING,
    ENERGY_STORAGE,
    Research,
    Technology,
    effect,
)
from mmv_arcade.sim.grid.components import Dispatchable, Store
from mmv_arcade.sim.kinds import BuildingKind
from mmv_arcade.sim.routing.components import Generator, Polluter
from mmv_arcade.sim.rules import Rules
from mmv_arcade.ui.common import stats, wording
from mmv_arcade.ui.common.portrait import draw_portrait
from mmv_arcade.ui.common.stats import StatRows
from mmv_arcade.ui.game.state import GameUiState
from mmv_arcade.ui.power.shop_pages import buy_button, detail, heading, opens
from mmv_arcade.ui.render.building_sprites import portrait
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.colour import Colour
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, bar, card
from mmv_arcade.ui.toolkit.layout import Box, Column


class TechText(NamedTuple):
    icon: str
    tint: Colour
    about: str
    effect: str


TECH_TEXTS = {
    CARBON_CAPTURE: TechText(
        "leaf", theme.GREEN, N_("Each step cuts the penalty of {kinds} plants."), N_("{percent} less penalty")
    ),
    ENERGY_STORAGE: TechText(
        "battery",
        theme.AMBER,
        N_("Each step raises the output of {kinds} plants."),
        N_("{percent} more power"),
    ),
}
GRID_TECH_TEXTS = {
    CARBON_CAPTURE: TechText(
        "leaf", theme.GREEN, N_("Each step cuts the carbon of {kinds} plants."), N_("{percent} less carbon")
    ),
    ENERGY_STORAGE: TechText(
        "battery", theme.AMBER, N_("Each step lets {kinds} stores hold more."), N_("{percent} more energy")
    ),
    DEMAND_SHIFTING: TechText(
        "clock",
        theme.BLUE,
        N_("Each step moves some of the peak's demand to the quiet hours."),
        N_("{percent} flatter"),
    ),
}


def technology_pages(ui: UiContext, box: Box, state: GameUiState) -> None:
    if state.shop.item:
        _details(ui, box, state, state.shop.item)
        return
    rules, body = state.game.level.rules, heading(ui, box, state, _("Choose a technology"))
    for cell, (tech_id, tech) in zip(body.columns(len(rules.techs), 12), rules.techs.items(), strict=True):
        card(ui, cell, f"tech.{tech_id}", _(tech.name), opens(state, item=tech_id))
        column = Column(cell.x + 30, cell.y + 34, cell.w - 60)
        badge(ui, column.row(112, 18).centre, *_text(rules, tech_id)[:2], radius=56)
        ui.paragraph(column, _(tech.name), theme.LARGE, max_lines=1, centred=True)
        ui.paragraph(column, _("Step {step}", step=_step(state, tech_id)), 15, theme.GOOD, centred=True)
        column.y += 10
        ui.paragraph(column, _about(rules, tech_id), 15, theme.FAINT, max_lines=3, centred=True)


def _details(ui: UiContext, box: Box, state: GameUiState, tech_id: str) -> None:
    world, rules, text, order = (
        state.game.world,
        state.game.level.rules,
        _text(state.game.level.rules, tech_id),
        Research(tech_id),
    )
    name = N_(rules.techs[tech_id].name)
    body = heading(ui, box, state, name, opens(state, item=None))
    picture, column = detail(ui, body)
    badge(ui, (picture.centre[0], picture.y + 72), text.icon, text.tint, radius=48)
    stands = Box(picture.x + 10, picture.y + 130, picture.w - 20, picture.h - 150).columns(2, 4)
    for stand, kind in zip(stands, _affected_kinds(rules, tech_id), strict=False):
        draw_portrait(ui, portrait(kind, 3), stand)
    ui.paragraph(column, _about(rules, tech_id), 15, max_lines=3)
    column.y += 8

    verdict, price = order.check(world), wording.dollars(order.price(world))
    done = isinstance(verdict, Refusal) and verdict.reason == "max"
    rows = StatRows(ui, column, 28)
    rows.add(stats.RESEARCH, _("Step reached"), _step(state, tech_id))
    rows.add(stats.MET, _("Effect now"), _(text.effect, percent=percent(effect(world, tech_id))))
    if not done:
        after = _(text.effect, percent=percent(effect(world, tech_id, steps_ahead=1)))
        rows.add(stats.NEXT, _("After the next step"), after, theme.GOOD)
        rows.add(stats.MONEY, _("Next step costs"), price)
    if last := rules.techs[tech_id].steps:
        column.y += 12
        bar(ui, column.row(14), world.resource(Technology).steps[tech_id] / last, text.tint)
    label, action = (
        _("Complete") if done else _("Buy for {amount}", amount=price),
        partial(state.order, [order], N_("researching {technology}", technology=name)),
    )
    buy_button(ui, Box(column.x, body.bottom - 52, column.w, 52), state, label, verdict, action)


def _step(state: GameUiState, tech_id: str) -> str:
    step, last = (
        state.game.world.resource(Technology).steps[tech_id],
        state.game.level.rules.techs[tech_id].steps,
    )
    return wording.out_of(step, last) if last else decimal(step)


def _text(rules: Rules, tech_id: str) -> TechText:
    return (GRID_TECH_TEXTS if rules.live_grid else TECH_TEXTS)[tech_id]


def _affected_kinds(rules: Rules, tech_id: str) -> list[BuildingKind]:
    if rules.live_grid and tech_id == CARBON_CAPTURE:
        return [kind for kind in rules.plants.values() if (unit := kind.get(Dispatchable)) and unit.carbon]
    if rules.live_grid:
        return [kind for kind in rules.plants.values() if kind.get(Store) and tech_id == ENERGY_STORAGE]
    return [
        kind
        for kind in rules.plants.values()
        if (kind[Polluter].fossil if tech_id == CARBON_CAPTURE else kind[Generator].storage)
    ]


def _about(rules: Rules, tech_id: str) -> str:
    names = [_(kind.name) for kind in _affected_kinds(rules, tech_id)]
    # Translators: it stands for {kinds} where there are none, as in "the penalty of no plants".
    kinds = listed(names) if names else pgettext("no plants", "no")
    return _(_text(rules, tech_id).about, kinds=kinds)
