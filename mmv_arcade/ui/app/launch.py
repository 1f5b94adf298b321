"""Starts Arcade, or explains in one sentence why it cannot. Importing this does not import Arcade."""

from __future__ import annotations

import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mmv_arcade.engine.gc_pause import gc_paused
from mmv_arcade.ui.app.deferred_import import deferred_import

if TYPE_CHECKING:
    from mmv_arcade.sim.board.rules import Board
    from mmv_arcade.sim.level import Level
    from mmv_arcade.ui.app.window import GameWindow
    from mmv_arcade.ui.system.native import NativeWindow

NO_DISPLAY = "Makers Valley needs a display to open its window on, and none could be reached."
NO_OPENGL = "Makers Valley needs OpenGL 3.3, which this machine's graphics driver does not offer."

# By name, since importing these is itself what fails on such a machine.
_MESSAGES = {
    "NoSuchDisplayException": NO_DISPLAY,
    "NoOpenGLException": NO_OPENGL,
    "NoSuchConfigException": NO_OPENGL,
    "ContextException": NO_OPENGL,
    "ConfigException": NO_OPENGL,
    "MissingFunctionException": NO_OPENGL,
    "GLXInfoException": NO_OPENGL,
}

# On Linux pyglet searches for each library by running ldconfig, and gcc too if it is missing.
_SONAMES = (
    *("libGL.so.1", "libX11.so.6", "libXext.so.6", "libXi.so.6", "libXinerama.so.1", "libXrandr.so.2"),
    *("libXrender.so.1", "libXxf86vm.so.1", "libfreetype.so.6", "libharfbuzz.so.0"),
    *("libopenal.so.1", "libpulse.so.0"),
)


class NoWindow(Exception):
    pass


class Crashed(Exception):
    """An unexpected error closed the window. The message says what was saved, and where."""


def launch(begin: Callable[[GameWindow], object]) -> None:
    """Open the window, let `begin` put a screen in it, and return when it is closed."""
    if _lacks_display():
        raise NoWindow(NO_DISPLAY)
    with _window_errors(), gc_paused():
        configure_pyglet()
        import_arcade()
        from mmv_arcade.ui.app.window import GameWindow

        window = GameWindow()
        gc.freeze()  # the first frames would otherwise scan all that was imported, several times

    from mmv_arcade.profile.save_slots import remove_all_leftovers
    from mmv_arcade.ui.app.shutdown import Shutdown

    remove_all_leftovers()
    shutdown = Shutdown(window)
    with shutdown.watching():
        try:
            begin(window)
            shutdown.run()
        except KeyboardInterrupt:  # raised only by a frame that has hung
            pass
        except Exception as error:
            from mmv_arcade.runtime.crash_report import rescue

            raise Crashed(rescue(error, window.current_game, window.current_draft)) from None
        if shutdown.signal is None:
            return
        if not window.closed:
            shutdown.save()
            window.hide_view()  # which disconnects from a network game
            window.close()
    raise KeyboardInterrupt if shutdown.signal == signal.SIGINT else SystemExit(128 + shutdown.signal)


def hidden_window() -> NativeWindow:
    """A window only for its OpenGL context. On Linux it needs no display, where EGL is installed."""
    if _lacks_display():
        os.environ["ARCADE_HEADLESS"] = "true"
    with _window_errors():
        from mmv_arcade.ui.system.native import NativeWindow

        return NativeWindow(64, 64, visible=False, antialiasing=False)


def render_preview(level: Level | Board, size: tuple[int, int]) -> bytes:
    """A PNG of the level."""
    window = hidden_window()
    from mmv_arcade.sim.board.rules import Board
    from mmv_arcade.ui.board import district
    from mmv_arcade.ui.game import scenes
    from mmv_arcade.ui.render.gpu_resources import GpuResources

    png = io.BytesIO()
    gpu = GpuResources(window.ctx)
    picture = (
        district.render_preview(gpu, level, size)
        if isinstance(level, Board)
        else scenes.render_preview(gpu, level, size)
    )
    picture.save(png, "PNG")
    window.close()
    return png.getvalue()


def configure_pyglet() -> None:
    """Set pyglet's options for speed. Call this before Arcade imports the rest of pyglet."""
    import ctypes.util

    import pyglet

    pyglet.options.debug_gl = False  # it checks for errors after every GL call; the tests leave it on
    # Sounds are WAV, Pillow reads the pictures, and the searches for other codecs run several programs.
    # None makes an import fail.
    sys.modules.setdefault("pyglet.media.codecs.ffmpeg_lib", None)  # type: ignore[arg-type]
    sys.modules.setdefault("pyglet.image.codecs.gdkpixbuf2", None)  # type: ignore[arg-type]
    if sys.platform.startswith("linux"):
        known = {name: file for file in _SONAMES for name in (file, file[3:].partition(".")[0])}
        search = ctypes.util.find_library
        ctypes.util.find_library = lambda name: known.get(name) or search(name)


def import_arcade() -> None:
    """Import Arcade, but not yet its reader of Tiled maps, which would add a quarter to the time."""
    with deferred_import("pytiled_parser", "tiled_object", Properties=dict, Property=object, Color=tuple):
        import arcade  # noqa: F401


def _lacks_display() -> bool:
    return sys.platform.startswith("linux") and not os.environ.get("DISPLAY")


@contextmanager
def _window_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        message = _MESSAGES.get(type(error).__name__)
        if isinstance(error, ImportError) and str(error).startswith(
            "Library "
        ):  # pyglet's message for a missing library
            message = f"Makers Valley needs OpenGL 3.3 and its system libraries: {error}"
        if message is None:
            raise
        raise NoWindow(NO_DISPLAY if _lacks_display() else message) from error
