"""What the keys do. Settings hold only the ones that the player has rebound, by pyglet's names for them."""

from functools import lru_cache
from typing import NamedTuple

from pyglet.window import key

from mmv_arcade.files.mistakes import quoted, unknown
from mmv_arcade.files.settings import Settings


class Command(NamedTuple):
    label: str
    usual_key: str


COMMANDS = {
    "pause": Command("Pause or play", "SPACE"),
    "speed_1": Command("Speed 1x", "_1"),
    "speed_2": Command("Speed 2x", "_2"),
    "speed_4": Command("Speed 4x", "_3"),
    "speed_8": Command("Speed 8x", "_4"),
    "cancel": Command("Cancel, or menu", "ESCAPE"),
    "full_screen": Command("Toggle full screen", "F11"),
    "shop": Command("Shop", "B"),
    "again": Command("Build another", "R"),
    "keep_placing": Command("Hold to place many", "LSHIFT"),
    "fuel_all": Command("Fuel all", "F"),
    "undo": Command("Undo", "Z"),
    "redo": Command("Redo, in the editor", "Y"),
    "play_test": Command("Play-test, and back", "P"),
    "hint": Command("Hint", "H"),
    "retry": Command("Retry a challenge", "T"),
    "quick_save": Command("Quick save", "F5"),
    "quick_load": Command("Quick load", "F9"),
    "roll": Command("Roll the dice", "ENTER"),
    "skip": Command("Skip to my choice", "S"),
    "reach": Command("Reach overlay", "C"),
    "supply": Command("Supply overlay", "V"),
    "graphs": Command("Graphs", "G"),
    "pan_left": Command("Pan left", "LEFT"),
    "pan_right": Command("Pan right", "RIGHT"),
    "pan_up": Command("Pan up", "UP"),
    "pan_down": Command("Pan down", "DOWN"),
    "zoom_in": Command("Zoom in", "EQUAL"),
    "zoom_out": Command("Zoom out", "MINUS"),
    "whole_map": Command("See the whole map", "HOME"),
}
_SPELLINGS = {"EQUAL": "=", "MINUS": "−", "LSHIFT": "Left Shift", "RSHIFT": "Right Shift"}


def key_for(settings: Settings, command: str) -> str:
    return _known(settings.keys.get(command, "")) or COMMANDS[command].usual_key


@lru_cache(maxsize=256)
def _known(name: str) -> str | None:
    """pyglet's spelling of a key's name. It gives keys that it has no name for a number."""
    name = name.strip().upper()
    name = f"_{name}" if len(name) == 1 and name.isdigit() else name
    nameless = name.isdigit() or name.startswith("USER_KEY(")
    return name if nameless or isinstance(getattr(key, name, None), int) else None


def key_trouble(settings: Settings) -> str | None:
    """What to tell a player who has edited the keys in the settings file, and slipped."""
    for command, name in settings.keys.items():
        if command not in COMMANDS:
            return f"settings.toml, under [keys]: {unknown('command', command, COMMANDS)}"
        if not _known(name):
            return (
                f"settings.toml, under [keys]: no key is called {quoted(name)}, so {command} keeps its own."
            )
    return None


def command_for(settings: Settings, symbol: int) -> str | None:
    """A key that the player chose wins over another command's usual one."""
    name = key.symbol_string(symbol).upper()
    return next(
        (c for c in (*settings.keys, *COMMANDS) if c in COMMANDS and key_for(settings, c) == name), None
    )


def rebound(settings: Settings, command: str, symbol: int) -> dict[str, str]:
    """A command that had this key takes the other's old one, so none is ever left without."""
    keys = {**settings.keys, command: key.symbol_string(symbol).upper()}
    if (holder := command_for(settings, symbol)) not in (None, command):
        keys[str(holder)] = key_for(settings, command)
    return {c: name for c, name in keys.items() if c not in COMMANDS or name != COMMANDS[c].usual_key}


def spelled(settings: Settings, command: str) -> str:
    name = key_for(settings, command)
    return _SPELLINGS.get(name, name.replace("_", " ").strip().title())
