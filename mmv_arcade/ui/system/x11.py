"""The window on X11. It overrides private methods of pyglet's, which the window tests exercise."""

import re
import time
import unicodedata
from collections.abc import Sequence
from ctypes import byref, c_int, create_string_buffer, string_at
from typing import Any

import pyglet
from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib
from pyglet.window import key

from mmv_arcade.ui.system.keyboard import KEYPAD_ARROWS, US_LAYOUT, Keystroke
from mmv_arcade.ui.system.plain import PlainWindow

FIRST_KEYCODE = 8  # that of scan code 0
LAYOUT_BITS = 0x6000  # of a key event's state: which of the player's layouts is in use
PASTE_TIMEOUT = 2.0  # seconds


def dpi_in(resources: bytes) -> int:
    found = re.search(rb"^(?:Xft[.*]|\*\.?)dpi:\s*(\d+(?:\.\d+)?)", resources, re.MULTILINE)
    return round(float(found[1])) if found and 24 <= float(found[1]) <= 960 else 96


def _screen_dpi(screen: Any) -> int:
    return dpi_in(xlib.XResourceManagerString(screen.display._display) or b"")


# pyglet's own raises on an `Xft.dpi` that is not a whole number.
XlibScreen.get_dpi = _screen_dpi  # type: ignore[method-assign, assignment]


class X11Window(PlainWindow):
    _window: Any
    _x_display: Any
    _x_ic: Any
    _clipboard_atom: int
    _clipboard_str: str | None = None
    _utf8_atom: int
    _last_keystroke: Keystroke | None = None
    pressed_keys: set[int]

    @staticmethod
    def _screen_units_per_point() -> float:
        return pyglet.display.get_display().get_default_screen().get_scale()

    def get_clipboard_text(self) -> str:
        """Read the clipboard, with a timeout. pyglet trusts what it last copied, and can wait for ever."""
        if self._owns_clipboard():
            return self._clipboard_str or ""
        display, clipboard, answer = self._x_display, self._clipboard_atom, xlib.XEvent()
        while xlib.XCheckTypedWindowEvent(display, self._window, xlib.SelectionNotify, byref(answer)):
            pass  # late answers to earlier requests
        xlib.XConvertSelection(display, clipboard, self._utf8_atom, clipboard, self._window, xlib.CurrentTime)
        deadline = time.monotonic() + PASTE_TIMEOUT
        while not xlib.XCheckTypedWindowEvent(display, self._window, xlib.SelectionNotify, byref(answer)):
            if time.monotonic() > deadline:
                return ""
            time.sleep(0.002)
        if not answer.xselection.property:
            return ""
        data, size, kind = self.get_single_property(self._window, clipboard, self._utf8_atom)
        text = string_at(data, size).decode(errors="replace") if kind == self._utf8_atom else ""
        xlib.XFree(data)
        return text

    def on_deactivate(self) -> None:
        # Their releases go to another window, and pyglet would take each one's next press for a repeat.
        self.pressed_keys = set()

    def _owns_clipboard(self) -> bool:
        return bool(xlib.XGetSelectionOwner(self._x_display, self._clipboard_atom) == self._window)

    def _recreate(self, changes: Sequence[str]) -> None:
        """Carry over the clipboard and remake the input context, since full screen is a new X window."""
        copied = self._clipboard_str if self._owns_clipboard() else None
        if self._x_ic:
            xlib.XDestroyIC(self._x_ic)
        self._x_ic, self.pressed_keys = None, set()
        super()._recreate(changes)
        if copied is not None:
            self.set_clipboard_text(copied)

    def _keystroke(self, symbol: int) -> Keystroke:
        keystroke, self._last_keystroke = self._last_keystroke, None
        return keystroke or super()._keystroke(symbol)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        """What a key event types, and its key.

        pyglet's own loses dead keys while the pointer is over the window, and raises if a key types two
        characters. Its symbol may also differ between press and release, which leaves the key down.
        """
        keycode = event.xkey.keycode
        reported = unshifted = _symbol(event, event.xkey.state)
        if us := US_LAYOUT.get(keycode - FIRST_KEYCODE):
            unshifted = _symbol(event, event.xkey.state & LAYOUT_BITS)
        self._last_keystroke = Keystroke(reported, unshifted, us) if unshifted else None

        event.xkey.window = self._window  # the input context's, rather than the child under the pointer
        composing = xlib.XFilterEvent(event, self._window)
        text = self._typed(event) if event.type == xlib.KeyPress and not composing else None
        return text, KEYPAD_ARROWS.get(unshifted, unshifted)

    def _typed(self, event: Any) -> str | None:
        buffer = create_string_buffer(256)
        if self._x_ic:
            xlib.Xutf8LookupString(self._x_ic, event.xkey, buffer, len(buffer) - 1, None, byref(c_int()))
        else:  # pyglet makes none unless the locale is UTF-8
            xlib.XLookupString(event.xkey, buffer, len(buffer) - 1, None, None)
        text = buffer.value.decode(errors="ignore")
        return text if text == "\r" or (text and unicodedata.category(text[0]) != "Cc") else None


def _symbol(event: Any, state: int) -> int:
    """pyglet's symbol for the event's key under these modifiers. Text that dead keys composed has 0."""
    pressed, keysym = xlib.XKeyEvent.from_buffer_copy(event.xkey), xlib.KeySym()
    pressed.state = state
    if pressed.keycode:
        xlib.XLookupString(pressed, None, 0, byref(keysym), None)
    symbol = keysym.value + (key.A - ord("A")) * (ord("A") <= keysym.value <= ord("Z"))
    return symbol if not symbol or symbol in key._key_names else key.user_key(pressed.keycode)
