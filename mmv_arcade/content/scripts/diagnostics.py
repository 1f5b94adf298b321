"""Collecting a script's errors, so that one run reports them all, each only once."""

from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from string import punctuation
from typing import NoReturn

from mmv_arcade.content.scripts.tokens import ScriptSyntaxError, Token
from mmv_arcade.formats.diagnostics import MAX_SHOWN, BadFile, Diagnostic, unknown

MAX_COMPARED = 40  # names compared with a misspelt one; each comparison is slow


class DiagnosticCollector:
    def __init__(self) -> None:
        self._diagnostics: dict[Diagnostic, None] = {}
        self._suppressed: set[str] = set()

    def add(self, word: Token, cause: str) -> None:
        self._diagnostics[Diagnostic(word.file, cause, word.line, word.column)] = None
        if len(self._diagnostics) > MAX_SHOWN:
            self.raise_if_any()

    def fatal(self, word: Token, cause: str) -> NoReturn:
        """Report an error and stop. This is for a limit, after which every line would be an error."""
        self.add(word, cause)
        raise BadFile(*self._diagnostics)

    def suppress(self, names: Iterable[Token]) -> None:
        """Suppress "unknown name" errors for names that a wrong statement may have meant to declare."""
        self._suppressed.update(name.key.strip(punctuation) for name in names)

    def is_suppressed(self, name: Token) -> bool:
        return name.key in self._suppressed

    def check_name(self, word: Token, what: str, known: Collection[str], spelling: Mapping[str, str]) -> bool:
        """Whether a name is known. An unknown one is reported."""
        if word.key not in known and not self.is_suppressed(word):
            names = (spelling.get(name, name) for name in _likeliest(word.key, known))
            self.add(word, unknown(what, word.text, names))
        return word.key in known

    @contextmanager
    def recovering(self, declaring: Iterable[Token] = ()) -> Iterator[None]:
        """Record a syntax error raised in the block and continue, so that later statements are still read."""
        try:
            yield
        except ScriptSyntaxError as error:
            self.add(error.word, error.cause)
            self.suppress(declaring)

    def raise_if_any(self) -> None:
        if self._diagnostics:
            raise BadFile(*self._diagnostics)


def _likeliest(name: str, known: Collection[str]) -> Collection[str]:
    """The likeliest matches. A typo keeps a name's start or end, so it sorts nearby forwards or backwards."""
    if len(known) <= MAX_COMPARED:
        return known
    found, reach = [], MAX_COMPARED // 4
    for way in (1, -1):
        ordered = sorted(other[::way] for other in known)
        place = bisect(ordered, name[::way])
        found += [other[::way] for other in ordered[max(place - reach, 0) : place + reach]]
    return found
