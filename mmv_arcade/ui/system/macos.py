"""The window on macOS."""

from pyglet.window import key
from pyglet.window.cocoa.pyglet_textview import NSApplication

from mmv_arcade.ui.system.keyboard import MAC_US_LAYOUT, Keystroke
from mmv_arcade.ui.system.plain import PlainWindow

KEY_DOWN, KEY_UP = 10, 11  # NSEventType; any other event raises when asked for its key code


class MacWindow(PlainWindow):
    def _keystroke(self, symbol: int | None) -> Keystroke:
        """Read the key from the current event. pyglet gives None for a key with no ASCII character."""
        event = NSApplication.sharedApplication().currentEvent()
        if event is None or event.type() not in (KEY_DOWN, KEY_UP):
            return super()._keystroke(symbol or 0)
        code = event.keyCode()
        symbol = symbol or key.user_key(code + 1)  # A's code is 0
        return Keystroke(symbol, symbol, MAC_US_LAYOUT.get(code))
