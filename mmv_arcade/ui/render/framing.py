"""Finds the largest view of a map that no panel covers."""

from collections.abc import Sequence

import numpy as np

from mmv_arcade.ui.toolkit.layout import Box, Point

STEP = 6  # points between the places that are tried
CLEARANCE = 4  # points
# Separating axes for a map and a box: horizontal, vertical, and normal to the map's edges.
AXES = np.array([(1, 0), (0, 1), (0.5, 1), (-0.5, 1)])
AXES = np.concatenate([AXES, -AXES])


def largest_clear_view(
    land: Sequence[Point], whole: Box, screen: Box, panels: Sequence[Box], nearest: float
) -> tuple[float, Point]:
    """Return the zoom, up to `nearest`, and the screen point for the world's origin.

    `whole` stays on screen, and the convex shape `land` stays clear of the panels. Both are relative to that
    origin.
    """
    x, y = np.meshgrid(np.arange(screen.x, screen.right, STEP), np.arange(screen.y, screen.bottom, STEP))
    places = np.stack([x.ravel(), y.ravel()])
    zooms = np.min(
        [
            (places[0] - screen.x) / -whole.x,
            (screen.right - places[0]) / whole.right,
            (places[1] - screen.y) / -whole.y,
            (screen.bottom - places[1]) / whole.bottom,
        ],
        axis=0,
    )
    along, reach = AXES @ places, (AXES @ np.transpose(land)).max(axis=1, keepdims=True)
    for box in (panel.inset(-CLEARANCE) for panel in panels):
        corners = [(box.x, box.right, box.x, box.right), (box.y, box.y, box.bottom, box.bottom)]
        # Two convex shapes are apart if there is a gap between them along any one axis.
        gaps = (AXES @ corners).min(axis=1, keepdims=True) - along
        zooms = np.minimum(zooms, (gaps / reach).max(axis=0))

    # Trade a little size for a position nearer the centre.
    zooms = np.minimum(zooms, nearest)
    off_centre = np.hypot(places[0] - screen.centre[0], places[1] - screen.centre[1]) / screen.w
    best = (zooms * (1 - 0.2 * off_centre)).argmax()
    return float(zooms[best]), (float(places[0, best]), float(places[1, best]))
