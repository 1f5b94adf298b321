"""The shop: its frame and its four sections."""

from collections.abc import Callable
from functools import partial

from mmv_arcade.i18n import N_, _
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
from mmv_arcade.ui.toolkit.controls import button, icon_button
from mmv_arcade.ui.toolkit.layout import Box

SECTIONS: dict[str, tuple[str, str, Callable[[UiContext, Box, GameUiState], None]]] = {
    "town": (N_("Town"), "home", unit_pages),
    "plants": (N_("Power plants"), "plant", plant_pages),
    "cities": (N_("Cities"), "city", partial(kind_pages, kind_id=CITY)),
    "technology": (N_("Technology"), "flask", technology_pages),
    "donate": (N_("Donate"), "heart", donation_page),
}


def shop(ui: UiContext, state: GameUiState) -> None:
    frame = middle_of(ui.screen)
    with ui.panel(*frame, pad=20) as column:
        tabs = column.row(44, 10)
        ids = [id for id in SECTIONS if id != "town" or on_offer(state.game.level.rules)]
        if (rules := state.game.level.rules).live_grid:  # its build bar has the rest
            ids = ["technology"] if rules.is_town and not rules.projects else ["technology", "donate"]
        for box, id in zip(tabs._replace(w=tabs.w - 44).columns(len(ids), 8), ids, strict=True):
            name, icon, __ = SECTIONS[id]
            tint = theme.BLUE if id == state.shop.section else theme.TRACK
            button(
                ui,
                box,
                f"shop.{id}",
                name,
                opens(state, section=id, item=None, tier=None, first=0),
                tint,
                icon=icon,
            )
        icon_button(ui, (tabs.right - 14, tabs.y + 20), "close", _("Close"), "close", state.dismiss)
        SECTIONS[state.shop.section][2](ui, column.row(frame.bottom - 20 - column.y), state)
