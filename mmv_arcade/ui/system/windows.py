"""The window on Windows. It overrides private methods of pyglet's."""

from functools import wraps
from typing import Any

import pyglet
from pyglet.libs.win32 import _user32, constants, winkey
from pyglet.window import key
from pyglet.window.win32 import Win32Window

from mmv_arcade.ui.system.keyboard import US_LAYOUT, Keystroke, without_altgr
from mmv_arcade.ui.system.plain import PlainWindow

EXTENDED = 1 << 24  # of a key message: the keypad's slash and the media keys share scan codes with others


class WindowsWindow(PlainWindow):
    _message: tuple[int, int] | None = None  # the virtual key and the flags of the one being handled
    _high_surrogate = ""

    @staticmethod
    def _screen_units_per_point() -> float:
        return pyglet.display.get_display().get_default_screen().get_scale()

    def _keystroke(self, symbol: int) -> Keystroke:
        if self._message is None:
            return super()._keystroke(symbol)
        virtual_key, flags = self._message
        us = None if flags & EXTENDED else US_LAYOUT.get(flags >> 16 & 0xFF)
        unshifted = symbol
        if key._0 <= symbol <= key._9:  # so named even where the digit needs Shift
            unshifted = winkey.chmap.get(
                _user32.MapVirtualKeyW(virtual_key, constants.MAPVK_VK_TO_CHAR), symbol
            )
        return Keystroke(symbol, unshifted, us)

    # `wraps` copies the marks by which pyglet knows which messages a method handles.
    @wraps(Win32Window._event_key)
    def _event_key(self, message: int, virtual_key: int, flags: int) -> Any:
        self._message = virtual_key, flags
        try:
            return Win32Window._event_key(self, message, virtual_key, flags)
        finally:
            self._message = None

    @wraps(Win32Window._event_char)
    def _event_char(self, message: int, code: int, flags: int) -> Any:
        """Join the two messages of a character beyond U+FFFF, which pyglet would pass on as halves."""
        if 0xD800 <= code < 0xDC00:
            self._high_surrogate = chr(code)
            return 0
        units, self._high_surrogate = self._high_surrogate + chr(code), ""
        letter = units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")[-1]
        return Win32Window._event_char(self, message, ord(letter), flags)

    def _get_modifiers(self, flags: int = 0) -> int:
        """Read the modifiers from the keyboard state, since a message need not say that AltGr is down."""
        return without_altgr(Win32Window._get_modifiers(self))
