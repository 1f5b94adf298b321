"""The isometric projection and the camera.

There are three coordinate spaces: tiles; the world, which is the whole scene in pixels at zoom 1; and the
screen, in points.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.ui.render.framing import largest_clear_view
from mmv_arcade.ui.toolkit.layout import Box, Point

FAR_ZOOM = 0.22  # below it a tile is under 30 points wide, and less detail is drawn
HALF_WIDTH, HALF_HEIGHT, RISE = 64.0, 32.0, 78.38
NEAREST, FARTHEST = 2.0, 0.15
ROOF_HEIGHT = 0.5  # the height kept clear above the tiles when the whole map is shown
TALLEST, LONGEST_SHADOW = 300, 430  # of any building, in the world, from the middle of its tile
TALLEST_REACH = math.ceil(TALLEST / (2 * HALF_HEIGHT)) + 1  # in tiles, along x and y together
MAX_DENSITY = 2.4  # pixels per world unit; sprites are baked at 2, and blur much beyond that


def project(x: Any, y: Any, z: Any = 0) -> tuple[Any, Any]:
    """Convert tile coordinates to world coordinates. Takes numbers or arrays."""
    return (x - y) * HALF_WIDTH, (x + y) * HALF_HEIGHT - z * RISE


def unproject(point: tuple[Any, Any]) -> tuple[Any, Any]:
    across, down = point[0] / HALF_WIDTH, point[1] / HALF_HEIGHT
    return (down + across) / 2, (down - across) / 2


def above(tile: Tile, z: float = 0) -> Point:
    """The world point over the middle of a tile."""
    return project(tile.x + 0.5, tile.y + 0.5, z)


def tiles_in_front(tile: Tile) -> list[Tile]:
    """The tiles from which the tallest building could cover this one, front first, and the tile last."""
    steps = reversed(range(TALLEST_REACH))
    return [Tile(tile.x + n + dx, tile.y + n + dy) for n in steps for dx, dy in ((1, 0), (0, 1), (0, 0))]


def thickness(width: int, height: int) -> float:
    """The height of the ground's cut sides, in world units."""
    return min(44 + (width + height) * 1.2, 120)


@dataclass
class Camera:
    columns: int
    rows: int
    screen: Box = field(default_factory=lambda: Box(0, 0, 1280, 720))
    centre: Point = (0, 0)
    zoom: float = 1.0
    point_size: float = 1.0  # in pixels

    def to_screen(self, point: Point) -> Point:
        x, y = self.screen.centre
        return x + (point[0] - self.centre[0]) * self.zoom, y + (point[1] - self.centre[1]) * self.zoom

    def to_world(self, point: Point) -> Point:
        x, y = self.screen.centre
        return self.centre[0] + (point[0] - x) / self.zoom, self.centre[1] + (point[1] - y) / self.zoom

    def tile_under(self, point: Point) -> Tile:
        x, y = unproject(self.to_world(point))
        return Tile(math.floor(x), math.floor(y))

    @property
    def view_box(self) -> Box:
        """The part of the world that is on screen."""
        return Box.around(*self.centre, self.screen.w / self.zoom, self.screen.h / self.zoom)

    def look_at(self, point: Point) -> None:
        """Centre the camera on a world point, clamped to the map."""
        x, y = unproject(point)
        self.centre = project(min(max(x, 0), self.columns), min(max(y, 0), self.rows))

    def pan(self, dx: float, dy: float) -> None:
        """Drag the view by this many points."""
        self.look_at((self.centre[0] - dx / self.zoom, self.centre[1] - dy / self.zoom))

    def zoom_at(self, point: Point, factor: float) -> None:
        """Zoom, keeping what is under the screen point in place."""
        anchor = self.to_world(point)
        farthest = max(FARTHEST, min(0.5, self._zoom_to_fit(self.screen) * 0.8, self.zoom))
        self.zoom = min(max(self.zoom * factor, farthest), self._max_zoom)
        x, y = self.to_screen(anchor)
        self.pan(point[0] - x, point[1] - y)

    def fit(self, box: Box, farthest: float = FARTHEST) -> None:
        """Fit the whole map in this part of the screen, or its middle if that would zoom out too far."""
        self.zoom = min(max(self._zoom_to_fit(box), farthest), self._max_zoom, 1.5)
        (x, y), (box_x, box_y), (screen_x, screen_y) = self._bounds.centre, box.centre, self.screen.centre
        self.centre = x + (screen_x - box_x) / self.zoom, y + (screen_y - box_y) / self.zoom

    def fit_between(self, panels: Sequence[Box]) -> None:
        """Show the whole map as large as it can be with no tile under a panel."""
        middle, (x, y) = project(self.columns / 2, self.rows / 2), (self.columns / 2, self.rows / 2)
        land = [project(dx, dy, z) for dx in (-x, x) for dy in (-y, y) for z in (0, ROOF_HEIGHT)]
        whole = self._bounds._replace(x=self._bounds.x - middle[0], y=self._bounds.y - middle[1])
        zoom, at = largest_clear_view(land, whole, self.screen.inset(8), panels, min(self._max_zoom, 1.5))
        self.zoom, self.centre = max(zoom, FARTHEST), middle
        if zoom >= FARTHEST:
            self.pan(at[0] - self.screen.centre[0], at[1] - self.screen.centre[1])

    @property
    def _max_zoom(self) -> float:
        return min(NEAREST, MAX_DENSITY / self.point_size)

    @property
    def _bounds(self) -> Box:
        sides, headroom = self.columns + self.rows, 1.5 * RISE
        height = headroom + sides * HALF_HEIGHT + thickness(self.columns, self.rows)
        return Box(-self.rows * HALF_WIDTH, -headroom, sides * HALF_WIDTH, height)

    def _zoom_to_fit(self, box: Box) -> float:
        return min(box.w / self._bounds.w, box.h / self._bounds.h)
