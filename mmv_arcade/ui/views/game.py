"""The power game's screen."""

from __future__ import annotations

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
from mmv_arcade.ui.desk import Desk
from mmv_arcade.ui.effects.celebration import Celebration
from mmv_arcade.ui.effects.coins import coins
from mmv_arcade.ui.live_game import SPEEDS, LiveGame
from mmv_arcade.ui.paint.layout import Point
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
from mmv_arcade.ui.widgets.sidebar import LOW_ON_FUEL, alerts, sidebar
from mmv_arcade.ui.widgets.tags import map_tags
from mmv_arcade.ui.widgets.toolbar import toolbar

if TYPE_CHECKING:
    from mmv_arcade.ui.views.window import GameWindow

PAN_SPEED = 700  # points a second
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
            "zoom_in": partial(self.desk.steering.zoom, 1),
            "zoom_out": partial(self.desk.steering.zoom, -1),
            "whole_map": self.desk.steering.see_whole_map,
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
        swing = 0 if self.window.settings.steady_light else SWING[game.speed]
        light.follow(game.session.tick, swing, delta_time)
        self.window.speaker.update(delta_time, light.night)
        self._move_camera(delta_time)

    def compose(self, pen: Pen) -> None:
        desk, pointer = self.desk, self.map_pointer
        self.valley.show(self.game.grid, self.game.revision)
        # A popup says what is considered as it is drawn, after the map: so the map's tags lag one frame.
        if desk.placing and pointer:
            desk.considered = Build(desk.placing.kind, self._tile_for(pointer), desk.placing.tier)
        elif not desk.building:
            desk.considered = None
        self._planned = game_marks.planned_lines(desk)
        if desk.overlay == "reach":
            game_marks.reach_numbers(pen, desk)
        quiet = self.game.paused or self.modal or desk.considered or desk.overlay
        if not quiet and coins(pen, self.valley):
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

    def resized(self) -> None:
        self.desk.steering.follow_resize()

    def command(self, name: str) -> None:
        if action := self._commands.get(name):
            action()

    def leave(self) -> None:
        self._dialogs.quit()

    def put_away(self) -> None:
        self.desk.put_away()

    def click_map(self, point: Point) -> None:
        tile = self._tile_for(point)
        if self.desk.placing:
            self.desk.place(tile, "keep_placing" in self.held)
        elif tile in self.valley.figures:
            self.window.speaker.play("open")
            self.desk.select(tile)
            self.desk.steering.uncover(tile, popups.PLACE)
        else:
            self.desk.put_away()

    def drag_map(self, dx: float, dy: float) -> None:
        self.desk.steering.drag(dx, dy)

    def zoom_map(self, point: Point, steps: float) -> None:
        self.desk.steering.zoom(steps, point)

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
        if self.desk.placing:
            return self.valley.camera.tile_under(point)
        tagged = [tile for box, tile in self.desk.tags if box.holds(point)]
        found = list(dict.fromkeys([*tagged, *self.valley.buildings_under(point)]))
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

    def _move_camera(self, seconds: float) -> None:
        for name in self.held & PANS.keys() if not self.modal else ():
            self.drag_map(*(way * PAN_SPEED * seconds for way in PANS[name]))
        self.desk.steering.glide(seconds, self.valley.lively)

    def _react(self, events: list[Event]) -> None:
        self.valley.react(events)
        for name in dict.fromkeys(event.name for event in events):
            if name == News.LEVEL_UP and not self.game.revision:
                continue  # the level's own cities, and no feat of the player's
            self.window.speaker.play(SOUNDS[name])
            if name == News.LEVEL_UP:
                self._celebrate(self.game.world.the(Standing).best)
            elif name in (News.WON, News.LOST):
                self._celebration = None
                self.show(self._dialogs.won() if name == News.WON else self._dialogs.lost())

    def _celebrate(self, level: int) -> None:
        text = f"Tier {level} is now in the shop"
        if level > self.game.level.rules.max_tier:
            text = f"{cities_for(level):,} cities are lit"
        self._celebration = Celebration(f"Level {level}!", text, self.valley.time)

    def _watch_for_trouble(self) -> None:
        low = any(alert.name == LOW_ON_FUEL for alert in self.desk.finding("alerts", alerts))
        if low and not self._low_on_fuel:
            self.window.speaker.play("alert")
        self._low_on_fuel = low
        if not self.modal:
            stuck = self.desk.finding("dead end", is_dead_end)
            if stuck and not self._stuck:
                self.show(self._dialogs.dead_end())
            self._stuck = stuck
