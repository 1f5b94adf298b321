"""The shop: its frame and its four sections."""

from collections.abc import Callable
from functools import partial

from mmv_arcade.sim.kinds import CITY
from mmv_arcade.ui.game.layout import middle_of
from mmv_arcade.ui.game.state import GameUiState
from mmv_arcade.ui.power.shop_buildings import kind_pages, plant_pages
from mmv_arcade.ui.power.shop_donations import donation_page
from mmv_arcade.ui.power.shop_pages import opens
from mmv_arcade.ui.power.shop_technology import technology_pages
from mmv_arcade.ui.power.shop_units import on_offer, unit_pages
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import bare_button, button
from mmv_arcade.ui.toolkit.layout import Box

SECTIONS: dict[str, tuple[str, Callable[[UiContext, Box, GameUiState], None]]] = {
    "Town": ("home", unit_pages),
    "Power plants": ("plant", plant_pages),
    "Cities": ("city", partial(kind_pages, kind_id=CITY)),
    "Technology": ("flask", technology_pages),
    "Donate": ("heart", donation_page),
}


def shop(ui: UiContext, state: GameUiState) -> None:
    frame = middle_of(ui.screen)
    with ui.panel(*frame, pad=20) as column:
        tabs = column.row(44, 10)
        names = [name for name in SECTIONS if name != "Town" or on_offer(state.game.level.rules)]
        for box, name in zip(tabs._replace(w=tabs.w - 44).columns(len(names), 8), names, strict=True):
            icon = SECTIONS[name][0]
            tint = theme.BLUE if name == state.shop.section else theme.TRACK
            button(ui, box, name, opens(state, section=name, item=None, tier=None, first=0), tint, icon=icon)
        bare_button(ui, (tabs.right - 14, tabs.y + 20), "Close", "close", state.put_away)
        SECTIONS[state.shop.section][1](ui, column.row(frame.bottom - 20 - column.y), state)
