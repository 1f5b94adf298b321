"""Diagnostics: what is wrong with a file and where, with "did you mean" suggestions."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

MAX_SHOWN = 200
MAX_CHOICES = 20
FENCE = "this line is a Markdown code fence; keep only what is between the two ``` lines"
AT_MOST = {"max", "maximum", "most", "below", "under", "less", "fewer", "lt", "before", "until"}
AT_LEAST = {"min", "minimum", "least", "above", "over", "more", "greater", "gt", "after"}
NEGATIONS = {"no", "non", "not"}


class Diagnostic(NamedTuple):
    file: str
    cause: str
    line: int | None = None
    column: int | None = None
    key: tuple[str | int, ...] = ()  # the path to it, in a TOML file

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        return printable(f"{place}: {self.cause}")


class BadFile(ValueError):
    def __init__(self, *diagnostics: Diagnostic) -> None:
        files = list(dict.fromkeys(diagnostic.file for diagnostic in diagnostics))
        self.diagnostics = sorted(
            diagnostics, key=lambda one: (files.index(one.file), one.line or 0, one.column or 0)
        )
        lines = [str(diagnostic) for diagnostic in self.diagnostics[:MAX_SHOWN]]
        if len(diagnostics) > MAX_SHOWN:
            lines.append("...and more. Fix these first.")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[type, tuple[Diagnostic, ...]]:
        return type(self), tuple(self.diagnostics)


class Unreadable(BadFile):
    """The file could not be opened or read, so its content may be fine."""


class TooNew(BadFile):
    """The file was made by a later version of the game."""


def printable(text: str) -> str:
    """Escape control characters, so that a file's text cannot control a terminal."""
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}..."'


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one may be a typo for."""
    display_name = {known_name.casefold(): known_name for known_name in known}
    close = difflib.get_close_matches(name[:80].casefold(), display_name, n=1)
    return display_name[close[0]] if close else None


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for an unknown name, with the nearest known one or else all of them."""
    names = list(dict.fromkeys(known))
    return f"unknown {what} {quoted(name)}{advice(nearest(name, names), names)}"


def advice(meant: str | None, names: Sequence[str]) -> str:
    """The end of a message about an unknown name."""
    if meant:
        return f'; did you mean "{meant}"?'
    more = f" and {len(names) - MAX_CHOICES:,} more" if len(names) > MAX_CHOICES else ""
    return f"; choose from {', '.join(names[:MAX_CHOICES])}{more}" if names else ""


def is_fence(line: str) -> bool:
    """Whether this line opens or closes a Markdown code block, as in text copied from a chat or a README."""
    return line.lstrip().startswith("```")


def syntax_cause(message: str, line: str) -> str:
    """A parser's message, plus the likely cause if the line has a word processor's punctuation."""
    if any(quote in line for quote in "“”„‘’"):
        return f'{message}; this line has curly quotes, where straight ones (") are needed'
    if "\N{NO-BREAK SPACE}" in line:
        return f"{message}; this line has a no-break space, where a plain one is needed"
    return message


def suggested_key(key: str, keys: Sequence[str]) -> str | None:
    """The key that an unknown one may be a typo for. One that means the opposite is never offered."""
    words = _words(key)
    if AT_MOST.isdisjoint(words) and AT_LEAST.isdisjoint(words):
        meant = nearest(key, keys)
    else:
        upper = not AT_MOST.isdisjoint(words)
        alike = {_subject(known): known for known in keys if known.startswith("max_") == upper}
        meant = alike.get(nearest(_subject(key), alike) or "")
    negated = meant and any(
        word in NEGATIONS or (word.startswith("un") and word[2:] in _words(meant)) for word in words
    )
    return None if negated else meant


def unknown_key(key: str, keys: Sequence[str]) -> str:
    meant = suggested_key(key, keys)
    bounds = not meant and "max_penalty" in keys and not (AT_MOST | AT_LEAST).isdisjoint(_words(key))
    note = '. A condition means "at least", or "at most" if it begins with max_' if bounds else ""
    return f"unknown key {quoted(key)}{advice(meant, keys)}{note}"


def _words(key: str) -> list[str]:
    return [word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", key[:80])]


def _subject(key: str) -> str:
    """What the key measures: `money` for `money_less_than`."""
    return "_".join(word for word in _words(key) if word not in {*AT_MOST, *AT_LEAST, "at", "than"})
