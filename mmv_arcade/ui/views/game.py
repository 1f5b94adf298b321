"""The power game's screen."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from mmv_arcade.core.events import Event
from mmv_arcade.core.grid import Tile
from mmv_arcade.game.level import Level
from mmv_arcade.glassbox.bins import AmountOverflow
from mmv_arcade.power.dead_end import is_dead_end
from mmv_arcade.power.news import News
from mmv_arcade.power.orders import Build
from mmv_arcade.power.standing import Standing, cities_for
from mmv_arcade.ui import words
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.effects.celebration import Celebration
from mmv_arcade.ui.effects.coins import coins
from mmv_arcade.ui.live_game import SPEEDS, LiveGame
from mmv_arcade.ui.paint.layout import Box, Point
from mmv_arcade.ui.paint.pen import Action, Pen
from mmv_arcade.ui.paint.quads import Floats
from mmv_arcade.ui.scene.light import SWING
from mmv_arcade.ui.scene.lines import Line
from mmv_arcade.ui.valley import Valley
from mmv_arcade.ui.views import game_marks
from mmv_arcade.ui.views.game_dialogs import GameDialogs
from mmv_arcade.ui.views.screen import Screen
from mmv_arcade.ui.widgets import popups
from mmv_arcade.ui.widgets.graphs import graphs
from mmv_arcade.ui.widgets.hud import hud
from mmv_arcade.ui.widgets.outcome import ghost_tag, placing_panel
from mmv_arcade.ui.widgets.shop import shop
from mmv_arcade.ui.widgets.sidebar import alerts, sidebar
from mmv_arcade.ui.widgets.tags import map_tags
from mmv_arcade.ui.widgets.toolbar import toolbar

if TYPE_CHECKING:
    from mmv_arcade.ui.views.window import GameWindow

PAN_SPEED = 700  # points a second
ZOOM_STEP = 1.2
PANS = {"pan_left": (1, 0), "pan_right": (-1, 0), "pan_up": (0, 1), "pan_down": (0, -1)}
SOUNDS: dict[str, str] = {
    News.BUILT: "build",
    News.UPGRADED: "upgrade",
    News.SCRAPPED: "scrap",
    News.FUELLED: "fuel",
    News.RESEARCHED: "research",
    News.DONATED: "donate",
    News.RAN_DRY: "alert",
    News.LIT: "power_on",
    News.BLACKOUT: "blackout",
    News.LEVEL_UP: "level_up",
    News.WON: "win",
    News.LOST: "lose",
}


class GameScreen(Screen):
    def __init__(self, window: GameWindow, level: Level) -> None:
        super().__init__(window, Valley(window.stage, level))
        self.game = LiveGame(level)
        self.desk = Desk(self.game, self.valley, window.settings, self.say)
        self._dialogs = GameDialogs(self)
        self._celebration: Celebration | None = None
        self._planned: list[Line] = []
        self._stuck = self._low_on_fuel = False
        self._whole_map_view: object = None
        self._commands: dict[str, Action] = {
            "pause": self._toggle_pause,
            **{f"speed_{speed}": partial(self._set_speed, speed) for speed in SPEEDS},
            "shop": partial(self.desk.toggle_window, "shop"),
            "graphs": partial(self.desk.toggle_window, "graphs"),
            "reach": partial(self.desk.toggle_overlay, "reach"),
            "supply": partial(self.desk.toggle_overlay, "supply"),
            "again": lambda: self.desk.pick_up(self.desk.last_placed),
            "fuel_all": self.desk.fuel_all,
            "undo": self._ask_undo,
            "menu": lambda: self.show(self._dialogs.menu()),
            "cancel": lambda: self.desk.put_away() or self._commands["menu"](),
            "zoom_in": lambda: self.zoom_map(self.valley.camera.screen.centre, 1),
            "zoom_out": lambda: self.zoom_map(self.valley.camera.screen.centre, -1),
            "whole_map": self._see_whole_map,
        }
        if level.goal:
            self.show(self._dialogs.briefing())

    def on_update(self, delta_time: float) -> None:
        game, light = self.game, self.valley.scene.light
        running = not (game.paused or self.modal)
        if running:
            try:
                game.advance(delta_time)
            except AmountOverflow as overflow:
                self.show(self._dialogs.overflow(str(overflow)))
        self._react(game.take_events())
        self._watch_for_trouble()
        self.valley.pass_time(delta_time, running)
        light.follow(
            game.session.tick, 0 if self.window.settings.steady_light else SWING[game.speed], delta_time
        )
        self.window.speaker.update(delta_time, light.night)
        self._move_camera(delta_time)

    def compose(self, pen: Pen) -> None:
        desk, pointer = self.desk, self.map_pointer
        self.valley.show(self.game.grid, self.game.revision)
        # A popup says what is considered as it is drawn, after the map: so the map's tags lag one frame.
        if desk.placing or not desk.building:
            tile = self.valley.camera.tile_under(pointer) if pointer else None
            desk.considered = (
                Build(desk.placing.kind, tile, desk.placing.tier) if desk.placing and tile else None
            )
        self._planned = game_marks.planned_lines(desk)
        if desk.overlay == "reach":
            game_marks.reach_numbers(pen, desk)
        if not self.game.paused and not desk.considered and not self.modal and coins(pen, self.valley):
            self.window.speaker.play("coin")
        map_tags(pen, desk, self._planned)

        desk.pointed_out = None
        hud(pen, desk)
        toolbar(pen, desk, self._commands)
        if desk.window:
            (shop if desk.window == "shop" else graphs)(pen, desk)
        else:
            sidebar(pen, desk)
        if desk.placing:
            if pointer:
                ghost_tag(pen, desk, pointer)
            placing_panel(pen, desk)
        else:
            desk.considered = None
            popups.popup(pen, desk)
        if self._celebration:
            self._celebration.draw(pen, self.valley.time, self.valley.lively)

    def marks(self) -> tuple[Floats, Floats]:
        sprites, pointer = self.window.stage.sprites, self.map_pointer
        tile = self._tile_for(pointer) if pointer else None
        return game_marks.under(sprites, self.desk, tile), game_marks.over(sprites, self.desk, self._planned)

    def resized(self, before: Box) -> None:
        """Until the player moves the map, it keeps filling the window."""
        camera = self.valley.camera
        if self._whole_map_view in (None, (camera.centre, camera.zoom)):
            self._see_whole_map()

    def command(self, name: str) -> None:
        if action := self._commands.get(name):
            action()

    def put_away(self) -> None:
        self.desk.put_away()

    def click_map(self, point: Point) -> None:
        tile = self._tile_for(point)
        if self.desk.placing:
            self.desk.place(tile, "keep_placing" in self.held)
        elif tile in self.valley.figures:
            self.window.speaker.play("open")
            self.desk.select(tile, clear_of=popups.PLACE.inset(-30))
        else:
            self.desk.put_away()

    def drag_map(self, dx: float, dy: float) -> None:
        self.desk.destination = None
        self.valley.camera.pan(dx, dy)

    def zoom_map(self, point: Point, steps: float) -> None:
        self.desk.destination = None
        self.valley.camera.zoom_at(point, ZOOM_STEP**steps)

    def undo(self) -> None:
        what = self.game.moments[-1].what
        self.game.undo()
        self.desk.put_away()
        self.show(None)
        self._stuck = False
        self.say(f"Undid {what}.", False)
        self.window.speaker.play("undo")

    def _tile_for(self, point: Point) -> Tile:
        """The tile that a click here means. A second click reaches a building that another one hides."""
        found = [] if self.desk.placing else self.valley.buildings_under(point)
        if self.desk.selected in found:
            return found[(found.index(self.desk.selected) + 1) % len(found)]
        return found[0] if found else self.valley.camera.tile_under(point)

    def _ask_undo(self) -> None:
        if not self.game.moments:
            self.say("There is nothing to undo.", True)
        elif dialog := self._dialogs.long_undo():
            self.show(dialog)
        else:
            self.undo()

    def _toggle_pause(self) -> None:
        self.game.paused = not self.game.paused

    def _set_speed(self, speed: int) -> None:
        self.game.speed, self.game.paused = speed, False

    def _see_whole_map(self) -> None:
        camera = self.valley.camera
        camera.fit(Box(8, 30, camera.screen.w - 16, camera.screen.h - 70))
        self._whole_map_view, self.desk.destination = (camera.centre, camera.zoom), None

    def _move_camera(self, seconds: float) -> None:
        for name in self.held & PANS.keys() if not self.modal else ():
            self.drag_map(*(way * PAN_SPEED * seconds for way in PANS[name]))
        camera, goal = self.valley.camera, self.desk.destination
        if goal is None:
            return
        before = camera.centre
        share = 1 - math.exp(-12 * seconds) if self.valley.lively else 1
        camera.look_at((before[0] + (goal[0] - before[0]) * share, before[1] + (goal[1] - before[1]) * share))
        if math.dist(before, camera.centre) * camera.zoom < 0.5:
            self.desk.destination = None

    def _react(self, events: list[Event]) -> None:
        self.valley.react(events)
        for name in dict.fromkeys(event.name for event in events):
            self.window.speaker.play(SOUNDS[name])
            if name == News.LEVEL_UP:
                self._celebrate(self.game.world.the(Standing).best)
            elif name in (News.WON, News.LOST):
                self._celebration = None
                self.show(self._dialogs.won() if name == News.WON else self._dialogs.lost())

    def _celebrate(self, level: int) -> None:
        unlocked = level <= self.game.level.rules.max_tier
        text = (
            f"Tier {level} is now in the shop"
            if unlocked
            else f"{words.count(cities_for(level), 'city', 'cities')} lit"
        )
        self._celebration = Celebration(f"Level {level}!", text, self.valley.time)

    def _watch_for_trouble(self) -> None:
        low = any(alert.name == "Low on fuel" for alert in self.desk.finding("alerts", alerts))
        if low and not self._low_on_fuel:
            self.window.speaker.play("alert")
        self._low_on_fuel = low
        if not self.modal:
            stuck = self.desk.finding("dead end", is_dead_end)
            if stuck and not self._stuck:
                self.show(self._dialogs.dead_end())
            self._stuck = stuck
