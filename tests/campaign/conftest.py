from tests.ui.conftest import player, window

__all__ = ["player", "window"]
