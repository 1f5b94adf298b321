"""The language in use. It is English until the window chooses another."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

CONTEXT = "\x04"  # between a context and its text, as in gettext


class Language(NamedTuple):
    code: str
    locale: str  # whose numbers, lists and dates it uses; "" for the game's own English ones
    translations: Mapping[str, Sequence[str]]  # each English text's plural forms, or its only form
    plural: Callable[[int], int]  # which form a count takes


ENGLISH = Language("en", "", {}, lambda n: int(n != 1))

_current = ENGLISH


def current() -> Language:
    return _current


def use(language: Language) -> None:
    global _current
    _current = language
