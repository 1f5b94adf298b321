"""A town's sidebar: the goal, the overlay's legend, and the alerts."""

import re
from functools import partial

import numpy as np

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.ui.power.sidebar import WIDTH, draw_sidebar
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge
from mmv_arcade.ui.toolkit.layout import Box, Column
from mmv_arcade.ui.town_screen import overlays
from mmv_arcade.ui.town_screen.alerts import TownAlert, alerts, remedy_for
from mmv_arcade.ui.town_screen.layout import minimap_box
from mmv_arcade.ui.town_screen.state import TownUiState

MOST_ALERTS, SPACING, MORE_HEIGHT = 5, 5, 22
SIZE, LINE = theme.SMALL, 17


def sidebar(ui: UiContext, state: TownUiState, pointed_at: Tile | None) -> None:
    """The first alert is given in full, and the others by their first sentence."""
    legend = partial(overlays.legend, state=state, pointed_at=pointed_at) if state.layer else None
    x, bottom = ui.screen.w - theme.MARGIN - WIDTH, minimap_box(ui).y - SPACING
    y, active = draw_sidebar(ui, state, legend, (), None, bottom), alerts(state)
    state.marked_alert, first = "", state.alert_page if state.alert_page < len(active) else 0
    shown = 0
    for alert in active[first:][:MOST_ALERTS]:
        problem, remedy = _sentences(alert.words)
        room = WIDTH - 52 - (ui.measure(f"{alert.cells.size:,}", 12) + 6 if alert.cells.size > 1 else 0)
        lines = [(line, theme.INK) for line in ui.wrap(problem, room, SIZE, 3)]
        if remedy and not shown:
            lines += [(line, theme.FAINT) for line in ui.wrap(remedy, WIDTH - 52, SIZE, 4)]
        box = Box(x, y, WIDTH, max(len(lines) * LINE + 14, 36))
        if box.bottom > bottom - MORE_HEIGHT * (shown > 0 and len(active) > shown + 1):
            break
        with ui.panel(*box):
            action, tip = partial(_follow, state, alert), alert.words if shown and remedy else ""
            if ui.hit_region(box, f"alert.{alert.id}", problem, action, tip):
                state.marked_alert = alert.id
            badge(ui, (x + 20, y + 18), *alert.symbol, radius=12)
            column = Column(x + 40, box.centre[1] - len(lines) * LINE / 2, WIDTH - 52)
            for line, ink in lines:
                ui.text(line, column.x, column.row(LINE).centre[1], SIZE, ink)
            if alert.cells.size > 1:
                ui.text(f"{alert.cells.size:,}", box.right - 11, y + 17, 12, theme.FAINT, "right")
        y, shown = box.bottom + SPACING, shown + 1
    if shown < len(active) and y + MORE_HEIGHT - SPACING <= bottom:
        box, left = Box(x + WIDTH - 120, y, 120, MORE_HEIGHT - 2), len(active) - first - shown
        ui.box(box, theme.SLATE, 10)
        ui.text(f"{left:,} more" if left else "Back to the first", *box.centre, 12, theme.PANEL, "centre")
        ui.hit_region(box, "more_alerts", "More alerts", partial(setattr, state, "alert_page", first + shown))
    state.alert_page = first


def _sentences(words: str) -> tuple[str, str]:
    """The first sentence, and the rest."""
    first, *rest = re.split(r"(?<=[.!?]) ", words, maxsplit=1)
    return first, "".join(rest)


def _follow(state: TownUiState, alert: TownAlert) -> None:
    """Go to the alert's place, or with each click to another. With no place, take its remedy."""
    grid = state.game.world.resource(Layers).grid
    if alert.cells.size:
        here = np.flatnonzero(alert.cells == grid.of(state.selected)) if state.selected else ()
        place = here[0] + 1 if len(here) else alert.cells.size // 2
        state.jump_to(grid.tile(int(alert.cells[place % alert.cells.size])))
    elif remedy := remedy_for(state, alert.words):
        remedy.action()
    else:
        state.notify(alert.words, False)
