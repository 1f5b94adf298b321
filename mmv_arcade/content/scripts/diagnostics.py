"""Collecting a script's mistakes, so that one run reports them all, and each only once."""

from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from string import punctuation
from typing import NoReturn

from mmv_arcade.content.scripts.tokens import ScriptSyntaxError, Token
from mmv_arcade.formats.diagnostics import MOST_SHOWN, BadFile, Diagnostic, unknown

MOST_COMPARED = 40  # names, with one that is misspelt; each comparison is slow


class DiagnosticCollector:
    def __init__(self) -> None:
        self._mistakes: dict[Diagnostic, None] = {}
        self._excused: set[str] = set()

    def add(self, word: Token, cause: str) -> None:
        self._mistakes[Diagnostic(word.file, cause, word.line, word.column)] = None
        if len(self._mistakes) > MOST_SHOWN:
            self.stop_if_any()

    def give_up(self, word: Token, cause: str) -> NoReturn:
        """For a limit, after which every line would be blamed."""
        self.add(word, cause)
        raise BadFile(*self._mistakes)

    def excuse(self, names: Iterable[Token]) -> None:
        """A wrong statement may have meant to declare these, so their uses are not blamed as well."""
        self._excused.update(name.key.strip(punctuation) for name in names)

    def excuses(self, name: Token) -> bool:
        return name.key in self._excused

    def knows(self, word: Token, what: str, known: Collection[str], spelling: Mapping[str, str]) -> bool:
        """Complain of a name that is not among these."""
        if word.key not in known and not self.excuses(word):
            names = (spelling.get(name, name) for name in _likeliest(word.key, known))
            self.add(word, unknown(what, word.text, names))
        return word.key in known

    @contextmanager
    def noting(self, declaring: Iterable[Token] = ()) -> Iterator[None]:
        """A wrong statement is noted and skipped, so that the rest are still read."""
        try:
            yield
        except ScriptSyntaxError as wrong:
            self.add(wrong.word, wrong.cause)
            self.excuse(declaring)

    def stop_if_any(self) -> None:
        if self._mistakes:
            raise BadFile(*self._mistakes)


def _likeliest(name: str, known: Collection[str]) -> Collection[str]:
    """A slip leaves a name's beginning or its end whole, so it sorts near its own one way or the other."""
    if len(known) <= MOST_COMPARED:
        return known
    found, reach = [], MOST_COMPARED // 4
    for way in (1, -1):
        ordered = sorted(other[::way] for other in known)
        place = bisect(ordered, name[::way])
        found += [other[::way] for other in ordered[max(place - reach, 0) : place + reach]]
    return found
