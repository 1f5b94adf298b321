"""Pictures of a power game in progress, with no window on screen. Importing this does not import Arcade."""

from __future__ import annotations

import os
from functools import cache
from typing import TYPE_CHECKING

from mmv_arcade.sim.level import Level
from mmv_arcade.ui.app.launch import NoWindow, hidden_window

if TYPE_CHECKING:
    from PIL import Image

    from mmv_arcade.engine.session import Session
    from mmv_arcade.ui.game.scene import PowerScene
    from mmv_arcade.ui.render.gpu_resources import GpuResources
    from mmv_arcade.ui.system.native import NativeWindow

FORKED = 'A forked process cannot use the OpenGL context of its parent. Start it with the "spawn" method.'
SETTLING_SECONDS = 60  # longer than any fade of the light or the sky


class OffscreenView:
    """The whole map of one game."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._scene: PowerScene | None = None

    def picture(self, session: Session) -> Image.Image:
        window, gpu, process = _context()
        if process != os.getpid():
            raise NoWindow(FORKED)
        window.switch_to()
        if self._scene is None:
            from mmv_arcade.ui.game.scenes import scene_for

            assert isinstance(session.setup, Level)
            self._scene = scene_for(gpu, session.setup)
            self._scene.fit_whole_map(self._size)
            self._scene.animated = False
        self._scene.show(session.world, revision=session.tick + len(session.orders))
        self._scene.advance_time(SETTLING_SECONDS, running=False)
        self._scene.scene.light.follow(session.tick, 1, SETTLING_SECONDS)
        picture = self._scene.render_preview(self._size)
        window.ctx.gc()  # a window on screen does this as it flips
        return picture


@cache
def _context() -> tuple[NativeWindow, GpuResources, int]:
    """One for the process, with its id."""
    window = hidden_window()
    from mmv_arcade.ui.render.gpu_resources import GpuResources

    return window, GpuResources(window.ctx), os.getpid()
