"""Splitting a script into declarations and blocks, with recovery from a missing heading or `end`."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.formulas import is_assignment
from mmv_arcade.content.scripts.rule_blocks import KEYWORDS, is_amount_line
from mmv_arcade.content.scripts.tokens import Statement
from mmv_arcade.formats.diagnostics import nearest, quoted, unknown
from mmv_arcade.sim.glassbox.script import BlockKind

DECLARATIONS = ("global", "map", "network", "agent")
RULE_BLOCKS = {**{block.value: block for block in BlockKind}, "rule": BlockKind.UNIT}
INSIDE = {
    "unit": (
        "bin",
        "rules",
        "sink",
        "power",
        "cost",
        "radius",
        "look",
        "about",
        "constant",
        "abstract",
        "rank",
        "limit",
        "repair",
        "end",
    ),
    "extend": ("bin", "rules", "sink", "radius", "constant", "end"),
    "zone": ("rules", "about", "rank", "end"),
}
_OPENERS = {keyword.casefold(): keyword for keyword in (*INSIDE, *RULE_BLOCKS)}
_TOP = {keyword: keyword for keyword in DECLARATIONS} | _OPENERS
_INNER = {keyword.casefold() for keyword in (*INSIDE["unit"], *KEYWORDS)}


class Part(NamedTuple):
    keyword: str
    heading: Statement  # with its keyword consumed
    inside: Sequence[Statement] = ()


def outline(statements: Sequence[Statement], errors: DiagnosticCollector) -> Iterator[Part]:
    for start, stop in pairwise([0, *_headings(statements), len(statements)]):
        yield from _Section(statements[start:stop], errors).parts()


def _headings(statements: Sequence[Statement]) -> Iterator[int]:
    in_kind = False
    for index, statement in enumerate(statements):
        following = statements[min(index + 1, len(statements) - 1)]
        if _is_end(statement):
            in_kind = False
        elif in_kind and statement.peek() == "rule" and following.peek() in INSIDE["unit"]:
            continue  # `rules` was meant
        elif statement.peek() in _OPENERS and not _begins_with_name(statement):
            in_kind = statement.peek() in INSIDE
            yield index


class _Section:
    """The statements from one block's heading to the next: normally the block, and then declarations."""

    def __init__(self, statements: Sequence[Statement], errors: DiagnosticCollector) -> None:
        self._left, self._errors = deque(statements), errors
        self._ends = sum(map(_is_end, statements))

    def parts(self) -> Iterator[Part]:
        while self._left:
            statement = self._left.popleft()
            if _is_end(statement):
                self._ends -= 1
                self._errors.add(statement.first, "there is no block for this end to close")
            elif keyword := self._keyword(statement):
                statement.skip()
                yield Part(keyword, statement, () if keyword in DECLARATIONS else self._inside(statement))
            else:
                self._skip(statement)

    def _keyword(self, statement: Statement) -> str | None:
        """The statement's top-level keyword, or the one that it misspells."""
        first = statement.first
        if first.key in _TOP and not _begins_with_name(statement):
            return _TOP[first.key]
        if first.key in _INNER or _begins_with_name(statement):
            self._errors.add(first, f"{quoted(first.text)} begins a line that must stand inside a block")
            return None
        self._errors.add(first, unknown("statement", first.text, _TOP.values()))
        meant = nearest(first.text, _TOP.values())
        return meant if meant in DECLARATIONS or (self._ends and len(statement.words) == 2) else None

    def _inside(self, heading: Statement) -> list[Statement]:
        inside: list[Statement] = []
        while self._left and (self._ends or not _declares(self._left[0])):
            if _is_end(statement := self._left.popleft()):
                self._ends -= 1
                with self._errors.recovering():
                    statement.skip()
                    statement.end()
                return inside
            inside.append(statement)
        misspelt = inside and len(inside[-1].words) == 1 and nearest(inside[-1].peek(), ["end"])
        if not misspelt:  # a misspelt `end` is reported with the block's other lines
            self._errors.add(heading.first, f"this {heading.first.text} has no end")
        return inside

    def _skip(self, statement: Statement) -> None:
        """Skip a wrong statement. If an `end` follows, skip to it: the block's heading is missing."""
        self._errors.suppress(statement.words[:3])
        while self._ends and not _declares(self._left[0]):
            self._errors.suppress((statement := self._left.popleft()).words[1:3])
            if _is_end(statement):
                self._ends -= 1
                return


def _is_end(statement: Statement) -> bool:
    return statement.first.key == "end" and not _begins_with_name(statement)


def _declares(statement: Statement) -> bool:
    return statement.first.key in DECLARATIONS and not _begins_with_name(statement)


def _begins_with_name(statement: Statement) -> bool:
    """Whether its first word may be a resource that is spelt like a keyword."""
    return is_amount_line(statement) or is_assignment(statement)
