"""Moves the camera: directly for the player's input, and with easing when the game points at a tile."""

import math
from collections.abc import Callable

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.ui.render.camera import HALF_WIDTH, Camera, above
from mmv_arcade.ui.toolkit.layout import Box, Point

ZOOM_STEP = 1.2
SIDE_PANELS, BARS = 350, 170  # points from the edges of the screen
EASE_RATE = 12  # the exponential decay of the remaining distance, per second
SLOW_REDRAW, WHEEL_REST = 0.15, 0.2  # seconds
TIMED_FRAMES = 2  # after a zoom; its redraw is in the first or the second


class CameraController:
    def __init__(self, camera: Camera, room: Callable[[], Box] | None = None) -> None:
        """The whole map is fitted in `room` if that is given, and otherwise between the `panels`."""
        self._camera, self._room = camera, room
        self.panels: Callable[[], list[Box]] = list
        self._destination: Point | None = None
        self._whole_map: tuple[Point, float] | None = None
        self._is_slow, self._frames_to_time = False, 0
        self._put_off: tuple[float, Point] | None = None  # steps of zoom, and their centre
        self._rested: float | None = None  # seconds since the frame in which the last of them came

    def drag(self, dx: float, dy: float) -> None:
        self._destination = None
        self._camera.pan(dx, dy)

    def zoom(self, steps: float, point: Point | None = None) -> None:
        """A zoom redraws the whole view. If the last was slow, steps add up until the wheel rests."""
        self._destination = None
        steps += self._put_off[0] if self._put_off else 0
        self._put_off, self._rested = (steps, point or self._camera.screen.centre), None
        if not self._is_slow:
            self._apply_zoom()

    def show_whole_map(self) -> None:
        camera = self._camera
        if self._room:
            camera.fit(self._room())
        else:
            camera.fit_between(self.panels())
        self._whole_map, self._destination, self._put_off = (camera.centre, camera.zoom), None, None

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
        self._follow_zoom(seconds)
        if self._destination is None:
            return
        camera, (x, y), (goal_x, goal_y) = self._camera, self._camera.centre, self._destination
        share = 1 - math.exp(-EASE_RATE * seconds) if smoothly else 1
        camera.look_at((x + (goal_x - x) * share, y + (goal_y - y) * share))
        if math.dist((x, y), camera.centre) * camera.zoom < 0.5:
            self._destination = None

    def _follow_zoom(self, seconds: float) -> None:
        if self._frames_to_time:
            self._frames_to_time -= 1
            if seconds >= SLOW_REDRAW or not self._frames_to_time:
                self._is_slow, self._frames_to_time = seconds >= SLOW_REDRAW, 0
        if self._put_off:
            self._rested = 0.0 if self._rested is None else self._rested + seconds
            if self._rested >= WHEEL_REST:
                self._apply_zoom()

    def _apply_zoom(self) -> None:
        assert self._put_off
        (steps, point), self._put_off = self._put_off, None
        self._camera.zoom_at(point, ZOOM_STEP**steps)
        self._frames_to_time = TIMED_FRAMES
