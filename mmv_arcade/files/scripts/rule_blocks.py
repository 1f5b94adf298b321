"""The lines of a rule block. Their names are looked up later, since declarations may come in any order."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from mmv_arcade.core.clock import DAWN_MINUTE, MINUTES_PER_DAY, TICKS_PER_DAY
from mmv_arcade.files import limits
from mmv_arcade.files.mistakes import quoted
from mmv_arcade.files.scripts.words import Statement, Word, Wrong
from mmv_arcade.glassbox.script import TESTS, Block, Scope

VERBS = ("in", "out", "atLeast", "atMost", "greater", "less", "is")
OPTIONS = ("-sendTo", "-or", "-via", "-using")
KEYWORDS = ("rate", "timeTrigger", "applyCount", "sample", "createUnit", "options", "agent", "test", "end")
SEQUELS = ("successEvent", "failEvent", "onSuccess", "onFail")
ONLY_IN = {
    "sample": (Block.MAP, Block.ZONE),
    "createUnit": (Block.ZONE,),
    "options": (Block.UNIT,),
    "agent": (Block.UNIT,),
    Scope.LOCAL: (Block.UNIT,),
    Scope.MAP: (Block.UNIT, Block.MAP, Block.ZONE),
    Scope.BESIDE: (Block.UNIT, Block.MAP, Block.ZONE),
}


class LineDraft(NamedTuple):
    scope: Scope | None
    resource: Word
    verb: str
    amount: int
    text: str


@dataclass
class RuleDraft:
    name: Word
    block: Block
    lines: list[LineDraft] = field(default_factory=list)
    rate: int = 1
    trigger: int | None = None
    least: int = 1
    most: int = 1
    sample: int | None = None
    cargo: LineDraft | None = None
    links: dict[str, Word] = field(default_factory=dict)  # by option, and by createUnit, onFail and onSuccess
    cues: list[tuple[str, str, Word]] = field(default_factory=list)  # each with its keyword and its kind
    said: dict[str, Word] = field(default_factory=dict)  # the keywords that may stand only once

    def read(self, statement: Statement) -> None:
        if len(self.lines) + len(self.cues) == limits.RULE_LINES:
            raise Wrong(statement.first, f"this rule is above the limit of {limits.RULE_LINES} lines")
        if statement.peek().startswith("-"):
            if "options" not in self.said:
                raise Wrong(
                    statement.first, "a line that begins with - continues options, but there are none"
                )
            self._options(statement)
        elif (
            len(statement.words) == 3 and statement.peek(1) in (*TESTS, "in", "out") and _is_amount(statement)
        ):
            self.lines.append(_line(statement, None))
        else:
            self._keyword(statement)
        statement.end()

    def _keyword(self, statement: Statement) -> None:
        known = (*KEYWORDS, *SEQUELS, *Scope)
        if statement.peek() not in map(str.casefold, known) and statement.peek(1) in (*TESTS, "in", "out"):
            self.lines.append(_line(statement, None))
            return
        keyword = statement.choice("statement", known)
        if tested := keyword == "test":
            keyword = statement.choice("scope", tuple(Scope)) if len(statement.words) > 4 else ""
        if self.block not in ONLY_IN.get(keyword, Block):
            raise Wrong(statement.first, f"{keyword} cannot stand in a {self.block}")
        if tested or keyword in tuple(Scope):
            line = _line(statement, Scope(keyword) if keyword else None)
            if line.verb not in TESTS and (tested or line.scope is Scope.BESIDE):
                raise Wrong(statement.words[-2], f"this line can only test: write {', '.join(VERBS[2:])}")
            self.lines.append(line)
        elif keyword.endswith("Event"):
            kind = statement.choice("kind of event", ("effect", "audio", "alert"))
            self.cues.append((keyword, kind, statement.name("an event")))
        else:
            self._once("rate" if keyword == "timeTrigger" else keyword, statement.first)
            self._setting(keyword, statement)

    def _setting(self, keyword: str, statement: Statement) -> None:
        match keyword:
            case "rate":
                self.rate = statement.number(1)
            case "timeTrigger":
                statement.choice("period", ["Day"])
                self.trigger = _tick_of_day(statement.word("a fraction of the day"))
            case "applyCount":
                self.least = statement.number()
                self.most = statement.number(self.least) if statement else self.least
            case "sample":
                statement.choice("way to sample", ["random"])
                statement.choice("option", ["-count"])
                self.sample = statement.number(1)
            case "createUnit":
                statement.choice("option", ["-id"])
                self.links[keyword] = statement.name("a unit")
            case "options":
                self._options(statement)
            case "agent":
                self.cargo = _line(statement, None)
                if self.cargo.verb != "out" or not self.cargo.amount:
                    raise Wrong(
                        statement.first, "an agent's line is: agent RESOURCE out N, with N at least 1"
                    )
            case _:
                self.links[keyword] = statement.name("a rule")

    def _options(self, statement: Statement) -> None:
        while statement:
            option = statement.choice("option", OPTIONS)
            self._once(option, name := statement.name("what the option names"))
            self.links[option] = name

    def _once(self, keyword: str, word: Word) -> None:
        if keyword in self.said:
            what = "rate or timeTrigger" if keyword == "rate" else keyword
            raise Wrong(word, f"a rule has only one {what}; the other is on line {self.said[keyword].line}")
        self.said[keyword] = word


def _is_amount(statement: Statement) -> bool:
    """Then the first word is a resource, even one that is spelt like a keyword."""
    return statement.peek(2).lstrip("-").isdigit()


def _line(statement: Statement, scope: Scope | None) -> LineDraft:
    resource, verb = statement.name("a resource"), statement.choice("word", VERBS).casefold()
    amount = statement.number(-limits.NUMBER if verb in TESTS else 0)
    return LineDraft(scope, resource, verb, amount, " ".join(word.text for word in statement.words))


def _tick_of_day(word: Word) -> int:
    if not re.fullmatch(r"[01]?\.[0-9]{1,18}|[01]", word.text) or Fraction(word.text) > 1:
        raise Wrong(
            word, f"a fraction from 0 to 1 must stand here, such as 0.5 for noon, not {quoted(word.text)}"
        )
    return int((Fraction(word.text) - Fraction(DAWN_MINUTE, MINUTES_PER_DAY)) % 1 * TICKS_PER_DAY)
