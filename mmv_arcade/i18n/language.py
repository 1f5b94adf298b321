"""The language in use. It is English until the window chooses another."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

CONTEXT = "\x04"  # between a context and its text, as in gettext


class Translation(NamedTuple):
    forms: Sequence[str]  # one, unless it follows a count
    plural: Callable[[int], int] = lambda n: 0  # which form a count takes, by its catalogue's rule


class Language(NamedTuple):
    code: str
    locale: str  # whose numbers, lists and dates it uses; "" for the game's own English ones
    translations: Mapping[str, Translation]  # by the English text


ENGLISH = Language("en", "", {})

_current = ENGLISH


def current() -> Language:
    return _current


def use(language: Language) -> None:
    global _current
    _current = language
