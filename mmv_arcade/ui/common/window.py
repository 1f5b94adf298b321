"""The window as its screens see it: shared services, and navigation to other screens by name."""

from __future__ import annotations

import gc
import sys
from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import arcade
import numpy as np
from pyglet.image import ImageData

from mmv_arcade.content.catalogues import load_language
from mmv_arcade.content.packs.manifest import Pack, packs_folder
from mmv_arcade.engine.recording import Recording
from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.i18n import _, language, pseudo
from mmv_arcade.profile.settings import load_settings, save_settings
from mmv_arcade.saves.recordings import Replay, Save
from mmv_arcade.sim.board.rules import Board, Match
from mmv_arcade.sim.level import Level
from mmv_arcade.ui.common.keys import key_binding_error
from mmv_arcade.ui.common.sound_player import SoundPlayer
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.system.languages import system_languages
from mmv_arcade.ui.system.system_window import SystemWindow
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.draw_cache import DrawCache
from mmv_arcade.ui.toolkit.text_cache import icon_image

if TYPE_CHECKING:
    from mmv_arcade.challenge.livesplit_client import LiveSplitClient
    from mmv_arcade.challenge.pars import Pars
    from mmv_arcade.challenge.seeds import Challenge
    from mmv_arcade.content.file_watcher import FileWatcher
    from mmv_arcade.net.host import Host
    from mmv_arcade.net.invite import Invite
    from mmv_arcade.runtime.draft import Draft

ICONS = RESOURCES / "icons"
SMALLEST = 1024, 640  # every screen is laid out to fit this many points
REFERENCE_SIZE = 1440, 810  # in a larger window, the interface grows with it


