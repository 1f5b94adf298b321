"""The title screen over a living valley, and the picker of landscapes."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING

from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.core.clock import TICKS_PER_SECOND
from mmv_arcade.files.levels import load_level
from mmv_arcade.files.mistakes import BadFile
from mmv_arcade.files.paths import RESOURCES
from mmv_arcade.files.shelves import saves
from mmv_arcade.files.shipped import shipped_levels
from mmv_arcade.game.level import Level
from mmv_arcade.game.power_mode import start
from mmv_arcade.game.preview import outlook
from mmv_arcade.ui import theme, words
from mmv_arcade.ui.effects.coins import coins
from mmv_arcade.ui.paint.layout import Box, Column
from mmv_arcade.ui.paint.pen import Pen
from mmv_arcade.ui.valley import Valley, photograph
from mmv_arcade.ui.views.challenge_picker import ChallengePicker
from mmv_arcade.ui.views.screen import Modal, Screen
from mmv_arcade.ui.views.shelves import browse_replays, browse_saves, load_save
from mmv_arcade.ui.widgets.controls import badge, button, card, heading
from mmv_arcade.ui.widgets.notices import veil

if TYPE_CHECKING:
    from mmv_arcade.ui.views.window import GameWindow

MENU_WIDTH = 300
SLOW_DAY = 0.25  # of the game's own pace


class TitleScreen(Screen[Valley]):
    def __init__(self, window: GameWindow) -> None:
        level = load_level(RESOURCES / "title.toml")
        super().__init__(window, Valley(window.stage, level))
        self._world = outlook(start(level))
        self._picking = False
        self._newest = next(iter(saves()), None)
        self._commands["cancel"] = self.put_away

    def on_update(self, delta_time: float) -> None:
        light, settings = self.valley.scene.light, self.window.settings
        self.valley.pass_time(delta_time, running=True)
        light.follow(
            int(self.valley.time * TICKS_PER_SECOND * SLOW_DAY), not settings.steady_light, delta_time
        )
        self.window.speaker.update(delta_time, light.night)

    def resized(self) -> None:
        screen = self.valley.camera.screen
        self.valley.camera.fit(Box(MENU_WIDTH * 0.5, 60, screen.w - MENU_WIDTH * 0.5 - 16, screen.h - 70))

    def show(self, modal: Modal | None) -> None:
        super().show(modal)
        self._newest = next(iter(saves()), None)  # one may have been deleted or set aside

    def pick_challenge(self, challenge: Challenge | None = None) -> None:
        self.show(ChallengePicker(self, challenge))

    def put_away(self) -> None:
        self._picking = False

    def compose(self, pen: Pen) -> None:
        self.valley.show(self._world)
        if self._picking:
            self._picker(pen)
            return
        if self.modal:
            return
        coins(pen, self.valley)
        with pen.panel(28, 28, MENU_WIDTH, pad=22) as column:
            row = column.row(76, 6)
            badge(pen, (row.x + 34, row.y + 36), "bolt", theme.ORANGE, radius=34)
            pen.text("Makers", row.x + 82, row.y + 18, 38)
            pen.text("Valley", row.x + 82, row.y + 56, 38, theme.GOOD)
            pen.paragraph(column, "Build cities. Keep the lights on.", 15, theme.FAINT, centred=True)
            column.y += 14
            self._menu(pen, column)

    def _menu(self, pen: Pen, column: Column) -> None:
        if self._newest:
            go_on = partial(load_save, self, self._newest.path)
            button(pen, column.row(52, 8), "Continue", go_on, theme.ORANGE, icon="next", size=20)
        for name, action, tint, icon in (
            ("Free play", partial(setattr, self, "_picking", True), theme.GREEN, "play"),
            ("Challenge", self.pick_challenge, theme.PURPLE, "stopwatch"),
            ("Makers Valley", self.window.set_up_board, theme.BLUE, "dice"),
        ):
            button(pen, column.row(52, 8), name, action, tint, icon=icon, size=20)
        column.y += 4
        load, replays, settings, leave = column.row(96).grid(2, 2, 8)
        button(pen, load, "Load", partial(browse_saves, self), icon="folder")
        button(pen, replays, "Replays", partial(browse_replays, self), icon="film")
        button(pen, settings, "Settings", self.open_settings, icon="gear")
        button(pen, leave, "Quit", self.window.close, icon="power")

    @cached_property
    def _landscapes(self) -> list[Level]:
        levels = []
        for shipped in shipped_levels("landscape"):
            try:
                levels.append(load_level(shipped.path))
            except BadFile as bad:  # one that a designer is working on must not hide the rest
                self.say(str(bad.mistakes[0]._replace(file=shipped.path.name)), True)
        return levels

    def _picker(self, pen: Pen) -> None:
        veil(pen)
        frame = Box.around(*pen.screen.centre, min(pen.screen.w - 48, 1180), min(pen.screen.h - 48, 660))
        with pen.panel(*frame, pad=20) as column:
            heading(pen, column.row(36, 10), "Pick a landscape", self.put_away)
            rows = max(2, -(-len(self._landscapes) // 2))
            cells = column.row(frame.bottom - 20 - column.y).grid(2, rows, 14)
            for cell, level in zip(cells, self._landscapes, strict=False):
                self._landscape(pen, cell, level)

    def _landscape(self, pen: Pen, cell: Box, level: Level) -> None:
        card(pen, cell, level.name, partial(self.window.play, level))
        picture = Box(cell.x + 8, cell.y + 8, cell.w * 0.6, cell.h - 16)
        pen.photo(level.name, partial(photograph, self.window.stage, level), picture, 9)
        column = Column(picture.right + 14, cell.y + 16, cell.right - picture.right - 26)
        pen.paragraph(column, level.name, 20, most=2)
        column.y += 6
        pen.paragraph(
            column, level.description, theme.BODY, theme.FAINT, most=int((cell.bottom - column.y - 40) // 18)
        )
        pen.text(
            f"Start with {words.dollars(level.money)}",
            column.x,
            cell.bottom - 22,
            15,
            theme.GOOD,
            within=column.w,
        )
