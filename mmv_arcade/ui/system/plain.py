"""The base of each system's window class. A headless Arcade uses it directly."""

import arcade

from mmv_arcade.ui.system.keyboard import Keystroke


class PlainWindow(arcade.Window):
    def _keystroke(self, symbol: int) -> Keystroke:
        """All that is known of the key whose event pyglet is dispatching."""
        return Keystroke(symbol, symbol)

    @staticmethod
    def _screen_units_per_point() -> float:
        """The scale of screen and minimum sizes, which pyglet measures in pixels except on macOS."""
        return 1.0
