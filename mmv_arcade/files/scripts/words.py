"""A script's statements, word by word, each with its place."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mmv_arcade.files import limits
from mmv_arcade.files.mistakes import MOST_SHOWN, BadFile, Mistake, quoted, syntax_cause, unknown

LONGEST_NAME = 64
LONGEST_STATEMENT = 4000  # letters


class Word(NamedTuple):
    text: str
    file: str
    line: int
    column: int

    @property
    def key(self) -> str:
        return self.text.casefold()


class Wrong(Exception):
    def __init__(self, word: Word, cause: str) -> None:
        self.word, self.cause = word, cause


class Complaints:
    def __init__(self) -> None:
        self._mistakes: dict[Mistake, None] = {}

    def add(self, word: Word, cause: str) -> None:
        self._mistakes[Mistake(word.file, cause, word.line, word.column)] = None
        if len(self._mistakes) > MOST_SHOWN:
            self.stop_if_any()

    def knows(self, word: Word, what: str, known: Collection[str], spelling: dict[str, str]) -> bool:
        """Complain of a name that is not among these."""
        if word.key not in known:
            self.add(word, unknown(what, word.text, (spelling.get(name, name) for name in known)))
        return word.key in known

    @contextmanager
    def noting(self) -> Iterator[None]:
        """A wrong statement is noted and skipped, so that the rest are still read."""
        try:
            yield
        except Wrong as wrong:
            self.add(wrong.word, wrong.cause)

    def stop_if_any(self) -> None:
        if self._mistakes:
            raise BadFile(*self._mistakes)


class Statement:
    """Its words are taken from the left. Each way of taking one raises Wrong."""

    def __init__(self, words: list[Word], too_long: bool) -> None:
        self.words, self._next, self._too_long = words, 0, too_long

    def __bool__(self) -> bool:
        return self._next < len(self.words)

    @property
    def first(self) -> Word:
        return self.words[0]

    def peek(self, ahead: int = 0) -> str:
        return self.words[self._next + ahead].key if self._next + ahead < len(self.words) else ""

    def word(self, what: str) -> Word:
        if self._too_long:
            raise Wrong(self.first, f"this line is above the limit of {LONGEST_STATEMENT:,} letters")
        if not self:
            raise Wrong(self.words[-1], f"{what} must follow {quoted(self.words[-1].text)}")
        self._next += 1
        return self.words[self._next - 1]

    def choice(self, what: str, choices: Collection[str]) -> str:
        """Returns it as the choices spell it."""
        word = self.word(f"one of {', '.join(choices)}")
        for choice in choices:
            if choice.casefold() == word.key:
                return choice
        raise Wrong(word, unknown(what, word.text, choices))

    def name(self, what: str) -> Word:
        word = self.word(f"the name of {what}")
        if not word.text.isidentifier() or len(word.text) > LONGEST_NAME:
            rule = f"a name is up to {LONGEST_NAME} letters, digits and _, and begins with a letter"
            raise Wrong(word, f"{quoted(word.text)} cannot be the name of {what}; {rule}")
        return word

    def number(self, least: int = 0, most: int = limits.NUMBER) -> int:
        word = self.word("a number")
        if not re.fullmatch(r"-?[0-9]+", word.text):
            raise Wrong(word, f"a whole number must stand here, not {quoted(word.text)}")
        if len(word.text.lstrip("-0")) > len(str(limits.NUMBER)) or int(word.text) > most:
            raise Wrong(word, f"this number is above the limit of {most:,}")
        if int(word.text) < least:
            raise Wrong(word, f"this number must be at least {least:,}")
        return int(word.text)

    def sentence(self) -> str:
        word = self.word("text in quotes")
        if len(word.text) < 2 or not word.text[0] == word.text[-1] == '"':
            raise Wrong(word, syntax_cause("text in quotes must stand here", word.text))
        return word.text[1:-1]

    def end(self) -> None:
        if self:
            word = self.word("")
            raise Wrong(word, f"{quoted(word.text)} is one word too many; a comment begins with #")


def statements(name: str, text: str, line: int, column: int) -> Iterator[Statement]:
    number, counted = line, 0
    for filled in re.finditer(r"[^\s#][^\n]*|#[^\n]*", text):
        number, counted = number + text.count("\n", counted, filled.start()), filled.start()
        indent = filled.start() - text.rfind("\n", 0, filled.start()) + (column - 1 if number == line else 0)
        words = []
        for word in re.finditer(r'"[^"]*"|#|[^\s#]+', filled[0][:LONGEST_STATEMENT]):
            if word[0] == "#":
                break
            words.append(Word(word[0], name, number, indent + word.start()))
        if words:
            yield Statement(words, too_long=len(filled[0]) > LONGEST_STATEMENT and word[0] != "#")
