"""The title screen, over an animated level. What its buttons open is imported when they are pressed."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.packs.manifest import ListedLevel
from mmv_arcade.content.shipped import shipped_levels
from mmv_arcade.engine.clock import TICKS_PER_SECOND
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.i18n import N_, _
from mmv_arcade.profile.progress import CLASSIC, recommended_level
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
from mmv_arcade.ui.toolkit.colour import Colour
from mmv_arcade.ui.toolkit.context import Action, UiContext
from mmv_arcade.ui.toolkit.controls import badge, button, card, cells_for
from mmv_arcade.ui.toolkit.layout import Box, Column

if TYPE_CHECKING:
    from mmv_arcade.ui.menus.level_picker import Found

MENU_WIDTH = 360
SLOW_DAY = 0.25  # of the game's own pace


class ModeCard(NamedTuple):
    """A way to play, as the title screen lists it."""

    id: str
    name: str
    about: str
    icon: str
    tint: Colour


MODES = (
    ModeCard("campaign", N_("Campaign"), N_("Short levels that each teach one idea"), "flag", theme.RED),
    ModeCard("endless", N_("Endless"), N_("Run a growing grid for a high score"), "pylon", theme.ORANGE),
    ModeCard("town", N_("Town"), N_("Lay out a town and watch it grow"), "home", theme.TEAL),
    ModeCard(
        "challenge", N_("Challenges"), N_("Race the bot's time on a new map"), "stopwatch", theme.PURPLE
    ),
    ModeCard("board_game", N_("Board game"), N_("Take turns with friends or bots"), "dice", theme.BLUE),
    ModeCard("editor", N_("Editor"), N_("Make and test levels of your own"), "pencil", theme.SLATE),
)


class TitleScreen(Screen[PowerScene]):
    def __init__(self, window: BaseWindow) -> None:
        level = load_level(RESOURCES / "title.toml")
        super().__init__(window, PowerScene(window.gpu, level))
        self._world = look_ahead(start(level))
        self._newest = next(iter(saves()), None)
        self._recommended = recommended_level()
        self._invitation = _invitation(self._recommended)

    def on_update(self, delta_time: float) -> None:
        light, settings = self.world_view.scene.light, self.window.settings
        self.world_view.advance_time(delta_time, running=True)
        light.follow(
            int(self.world_view.time * TICKS_PER_SECOND * SLOW_DAY), not settings.steady_light, delta_time
        )
        self.window.sounds.update(delta_time, light.night)

    def resized(self) -> None:
        screen, left = self.world_view.camera.screen, MENU_WIDTH * 0.8  # one corner is behind the menu
        self.world_view.camera.fit(Box(left, 60, screen.w - left - 16, screen.h - 70))

    def show(self, modal: Modal | None) -> None:
        super().show(modal)
        self._newest = next(iter(saves()), None)  # one may have been deleted or set aside

    def update_scene(self) -> None:
        self.world_view.show(self._world)

    def build_ui(self, ui: UiContext) -> None:
        if self.modal:
            return
        coins(ui, self.world_view)
        with ui.panel(24, 24, MENU_WIDTH, pad=18) as column:
            row = column.row(60, 12)
            badge(ui, (row.x + 29, row.y + 30), "bolt", theme.ORANGE, radius=29)
            width = ui.text("Makers", row.x + 70, row.y + 19, 34)
            ui.text("Valley", row.x + 79 + width, row.y + 19, 34, theme.GOOD)
            ui.text(
                _("Build cities. Keep the lights on."),
                row.x + 71,
                row.y + 49,
                15,
                theme.FAINT,
                max_width=row.w - 64,
            )
            self._first_buttons(ui, column)
            self._modes(ui, column)
            self._last_buttons(ui, column.row(52))

    def pick_endless(self) -> None:
        from mmv_arcade.ui.menus.endless_picker import EndlessPicker

        self.show(EndlessPicker(self))

    def _first_buttons(self, ui: UiContext, column: Column) -> None:
        (name, about), box = self._invitation, column.row(66, 6)
        play = self._play_recommended
        button(ui, box, "play_recommended", name, play, theme.GREEN, icon="play", subtitle=about, size=22)
        if self._newest:
            go_on = partial(load_save, self, self._newest.path)
            button(
                ui, column.row(38, 6), "continue", _("Continue"), go_on, theme.ORANGE, icon="next", size=17
            )
        column.y += 4

    def _modes(self, ui: UiContext, column: Column) -> None:
        actions: dict[str, Action] = {
            "campaign": self.window.open_campaign_map,
            "endless": self.pick_endless,
            "town": self.pick_town,
            "challenge": self.window.open_challenge_picker,
            "board_game": self.window.set_up_board,
            "editor": self.window.open_draft_picker,
        }
        for mode in MODES:
            box = column.row(46, 5)
            card(ui, box, mode.id, mode.name, actions[mode.id])
            badge(ui, (box.x + 28, box.centre[1]), mode.icon, mode.tint, radius=17)
            ui.text(mode.name, box.x + 54, box.y + 14, 17)
            ui.text(mode.about, box.x + 54, box.y + 33, theme.SMALL, theme.FAINT, max_width=box.w - 62)
        column.y += 5

    def _last_buttons(self, ui: UiContext, row: Box) -> None:
        buttons: list[tuple[str, str, Action, str]] = [
            ("free_play", _("Free play"), self._pick_level, "map"),
            ("load", _("Load"), partial(browse_saves, self), "folder"),
            ("replays", _("Replays"), partial(browse_replays, self), "film"),
            ("settings", _("Settings"), self.open_settings, "gear"),
            ("quit", _("Quit"), self.window.close, "power"),
        ]
        cells = cells_for(ui, row, [one[1] for one in buttons], 4)
        for cell, (id, name, action, icon) in zip(cells, buttons, strict=True):
            button(ui, cell, id, name, action, icon=icon, stacked=True)

    def _play_recommended(self) -> None:
        if not self._recommended:
            from mmv_arcade.ui.menus.endless_picker import random_game

            self.window.play(random_game().level)
            return
        try:
            found: Found = load_level(self._recommended.path)
        except BadFile as bad:
            found = bad
        self._play(self._recommended.path, found)

    def pick_town(self) -> None:
        from mmv_arcade.ui.menus.town_picker import TownPicker

        self.show(TownPicker(self, self._play))

    def _pick_level(self) -> None:
        from mmv_arcade.ui.menus.level_picker import LevelPicker

        self.show(LevelPicker(self, _("Pick a landscape"), self._play))

    def _play(self, path: Path, found: Found) -> None:
        if isinstance(found, BadFile):
            self.notify(str(found.diagnostics[0]._replace(file=path.name)), True)
        elif isinstance(found, Board):
            self.window.set_up_board(found)
        else:
            self.window.play(found)


def _invitation(recommended: ListedLevel | None) -> tuple[str, str]:
    """The first button's two lines. They number the level, as its name would mean reading its file."""
    if not recommended:
        return N_("Play Endless"), N_("A new valley, on normal")
    chapter = shipped_levels(recommended.group)
    number = chapter.index(recommended) + 1
    if recommended.group != CLASSIC:
        return N_("Next level"), N_(
            "The grid, level {number} of {levels}", number=number, levels=len(chapter)
        )
    if number == 1:
        return N_("Start here"), N_("The first level teaches the game")
    return N_("Next level"), N_("Classic, level {number}", number=number)
