"""The window, and what all its screens share.

Each screen is imported when it is first shown, so that the title does not wait for the network and the bots.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pyglet.image import ImageData

from mmv_arcade.profile.settings import load_settings, save_settings
from mmv_arcade.saves.recordings import Replay, Save
from mmv_arcade.sim.board.rules import Board, Match
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import start
from mmv_arcade.ui.common.keys import key_trouble
from mmv_arcade.ui.common.screen import Screen
from mmv_arcade.ui.common.speaker import Speaker
from mmv_arcade.ui.menus.title import TitleScreen
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.system.system_window import SystemWindow
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.text_cache import icon_image

if TYPE_CHECKING:
    from mmv_arcade.challenge.pars import Pars
    from mmv_arcade.challenge.seeds import Challenge
    from mmv_arcade.content.file_watcher import FileWatcher
    from mmv_arcade.net.host import Host
    from mmv_arcade.net.invite import Invite
    from mmv_arcade.runtime.autosaver import Autosaver
    from mmv_arcade.runtime.draft import Draft
    from mmv_arcade.ui.board.network.net_session import Party

SMALLEST = 1024, 640  # every screen is laid out to fit this many points
ROOMY = 1440, 810  # in a larger window, the interface grows with it


class GameWindow(SystemWindow):
    on_error: Callable[[Exception], None] | None = None  # if set, it is told of a handler's error
    _has_failed = _left_a_screen = False

    def __init__(self, width: int = 1280, height: int = 720) -> None:
        super().__init__(width, height, "Makers Valley")
        self.settings, trouble = load_settings()
        self._trouble = trouble or key_trouble(self.settings)
        self.stage = GpuResources(self.ctx)
        self.ui = UiContext(self.ctx, self.stage.sprites)
        self.speaker = Speaker(self.settings)
        self._dress()
        gc.freeze()  # all this lives as long as the window, so the collector need never look at it

    @cached_property
    def pars(self) -> Pars:
        from mmv_arcade.challenge.pars import Pars

        return Pars()

    @property
    def point_size(self) -> float:
        """Pixels to the point."""
        return max(
            0.25, self._usual_point_size * min(self.settings.interface_scale, self.largest_scale) / 100
        )

    @property
    def largest_scale(self) -> float:
        """The largest interface, in percent, that the window has room for."""
        width, height = self.pixels
        return min(width / SMALLEST[0], height / SMALLEST[1]) / self._usual_point_size * 100

    @property
    def _usual_point_size(self) -> float:
        width, height = self.pixels
        return max(float(self.get_pixel_ratio()), min(width / ROOMY[0], height / ROOMY[1]))

    @property
    def showing(self) -> Screen[Any]:
        assert isinstance(self.current_view, Screen)
        return self.current_view

    @property
    def autosaver(self) -> Autosaver | None:
        """That of the game in play. A play-test has none, since it must not take a real game's place."""
        saving = None if self.draft_in_hand() else getattr(self.current_view, "saving", None)
        return saving.autosaver if saving else None

    def game_in_play(self) -> Save | None:
        return self.showing.game_in_play() if self.current_view else None

    def draft_in_hand(self) -> Draft | None:
        return self.showing.draft_in_hand() if self.current_view else None

    def show_title(self, challenge: Challenge | None = None) -> None:
        self._show(title := TitleScreen(self))
        if challenge:
            title.pick_challenge(challenge)

    def show_campaign(self) -> None:
        from mmv_arcade.ui.campaign.level_map import LevelMap

        self.show_title()
        self.showing.show(LevelMap(self.showing))

    def play(self, level: Level) -> None:
        with self.as_another_attempt():
            self.resume(Save(start(level)))

    @contextmanager
    def as_another_attempt(self, whatever_its_text: bool = False) -> Iterator[None]:
        """A game of the same level that is begun within this shares the autosaves of the one that it ends."""
        before = self.autosaver
        yield
        if before and (after := self.autosaver) and (whatever_its_text or after.is_of_the_level_of(before)):
            after.autosaves = before.autosaves

    def resume(self, save: Save, source: Path | None = None) -> None:
        """`source` is the file that it was loaded from."""
        if isinstance(save.session.setup, Match):
            from mmv_arcade.ui.board.local_screen import BoardScreen

            self._show(BoardScreen(self, save.session))
        else:
            from mmv_arcade.runtime.live_game import LiveGame
            from mmv_arcade.ui.power.game_screen import GameScreen

            self._show(GameScreen(self, LiveGame(save)))
        if source and self.autosaver:
            self.autosaver.autosaves.continue_from(source)

    def play_watched(self, save: Save, watch: FileWatcher, load: Callable[[], Save]) -> None:
        from mmv_arcade.ui.power.watched_screen import WatchedScreen

        self._show(WatchedScreen(self, save, watch, load))

    def edit(self, draft: Draft) -> None:
        from mmv_arcade.ui.editor.boards import editor_for

        self._show(editor_for(self, draft))

    def race(self, challenge: Challenge) -> None:
        from mmv_arcade.ui.challenge.screen import RaceScreen

        with self.as_another_attempt():
            self._show(RaceScreen(self, challenge))

    def set_up_board(self, board: Board | None = None, like: Match | None = None) -> None:
        from mmv_arcade.ui.board.setup_screen import SetupScreen

        self._show(SetupScreen(self, board, like))

    def offer_board(self, like: Match) -> None:
        from mmv_arcade.ui.board.network.hosting import HostingScreen

        self._show(HostingScreen(self, like))

    def host_board(self, host: Host) -> Party:
        from mmv_arcade.ui.board.network.net_session import Party

        self.sit_with(party := Party.hosting(host))
        return party

    def join_board(self, invite: Invite | None = None, names: Sequence[str] = ()) -> Party | None:
        from mmv_arcade.ui.board.network.joining import JoiningScreen

        self._show(joining := JoiningScreen(self, invite, names))
        return joining.party

    def sit_with(self, party: Party) -> None:
        from mmv_arcade.ui.board.network.game_screen import SharedScreen
        from mmv_arcade.ui.board.network.lobby import LobbyScreen

        self._show(SharedScreen(self, party) if party.guest.mirror else LobbyScreen(self, party))

    def watch(self, replay: Replay) -> None:
        from mmv_arcade.ui.board.replay_screen import BoardReplayScreen
        from mmv_arcade.ui.power.replay_screen import ReplayScreen

        viewer = BoardReplayScreen if isinstance(replay.recording.setup, Match) else ReplayScreen
        self._show(viewer(self, replay.recording))

    def change_setting(self, key: str, value: object) -> str | None:
        """Returns what to tell the player if it could not be kept."""
        before = self.settings.model_copy(deep=True)
        setattr(self.settings, key, value)
        if key == "full_screen":
            self._dress()
        try:
            save_settings(self.settings, before)
        except OSError as error:
            return f"This setting holds until you quit, but could not be saved: {error.strerror}."
        return None

    def dispatch_event(self, *args: Any) -> None:
        if not self.on_error:
            super().dispatch_event(*args)
        elif not self._has_failed:  # after an error, nothing may touch the game until it is rescued
            try:
                super().dispatch_event(*args)
            except Exception as error:
                self._has_failed = True
                self.on_error(error)

    def on_update(self, delta_time: float) -> None:
        # A screen is full of reference cycles, and holds textures whose size the collector cannot see.
        if self._left_a_screen:
            self._left_a_screen = False
            gc.collect()

    def close(self) -> None:
        if speaker := getattr(self, "speaker", None):  # Arcade also closes a window that failed to open
            speaker.close()
        if "pars" in vars(self):
            self.pars.close()
        super().close()

    def on_close(self) -> None:
        if isinstance(self.current_view, Screen):
            self.current_view.leave_for(self.close)
        else:
            self.close()

    def _dress(self) -> None:
        """Switching to or from full screen makes a new window, with no icon and no least size."""
        if self.fullscreen != self.settings.full_screen:
            self.set_fullscreen(self.settings.full_screen)
        if not self.fullscreen:
            self.set_minimum_size(*SMALLEST)
        self.set_icon(_icon())

    def show_screen(self, screen: Screen[Any]) -> None:
        """For one that is made, or kept, elsewhere."""
        self._show(screen)

    def _show(self, screen: Screen[Any]) -> None:
        if self._trouble:
            screen.say(self._trouble, True)
            self._trouble = None
        if isinstance(self.current_view, Screen):
            screen.pointer, self._left_a_screen = self.current_view.pointer, True
        self.show_view(screen)


def _icon() -> ImageData:
    """With its bytes as the system takes them, since pyglet is slow to shuffle them for 64-bit X11."""
    order = "BGRAAAAA" if sys.platform == "linux" and sys.maxsize > 2**32 else "RGBA"
    icon = icon_image("window")
    pixels = np.asarray(icon)[..., ["RGBA".index(band) for band in order]]
    return ImageData(*icon.size, order, pixels.tobytes(), pitch=-len(order) * icon.width)