class BaseWindow(SystemWindow):
    """Holds the settings, graphics and sound. `ui.app` implements the navigation methods."""

    def __init__(self, width: int = 1280, height: int = 720) -> None:
        super().__init__(width, height, "Makers Valley")
        self.settings, error = load_settings()
        self.apply_language()
        self._settings_error = error or key_binding_error(self.settings)
        self.gpu = GpuResources(self.ctx)
        self.ui = UiContext(self.ctx, self.gpu.sprites, ICONS)
        self.packs_on: list[Pack] = []  # for each new game, until the window closes
        self.sounds = SoundPlayer(self.settings)
        self._apply_window_mode()
        gc.freeze()  # all this lives as long as the window, so the collector need never look at it

    @cached_property
    def pars(self) -> Pars:
        from mmv_arcade.challenge.pars import Pars

        return Pars()

    @cached_property
    def livesplit(self) -> LiveSplitClient:
        from mmv_arcade.challenge.livesplit_client import LiveSplitClient

        return LiveSplitClient()

    @property
    def point_size(self) -> float:
        """Pixels to the point."""
        return max(0.25, self._base_point_size * min(self.settings.interface_scale, self.largest_scale) / 100)

    @property
    def largest_scale(self) -> float:
        """The largest interface, in percent, that the window has room for."""
        width, height = self.pixels
        return min(width / SMALLEST[0], height / SMALLEST[1]) / self._base_point_size * 100

    @property
    def _base_point_size(self) -> float:
        width, height = self.pixels
        return max(float(self.get_pixel_ratio()), min(width / REFERENCE_SIZE[0], height / REFERENCE_SIZE[1]))

    def change_setting(self, key: str, value: object) -> str | None:
        """Change and save a setting. Returns an error message if it could not be saved."""
        before = self.settings.model_copy(deep=True)
        setattr(self.settings, key, value)
        if key == "full_screen":
            self._apply_window_mode()
        elif key == "language":
            self.apply_language()
            self.ui.draw_cache = DrawCache()
        try:
            save_settings(self.settings, before)
        except OSError as error:
            return _(
                "This setting holds until you quit, but could not be saved: {cause}.", cause=error.strerror
            )
        return None

    def apply_language(self) -> None:
        """Read the catalogues of the language that is set: the game's, and the installed packs'."""
        wanted = [self.settings.language] if self.settings.language else system_languages()
        packs = sorted(packs_folder().glob("[!.]*"))
        language.use(pseudo.pseudo_language() if pseudo.CODE in wanted else load_language(wanted, packs))

    def close(self) -> None:
        if sounds := getattr(self, "sounds", None):  # Arcade also closes a window that failed to open
            sounds.close()
        if "pars" in vars(self):
            self.pars.close()
        if "livesplit" in vars(self):
            self.livesplit.close()
        super().close()

    def _apply_window_mode(self) -> None:
        """Apply the full-screen setting. Switching makes a new window, with no icon or minimum size."""
        if self.fullscreen != self.settings.full_screen:
            self.set_fullscreen(self.settings.full_screen)
        if not self.fullscreen:
            self.set_minimum_size(*SMALLEST)
        self.set_icon(_icon())

    # Navigation.

    @abstractmethod
    def show_screen(self, screen: arcade.View) -> None:
        """Show a screen that the caller has made or kept."""

    @abstractmethod
    def show_title(self, challenge: Challenge | None = None) -> None:
        """Show the title screen, with the challenge picker open if a challenge is given."""

    @abstractmethod
    def show_campaign(self, chapter: str | None = None) -> None:
        """Show the title screen with the campaign map open."""

    @abstractmethod
    def show_endless(self) -> None:
        """Show the title screen with the endless game's picker open."""

    @abstractmethod
    def show_towns(self) -> None:
        """Show the title screen with the town's picker open."""

    @abstractmethod
    def open_campaign_map(self, chapter: str | None = None) -> None:
        """Open the campaign map over the current screen."""

    @abstractmethod
    def open_challenge_picker(self, challenge: Challenge | None = None) -> None:
        """Open the challenge picker over the current screen."""

    @abstractmethod
    def open_draft_picker(self) -> None:
        """Open the list of levels to edit over the current screen."""

    @abstractmethod
    def play(self, level: Level) -> None:
        """Start a game of the level."""

    @abstractmethod
    def resume(self, save: Save, source: Path | None = None) -> None:
        """Continue a saved game of any mode. `source` is the file that it was loaded from."""

    @abstractmethod
    def play_watched(self, save: Save, watch: FileWatcher, load: Callable[[], Save]) -> None:
        """Play a game that restarts from `load` whenever its files change."""

    @abstractmethod
    def watch(self, replay: Replay) -> None:
        """Play back a replay of any mode."""

    @abstractmethod
    def race(self, challenge: Challenge) -> None:
        """Start a ranked run."""

    @abstractmethod
    def edit(self, draft: Draft) -> None:
        """Open the draft in the editor."""

    @abstractmethod
    def play_test(self, editor: arcade.View, level: Level) -> None:
        """Play the level, with a way back to the editor."""

    @abstractmethod
    def watch_bot_run(self, editor: arcade.View, recording: Recording) -> None:
        """Play back the bot's game, with a way back to the editor."""

    @abstractmethod
    def set_up_board(self, board: Board | None = None, like: Match | None = None) -> None:
        """Show the set-up of a board game, filled in from `like`."""

    @abstractmethod
    def show_hosting_form(self, like: Match) -> None:
        """Show the form for hosting a board game over the network."""

    @abstractmethod
    def host_board(self, host: Host) -> object:
        """Show the lobby or the game that `host` serves."""

    @abstractmethod
    def join_board(self, invite: Invite | None = None, names: Sequence[str] = ()) -> object:
        """Show the form for joining a board game, and connect if there is an invite."""

    @abstractmethod
    def sharing_autosaves(self, even_if_edited: bool = False) -> AbstractContextManager[None]:
        """A context in which a new game of the same level takes over the autosaves of the old one."""


def _icon() -> ImageData:
    """The window icon in the system's byte order, since pyglet is slow to convert it for 64-bit X11."""
    order = "BGRAAAAA" if sys.platform == "linux" and sys.maxsize > 2**32 else "RGBA"
    icon = icon_image(ICONS, "window")
    pixels = np.asarray(icon)[..., ["RGBA".index(band) for band in order]]
    return ImageData(*icon.size, order, pixels.tobytes(), pitch=-len(order) * icon.width)
