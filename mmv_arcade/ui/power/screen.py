"""A power game on screen, whether it is played or watched: the map, the HUD and the popups."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from mmv_arcade.engine.bins import AmountOverflow
from mmv_arcade.engine.events import Event
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.runtime.live_game import SPEEDS, LiveGame
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.events import News
from mmv_arcade.sim.glassbox.scheduler import Cued
from mmv_arcade.sim.rank import Standing, cities_for
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.power import marks, popups
from mmv_arcade.ui.power.graphs import graphs
from mmv_arcade.ui.power.hud import hud
from mmv_arcade.ui.power.preview_panel import ghost_tag, placing_panel
from mmv_arcade.ui.power.scene import Valley
from mmv_arcade.ui.power.shop import shop
from mmv_arcade.ui.power.sidebar import next_alert, sidebar
from mmv_arcade.ui.power.state import Desk
from mmv_arcade.ui.power.tags import map_tags
from mmv_arcade.ui.render.effects.celebration import Celebration
from mmv_arcade.ui.render.effects.coins import coins
from mmv_arcade.ui.render.light import SWING
from mmv_arcade.ui.render.lines import Line
from mmv_arcade.ui.toolkit.context import Pen
from mmv_arcade.ui.toolkit.layout import Box, Point
from mmv_arcade.ui.toolkit.quads import Floats
from mmv_arcade.ui.town import layers, panels
from mmv_arcade.ui.town.scene import in_sight

if TYPE_CHECKING:
    from mmv_arcade.ui.app.window import GameWindow

SOUNDS: dict[str, str] = {
    News.BUILT: "build",
    News.UPGRADED: "upgrade",
    News.SCRAPPED: "scrap",
    News.FUELLED: "fuel",
    News.RESEARCHED: "research",
    News.DONATED: "donate",
    News.PAINTED: "pave",
    News.RAN_DRY: "alert",
    News.LIT: "power_on",
    News.BLACKOUT: "blackout",
    News.LEVEL_UP: "level_up",
    News.INCIDENT: "card",
    News.WON: "win",
    News.LOST: "lose",
}


class PowerScreen(Screen[Valley]):
    def __init__(self, window: GameWindow, game: LiveGame) -> None:
        super().__init__(window, Valley(window.stage, game.level))
        self.game = game
        self.desk = Desk(game, self.valley, window.settings, self.say)
        self.steer_with(self.desk.steering)
        self.desk.steering.panels = self._standing_panels
        self.toast_floor += panels.BAR + 8 if self.valley.town else 0
        self._celebration: Celebration | None = None
        self._planned: list[Line] = []
        self._commands |= {
            "pause": self._toggle_pause,
            **{f"speed_{speed}": partial(self._set_speed, speed) for speed in SPEEDS},
            "graphs": partial(self.desk.toggle_window, "graphs"),
            "reach": partial(self.desk.toggle_overlay, "reach"),
            "supply": partial(self.desk.toggle_overlay, "supply"),
            "cancel": lambda: self.desk.put_away() or self._commands["menu"](),
        }

    def on_update(self, delta_time: float) -> None:
        game, light = self.game, self.valley.scene.light
        running = not (game.paused or self.modal)
        self._advance(delta_time, running)
        self._react(game.take_events())
        self.valley.pass_time(delta_time, running)
        swing = 0 if self.window.settings.steady_light else SWING[game.speed]
        light.follow(game.session.tick, swing, delta_time)
        self.window.speaker.update(delta_time, light.night)
        self.move_camera(delta_time)

    def furnish(self) -> None:
        desk, pointer = self.desk, self.map_pointer
        self.valley.show(self.game.grid, self.game.revision, desk.selected)
        if self.valley.town:
            self.valley.town.into_tick = self.game.into_tick
        if desk.stroke and self.pointer:
            desk.stroke = desk.stroke[0], self.valley.camera.tile_under(self.pointer)
        # A popup says what is considered as it is drawn, after the map: so the map's tags lag one frame.
        if desk.placing and pointer:
            desk.considered = Build(desk.placing.kind, self._tile_for(pointer), desk.placing.tier)
        elif not desk.building:
            desk.considered = None
        self._planned = marks.planned_lines(desk)

    def compose(self, pen: Pen) -> None:
        desk, pointer = self.desk, self.map_pointer
        if desk.overlay == "reach":
            marks.reach_numbers(pen, desk)
        quiet = self.game.paused or self.modal or desk.considered or desk.overlay
        if not quiet and coins(pen, self.valley):
            self.window.speaker.play("coin")
        map_tags(pen, desk, self._planned)

        desk.pointed_out = None
        hud(pen, desk)
        self._bottom_row(pen)
        if desk.window:
            {"shop": shop, "graphs": graphs, "maps": layers.picker}[desk.window](pen, desk)
        else:
            self._round_the_map(pen)
        if desk.brush:
            panels.brush_panel(pen, desk, self.pointer)
        elif desk.placing:
            if pointer:
                ghost_tag(pen, desk, pointer)
            placing_panel(pen, desk)
        else:
            desk.considered = None
            popups.popup(pen, desk)
        if desk.window:
            self._celebration = None
        elif self._celebration:
            self._celebration.draw(pen, self.valley.time, self.valley.lively)

    def marks(self) -> tuple[Floats, Floats]:
        sprites, pointer = self.window.stage.sprites, self.map_pointer
        tile = self._tile_for(pointer) if pointer else None
        return marks.under(sprites, self.desk, tile), marks.over(sprites, self.desk, self._planned)

    def put_away(self) -> None:
        self.desk.put_away()

    def click_map(self, point: Point) -> None:
        tile = self._tile_for(point)
        if self.desk.placing:
            self.desk.place(tile, "keep_placing" in self.held)
        elif (vehicle := self._vehicle_at(point)) is not None:
            self.desk.put_away()
            self.desk.vehicle = vehicle
        elif tile in self.valley.figures or self._is_worth_inspecting(tile):
            self.window.speaker.play("open")
            self.desk.select(tile)
            self.desk.steering.uncover(tile, popups.PLACE)
        else:
            self.desk.put_away()

    def begin_stroke(self, point: Point) -> bool:
        if self.desk.brush:
            self.desk.stroke = (self.valley.camera.tile_under(point),) * 2
        return self.desk.brush is not None

    def end_stroke(self, point: Point) -> None:
        if self.desk.stroke:
            self.desk.stroke = self.desk.stroke[0], self.valley.camera.tile_under(point)
            self.desk.finish_stroke()

    def _vehicle_at(self, point: Point) -> int | None:
        camera, town = self.valley.camera, self.valley.town
        return town.vehicles.near(camera.to_world(point), max(13, 5 / camera.zoom)) if town else None

    def _is_worth_inspecting(self, tile: Tile) -> bool:
        on_the_map = self.game.level.ground.at(tile) is not None
        return bool(self.valley.town) and on_the_map and tile != self.desk.selected

    def _advance(self, seconds: float, running: bool) -> None:
        try:
            if running:
                self.game.advance(seconds)
        except AmountOverflow as overflow:
            self._halt(str(overflow))

    def _halt(self, cause: str) -> None:
        raise NotImplementedError

    def _bottom_row(self, pen: Pen) -> None:
        raise NotImplementedError

    def _round_the_map(self, pen: Pen) -> None:
        """The panels that stand whenever no window is open, but for the HUD and the bottom row."""
        self._side(pen)
        if self.valley.town:
            panels.figures(pen, self.desk)
            panels.tool_bar(pen, self.desk)

    def _compose_standing(self, pen: Pen) -> None:
        hud(pen, self.desk)
        self._bottom_row(pen)
        self._round_the_map(pen)

    def _standing_panels(self) -> list[Box]:
        """What covers the map once menus are closed. It is composed for measuring, and never shown."""
        pen, desk = self.window.pen, self.desk
        pen.compose(self._compose_standing)
        boxes = [*pen.page.panels, *(spot.box for spot in pen.page.spots if spot.name == "Shop")]
        if desk.selected or desk.vehicle is not None:
            boxes.append(popups.PLACE)
        return [*boxes, next_alert(pen)]

    def _side(self, pen: Pen) -> None:
        pointer = self.map_pointer
        legend = partial(
            layers.legend, desk=self.desk, pointed_at=pointer and self.valley.camera.tile_under(pointer)
        )
        sidebar(pen, self.desk, legend if self.desk.layer else None)

    def _tile_for(self, point: Point) -> Tile:
        """The tile that a click here means. A second click reaches a building that another one hides."""
        if self.desk.placing or self.desk.brush:
            return self.valley.camera.tile_under(point)
        tagged, under = (
            [tile for box, tile in self.desk.tags if box.holds(point)],
            self.valley.camera.tile_under(point),
        )
        # A tag gives way to the buildings that it covers, unless it is a sign on its own tile.
        own = [under] if under in tagged else []
        found = list(dict.fromkeys([*own, *self.valley.buildings_under(point), *tagged]))
        if self.desk.selected in found:
            return found[(found.index(self.desk.selected) + 1) % len(found)]
        return found[0] if found else under

    def _toggle_pause(self) -> None:
        self.game.paused = not self.game.paused

    def _set_speed(self, speed: int) -> None:
        self.game.speed, self.game.paused = speed, False

    def _react(self, events: list[Event]) -> None:
        self.valley.react(events)
        for story in (event.story for event in events):
            if isinstance(story, Cued) and story.cue.kind == "audio" and self._can_hear(story):
                self.window.speaker.cue(story.cue.name)
        for name in dict.fromkeys(event.name for event in events if event.name in SOUNDS):
            if name == News.LEVEL_UP and not self.game.revision:
                continue  # the level's own cities, and no feat of the player's
            self.window.speaker.play(SOUNDS[name])
            if name == News.LEVEL_UP:
                self._celebrate(self.game.world.the(Standing).best)

    def _can_hear(self, story: Cued) -> bool:
        cells = np.array(story.cells, dtype=np.int64)
        return (
            not cells.size or in_sight(cells, self.game.level.ground.width, self.valley.camera.sight).size > 0
        )

    def _celebrate(self, level: int) -> None:
        text = f"Tier {level} is now in the shop"
        if level > self.game.level.rules.max_tier:
            text = f"{cities_for(level):,} cities are lit"
        if self.desk.window:  # the banner would cover its top
            self.say(f"Level {level}! {text}.", False)
        else:
            self._celebration = Celebration(f"Level {level}!", text, self.valley.time)
