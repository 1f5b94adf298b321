"""Moves the camera: directly for the player's input, and with easing when the game points at a tile."""

import math
from collections.abc import Callable

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.ui.render.camera import HALF_WIDTH, Camera, above
from mmv_arcade.ui.toolkit.layout import Box, Point

ZOOM_STEP = 1.2
SIDE_PANELS, BARS = 350, 170  # points from the edges of the screen
EASE_RATE = 12  # the exponential decay of the remaining distance, per second


class CameraController:
    def __init__(self, camera: Camera, room: Callable[[], Box] | None = None) -> None:
        """The whole map is fitted in `room` if that is given, and otherwise between the `panels`."""
        self._camera, self._room = camera, room
        self.panels: Callable[[], list[Box]] = list
        self._destination: Point | None = None
        self._whole_map: tuple[Point, float] | None = None

    def drag(self, dx: float, dy: float) -> None:
        self._destination = None
        self._camera.pan(dx, dy)

    def zoom(self, steps: float, point: Point | None = None) -> None:
        self._destination = None
        self._camera.zoom_at(point or self._camera.screen.centre, ZOOM_STEP**steps)

    def show_whole_map(self) -> None:
        camera = self._camera
        if self._room:
            camera.fit(self._room())
        else:
            camera.fit_between(self.panels())
        self._whole_map, self._destination = (camera.centre, camera.zoom), None

    def follow_resize(self) -> None:
        """Refit the whole map to the window, unless the player has moved the camera."""
        if self._whole_map in (None, (self._camera.centre, self._camera.zoom)):
            self.show_whole_map()

    def go_to(self, tile: Tile) -> None:
        self._destination = above(tile)

    def scroll_into_view(self, tile: Tile) -> None:
        """Move to a tile, unless it is already clear of the panels."""
        screen = self._camera.screen
        clear = Box(SIDE_PANELS, BARS, screen.w - 2 * SIDE_PANELS, screen.h - 2 * BARS)
        if not clear.contains(self._camera.to_screen(above(tile))):
            self.go_to(tile)

    def uncover(self, tile: Tile, cover: Box) -> None:
        """Scroll a tile out to the right of a panel that would hide it."""
        camera = self._camera
        cover, (x, y) = cover.inset(-16 - HALF_WIDTH * camera.zoom), camera.to_screen(above(tile))
        if cover.contains((x, y)):
            self._destination = camera.centre[0] - (cover.right - x) / camera.zoom, camera.centre[1]

    def ease(self, seconds: float, smoothly: bool) -> None:
        if self._destination is None:
            return
        camera, (x, y), (goal_x, goal_y) = self._camera, self._camera.centre, self._destination
        share = 1 - math.exp(-EASE_RATE * seconds) if smoothly else 1
        camera.look_at((x + (goal_x - x) * share, y + (goal_y - y) * share))
        if math.dist((x, y), camera.centre) * camera.zoom < 0.5:
            self._destination = None
