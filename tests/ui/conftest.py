import os
import sys

import pytest

from tests.making import level

HAS_DISPLAY = not sys.platform.startswith("linux") or bool(os.environ.get("DISPLAY"))


def pytest_ignore_collect():
    """In CI these tests are always collected, and so fail if there is no display."""
    return None if HAS_DISPLAY or os.environ.get("CI") else True


@pytest.fixture(scope="session")
def window(tmp_path_factory):
    from mmv_arcade.ui.views.window import GameWindow

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MMV_ARCADE_HOME", str(tmp_path_factory.mktemp("home")))
        window = GameWindow()
    yield window
    window.close()


@pytest.fixture
def player(window, monkeypatch):
    """At the title screen, with the usual size and settings."""
    from mmv_arcade.files.settings import Settings
    from tools.player import Player

    # However slow this machine is, the game must not skip a tick or put off a preview.
    monkeypatch.setattr("mmv_arcade.ui.live_game.TICK_BUDGET", float("inf"))
    monkeypatch.setattr("mmv_arcade.ui.previews.SLOW", float("inf"))
    monkeypatch.setattr("mmv_arcade.ui.findings.PATIENCE", 0)
    for key, value in Settings():
        setattr(window.settings, key, value)
    player = Player(window)
    player.resize(1280, 720)
    window.show_title()
    return player


@pytest.fixture
def play(player):
    """Start a level made by `tests.making.level`, and return its screen."""

    def play(terrain, *parts):
        player.window.play(level(terrain, *parts))
        return player.screen

    return play
