import os
import sys

import pytest

from tests.making import level

HAS_DISPLAY = not sys.platform.startswith("linux") or bool(os.environ.get("DISPLAY"))


def pytest_ignore_collect():
    """In CI these tests are always collected, and so fail if there is no display."""
    return None if HAS_DISPLAY or os.environ.get("CI") else True


@pytest.fixture
def play(player):
    """Start a level made by `tests.making.level`, and return its screen."""

    def play(terrain, *parts):
        player.window.play(level(terrain, *parts))
        return player.screen

    return play


@pytest.fixture(autouse=True)
def no_picture_is_missing(caplog):
    """The game plays on without one, so a misspelt icon would otherwise pass."""
    yield
    assert not [record.getMessage() for record in caplog.get_records("call") if "paint" in record.name]
