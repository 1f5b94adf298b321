"""The languages that the player has asked the system for."""

import ctypes
import locale
import os
import sys


def system_languages() -> list[str]:
    """Their tags, the most wanted first. As with any gettext program, `LANGUAGE` overrides the system."""
    if tags := os.environ.get("LANGUAGE"):
        return tags.split(":")
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        from pyglet.libs.darwin import cocoapy

        found = cocoapy.ObjCClass("NSLocale").preferredLanguages()
        return [cocoapy.cfstring_to_string(found.objectAtIndex_(index)) for index in range(found.count())]
    return [next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")]
