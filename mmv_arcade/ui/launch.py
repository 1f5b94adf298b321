"""Starting Arcade, or saying in one sentence why it cannot start. Importing this does not import Arcade."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mmv_arcade.game.level import Level

NO_DISPLAY = "Makers Valley needs a display to open its window on, and none could be reached."
NO_OPENGL = "Makers Valley needs OpenGL 3.3, which this machine's graphics driver does not offer."

# By name, since importing these is itself what fails on such a machine.
_EXCUSES = {
    "NoSuchDisplayException": NO_DISPLAY,
    "NoOpenGLException": NO_OPENGL,
    "NoSuchConfigException": NO_OPENGL,
    "ContextException": NO_OPENGL,
    "ConfigException": NO_OPENGL,
    "MissingFunctionException": NO_OPENGL,
    "GLXInfoException": NO_OPENGL,
}


class NoWindow(Exception):
    pass


def launch(level: Level | None) -> None:
    """Open the window on a level or on the title screen, and return when it is closed."""
    if _lacks_display():
        raise NoWindow(NO_DISPLAY)
    with _excused():
        from mmv_arcade.ui.views.window import GameWindow

        window = GameWindow()
    if level:
        window.play(level)
    else:
        window.show_title()
    window.run()


def photograph(level: Level, size: tuple[int, int]) -> bytes:
    """A PNG of the level. On Linux this works with no display too, where EGL is installed."""
    if _lacks_display():
        os.environ["ARCADE_HEADLESS"] = "true"
    with _excused():
        import arcade

        from mmv_arcade.ui import valley
        from mmv_arcade.ui.scene.stage import Stage

        window = arcade.Window(64, 64, visible=False, antialiasing=False)
    png = io.BytesIO()
    valley.photograph(Stage(window.ctx), level, size).save(png, "PNG")
    window.close()
    return png.getvalue()


def _lacks_display() -> bool:
    return sys.platform.startswith("linux") and not os.environ.get("DISPLAY")


@contextmanager
def _excused() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        excuse = _EXCUSES.get(type(error).__name__)
        if isinstance(error, ImportError) and str(error).startswith(
            "Library "
        ):  # pyglet's words for a missing one
            excuse = f"Makers Valley needs OpenGL 3.3 and its system libraries: {error}"
        if excuse is None:
            raise
        raise NoWindow(NO_DISPLAY if _lacks_display() else excuse) from error
