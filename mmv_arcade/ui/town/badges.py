"""The badges on a town's map, over what is broken and over those who complain."""

import numpy as np

from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.ui.common.stats import TintedIcon
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.view_culler import inside
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.town.alerts import alerts
from mmv_arcade.ui.town.state import TownUiState

MARKED_ALERTS = 3
RADIUS = 11
NEAR_SPACING, FAR_SPACING = 64, 170  # the least points between badges
NEAR_ZOOM = 0.5  # from which the spacing grows as the camera goes out
ROW = 2**20  # from a square's number to that of the one below it
AROUND = np.add.outer((-ROW, 0, ROW), (-1, 0, 1)).ravel()
BROKEN = TintedIcon("wrench", theme.PURPLE)


def complaint_badges(ui: UiContext, state: TownUiState) -> None:
    """Over what is broken and those who make serious complaints, or the one that the pointer is on."""
    camera = state.world_view.camera
    about = camera.zoom, state.marked_alert, state.layer
    for symbol, points in state.unhurried("badges", lambda _: _badges(state), about):
        for point in points[inside(camera.view_box, points.real, points.imag)].tolist():
            ui.marker(*symbol, camera.to_screen((point.real, point.imag)), RADIUS)


def thinned(points: np.ndarray, spacing: float, taken: np.ndarray) -> np.ndarray:
    """Some of the points, each at least `spacing` from the others and from those `taken`. All are x + yj."""
    squares, firsts = np.unique(_squares(points, spacing), return_index=True)
    points, parities, count = points[firsts], squares // ROW % 2 * 2 + squares % 2, len(taken)
    for parity in range(4):  # squares of one parity never touch, so their points need not be compared
        own = parities == parity
        chosen = points[own]
        if len(taken):
            order = np.argsort(held := _squares(taken, spacing))
            near = order.take(np.searchsorted(held[order], squares[own, None] + AROUND), mode="clip")
            chosen = chosen[(abs(taken[near] - chosen[:, None]) >= spacing).all(axis=1)]
        taken = np.concatenate([taken, chosen])
    return taken[count:]


def _squares(points: np.ndarray, side: float) -> Ints:
    """A number for the square of a grid in which each point lies."""
    return np.asarray(points.imag // side * ROW + points.real // side, dtype=np.int64)


def _badges(state: TownUiState) -> list[tuple[TintedIcon, np.ndarray]]:
    """For the whole map, so that a pan does not change the choice."""
    zoom, active = state.world_view.camera.zoom, alerts(state)
    spacing = min(NEAR_SPACING * max(NEAR_ZOOM / zoom, 1) ** 2, FAR_SPACING)
    grid = state.game.world.resource(Layers).grid
    if marked := [(one.symbol, one.cells) for one in active if one.id == state.marked_alert]:
        spacing = NEAR_SPACING  # to show how far it spreads
    elif not state.layer:
        serious = [
            (one.symbol, one.cells) for one in active if one.symbol.tint == theme.RED and one.cells.size
        ]
        broken = np.array([grid.of(tile) for tile in state.broken().values()], dtype=np.int64)
        # The rarest first, so that it is not crowded out.
        marked = [(BROKEN, broken), *sorted(serious[:MARKED_ALERTS], key=lambda one: one[1].size)]
    found, taken = [], np.zeros(0, dtype=complex)
    for symbol, cells in marked:
        y, x = np.divmod(cells, grid.width)
        across, down = project(x + 0.5, y + 0.5, 0.5)
        found.append((symbol, points := thinned(across + down * 1j, spacing / zoom, taken)))
        taken = np.concatenate([taken, points])
    return found
