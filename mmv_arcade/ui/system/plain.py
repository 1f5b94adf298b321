"""The window that each system's own builds on. It is also the one that a headless Arcade gets."""

import arcade

from mmv_arcade.ui.system.keyboard import Keystroke


class PlainWindow(arcade.Window):
    def _keystroke(self, symbol: int) -> Keystroke:
        """All that is known of the key whose event pyglet is dispatching."""
        return Keystroke(symbol, symbol)

    @staticmethod
    def _screen_units_per_point() -> float:
        """pyglet measures screens and minimum sizes in pixels, except on macOS."""
        return 1.0
