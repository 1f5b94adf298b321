"""The title screen, over an animated level. What its buttons open is imported when they are pressed."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mmv_arcade.content.levels import load_level
from mmv_arcade.engine.clock import TICKS_PER_SECOND
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.profile.save_slots import saves
from mmv_arcade.sim.board.rules import Board
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.preview import look_ahead
from mmv_arcade.ui.common.loading import browse_replays, browse_saves, load_save
from mmv_arcade.ui.common.screen import Modal, Screen
from mmv_arcade.ui.common.window import BaseWindow
from mmv_arcade.ui.game.coins import coins
from mmv_arcade.ui.game.scene import PowerScene
from mmv_arcade.ui.toolkit import theme
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.controls import badge, button
from mmv_arcade.ui.toolkit.layout import Box, Column

if TYPE_CHECKING:
    from mmv_arcade.ui.menus.level_picker import Found

MENU_WIDTH = 300
SLOW_DAY = 0.25  # of the game's own pace


class TitleScreen(Screen[PowerScene]):
    def __init__(self, window: BaseWindow) -> None:
        level = load_level(RESOURCES / "title.toml")
        super().__init__(window, PowerScene(window.gpu, level))
        self._world = look_ahead(start(level))
        self._newest = next(iter(saves()), None)

    def on_update(self, delta_time: float) -> None:
        light, settings = self.world_view.scene.light, self.window.settings
        self.world_view.advance_time(delta_time, running=True)
        light.follow(
            int(self.world_view.time * TICKS_PER_SECOND * SLOW_DAY), not settings.steady_light, delta_time
        )
        self.window.sounds.update(delta_time, light.night)

    def resized(self) -> None:
        screen = self.world_view.camera.screen
        self.world_view.camera.fit(Box(MENU_WIDTH * 0.5, 60, screen.w - MENU_WIDTH * 0.5 - 16, screen.h - 70))

    def show(self, modal: Modal | None) -> None:
        super().show(modal)
        self._newest = next(iter(saves()), None)  # one may have been deleted or set aside

    def update_scene(self) -> None:
        self.world_view.show(self._world)

    def build_ui(self, ui: UiContext) -> None:
        if self.modal:
            return
        coins(ui, self.world_view)
        with ui.panel(28, 28, MENU_WIDTH, pad=22) as column:
            row = column.row(76, 6)
            badge(ui, (row.x + 34, row.y + 36), "bolt", theme.ORANGE, radius=34)
            ui.text("Makers", row.x + 82, row.y + 18, 38)
            ui.text("Valley", row.x + 82, row.y + 56, 38, theme.GOOD)
            ui.paragraph(column, "Build cities. Keep the lights on.", 15, theme.FAINT, centred=True)
            column.y += 14
            self._menu(ui, column)

    def _menu(self, ui: UiContext, column: Column) -> None:
        if self._newest:
            go_on = partial(load_save, self, self._newest.path)
            button(ui, column.row(46, 6), "continue", "Continue", go_on, theme.ORANGE, icon="next", size=20)
        for id, name, action, tint, icon in (
            ("campaign", "Campaign", self.window.open_campaign_map, theme.RED, "flag"),
            ("free_play", "Free play", self._pick_level, theme.GREEN, "play"),
            ("living_valley", "Living Valley", self._pick_town, theme.TEAL, "home"),
            ("challenge", "Challenge", self.window.open_challenge_picker, theme.PURPLE, "stopwatch"),
            ("board_game", "Board game", self.window.set_up_board, theme.BLUE, "dice"),
        ):
            button(ui, column.row(46, 6), id, name, action, tint, icon=icon, size=20)
        column.y += 4
        button(ui, column.row(38, 6), "editor", "Editor", self.window.open_draft_picker, icon="pencil")
        load, replays, settings, leave = column.row(82).grid(2, 2, 6)
        button(ui, load, "load", "Load", partial(browse_saves, self), icon="folder")
        button(ui, replays, "replays", "Replays", partial(browse_replays, self), icon="film")
        button(ui, settings, "settings", "Settings", self.open_settings, icon="gear")
        button(ui, leave, "quit", "Quit", self.window.close, icon="power")

    def _pick_town(self) -> None:
        from mmv_arcade.ui.menus.town_picker import TownPicker

        self.show(TownPicker(self, self._play))

    def _pick_level(self) -> None:
        from mmv_arcade.ui.menus.level_picker import LevelPicker

        self.show(LevelPicker(self, "Pick a landscape", self._play))

    def _play(self, path: Path, found: Found) -> None:
        if isinstance(found, BadFile):
            self.notify(str(found.diagnostics[0]._replace(file=path.name)), True)
        elif isinstance(found, Board):
            self.window.set_up_board(found)
        else:
            self.window.play(found)
