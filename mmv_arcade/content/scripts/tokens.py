"""The tokeniser: splits a script's text into statements of tokens, each with its line and column."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted, syntax_cause, unknown

LONGEST_NAME = 64
LONGEST_STATEMENT = 4000  # characters

_NON_BLANK_LINE = re.compile(r"^[^\S\n]*+([^\s#].*)", re.MULTILINE)
_WORD = re.compile(r'"[^"]*"|#|[^\s#]+')


class ScriptSource(NamedTuple):
    name: str
    text: str
    # For a script written inside a level: the level's text, and pairs of offsets at which the two agree.
    document: str = ""
    anchors: Callable[[], Iterator[tuple[int, int]]] = lambda: iter(())


class SourceMap:
    """Maps offsets to lines and columns. Offsets must come in rising order, so no list of lines is kept."""

    def __init__(self, source: ScriptSource) -> None:
        self._document, self._anchors = source.document or source.text, source.anchors()
        self._anchor, self._shift = next(self._anchors, None), 0
        self._counted, self._line, self._line_start = 0, 1, 0

    def of(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 1."""
        while self._anchor and self._anchor[0] <= offset:
            self._shift, self._anchor = self._anchor[1] - self._anchor[0], next(self._anchors, None)
        offset += self._shift
        if breaks := self._document.count("\n", self._counted, offset):
            self._line, self._line_start = self._line + breaks, self._document.rfind("\n", 0, offset) + 1
        self._counted = offset
        return self._line, offset - self._line_start + 1


class Token(NamedTuple):
    text: str
    file: str
    line: int
    column: int

    @property
    def key(self) -> str:
        return self.text.casefold()


class ScriptSyntaxError(Exception):
    def __init__(self, word: Token, cause: str) -> None:
        self.word, self.cause = word, cause


class Statement:
    """One line's tokens, consumed from the left. Each method that consumes one raises ScriptSyntaxError."""

    def __init__(self, words: list[Token], too_long: bool) -> None:
        self.words, self._next, self._too_long = words, 0, too_long

    def __bool__(self) -> bool:
        return self._next < len(self.words)

    @property
    def first(self) -> Token:
        return self.words[0]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def taken(self) -> Token:
        """The token last consumed."""
        return self.words[self._next - 1]

    def skip(self) -> None:
        self._next += 1

    def peek(self, ahead: int = 0) -> str:
        return self.words[self._next + ahead].key if self._next + ahead < len(self.words) else ""

    def word(self, what: str) -> Token:
        if self._too_long:
            raise ScriptSyntaxError(
                self.first, f"this line is above the limit of {LONGEST_STATEMENT:,} letters"
            )
        if not self:
            raise ScriptSyntaxError(self.words[-1], f"{what} must follow {quoted(self.words[-1].text)}")
        self.skip()
        return self.taken

    def choice(self, what: str, choices: Collection[str]) -> str:
        """Consume one of `choices`, in any letter case, and return it as spelt there."""
        word = self.word(f"one of {', '.join(choices)}")
        for choice in choices:
            if choice.casefold() == word.key:
                return choice
        raise ScriptSyntaxError(word, unknown(what, word.text, choices))

    def name(self, what: str) -> Token:
        word = self.word(f"the name of {what}")
        if not word.text.isidentifier() or len(word.text) > LONGEST_NAME:
            rule = f"a name is up to {LONGEST_NAME} letters, digits and _, and begins with a letter"
            raise ScriptSyntaxError(word, f"{quoted(word.text)} cannot be the name of {what}; {rule}")
        return word

    def number(self, least: int = 0, most: int = limits.NUMBER) -> int:
        word = self.word("a number")
        if not re.fullmatch(r"-?[0-9]+", word.text):
            raise ScriptSyntaxError(word, f"expected a whole number, not {quoted(word.text)}")
        if len(word.text.lstrip("-0")) > len(str(limits.NUMBER)) or int(word.text) > most:
            raise ScriptSyntaxError(word, f"this number is above the limit of {most:,}")
        if int(word.text) < least:
            raise ScriptSyntaxError(word, f"this number must be at least {least:,}")
        return int(word.text)

    def sentence(self) -> str:
        word = self.word("text in quotes")
        if len(word.text) < 2 or not word.text[0] == word.text[-1] == '"':
            raise ScriptSyntaxError(word, syntax_cause("expected text in quotes", word.text))
        return word.text[1:-1]

    def end(self) -> None:
        if self:
            word = self.word("")
            raise ScriptSyntaxError(
                word, f"{quoted(word.text)} is one word too many; a comment begins with #"
            )


def statements(source: ScriptSource) -> Iterator[Statement]:
    places = SourceMap(source)
    for filled in _NON_BLANK_LINE.finditer(source.text):
        text, words = filled[1].rstrip(), []
        too_long = len(text) > LONGEST_STATEMENT
        for word in _WORD.finditer(text[:LONGEST_STATEMENT]):
            if word[0] == "#":
                too_long = False
                break
            words.append(Token(word[0], source.name, *places.of(filled.start(1) + word.start())))
        yield Statement(words, too_long)
