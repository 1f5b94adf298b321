"""Maps keys to the symbols that shortcuts use, whatever the keyboard layout."""

from typing import NamedTuple

from pyglet.window import key

_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
# By PC scan code. pyglet's symbol for an ASCII character is its code.
US_LAYOUT = {first + n: ord(letter) for first, row in _ROWS.items() for n, letter in enumerate(row)}
_MAC_ROWS = {0: "asdfhgzxcv", 11: "bqweryt123465=97-80]ou[ip", 37: "lj'k;\\,/nm.", 50: "`"}
# By macOS's virtual key code.
MAC_US_LAYOUT = {first + n: ord(letter) for first, row in _MAC_ROWS.items() for n, letter in enumerate(row)}

KEYPAD = {
    **{key.NUM_0 + digit: key._0 + digit for digit in range(10)},
    key.NUM_ADD: key.EQUAL,
    key.NUM_SUBTRACT: key.MINUS,
    key.NUM_ENTER: key.ENTER,
}
# X11's names for the keypad with Num Lock off. Windows reports the main keys itself.
KEYPAD_ARROWS = {
    key.NUM_LEFT: key.LEFT,
    key.NUM_RIGHT: key.RIGHT,
    key.NUM_UP: key.UP,
    key.NUM_DOWN: key.DOWN,
    key.NUM_HOME: key.HOME,
    key.NUM_END: key.END,
    key.NUM_PAGE_UP: key.PAGEUP,
    key.NUM_PAGE_DOWN: key.PAGEDOWN,
    key.NUM_INSERT: key.INSERT,
    key.NUM_DELETE: key.DELETE,
}
_SIGNS = key.PLUS, key.EQUAL, key.MINUS
_ALIASES = {**KEYPAD, **KEYPAD_ARROWS, key.PLUS: key.EQUAL}


class Keystroke(NamedTuple):
    reported: int  # pyglet's symbol, which on X11 and macOS changes with Shift
    unshifted: int  # what the key gives alone, in the player's layout
    us: int | None = None  # what a US keyboard has in its place, for a key that types a character

    @property
    def symbol(self) -> int:
        """The symbol: by label for Latin letters, plus and minus; by place for digits and other scripts."""
        own, us = self.unshifted, self.us
        if us is None or key.A <= own <= key.Z:
            return _ALIASES.get(own, own)
        if key._0 <= us <= key._9:
            return us
        if own in _SIGNS:
            return _ALIASES.get(own, own)
        has_no_name = key.symbol_string(own).startswith("user_key")
        return us if has_no_name or us in (key.MINUS, key.EQUAL) else own

    @property
    def sign(self) -> int | None:
        """The plus or minus that a digit's key also has, as the French 6 and the German 0 do."""
        signs = [own for own in (self.reported, self.unshifted) if own in _SIGNS]
        return _ALIASES.get(signs[0], signs[0]) if signs and key._0 <= self.symbol <= key._9 else None


def without_altgr(modifiers: int) -> int:
    """Remove AltGr from the modifiers. Windows reports it as Ctrl and Alt, but it types a letter."""
    altgr = key.MOD_CTRL | key.MOD_ALT
    return modifiers & ~altgr if modifiers & altgr == altgr else modifiers
