"""The parser for rule blocks. Names are resolved later, since declarations may come in any order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.formulas import (
    AssignmentNode,
    FormulaNode,
    is_assignment,
    read_assignment,
    read_formula,
)
from mmv_arcade.content.scripts.tokens import ScriptSyntaxError, Statement, Token
from mmv_arcade.engine.clock import DAWN_MINUTE, MINUTES_PER_DAY, TICKS_PER_DAY
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.sim.glassbox.script import TESTS, BlockKind, Scope

VERBS = ("in", "out", "atLeast", "atMost", "greater", "less", "is")
OPTIONS = ("-sendTo", "-or", "-via", "-using", "-timeInto", "-within")
SETTINGS = (
    "rate",
    "timeTrigger",
    "applyCount",
    "sample",
    "createUnit",
    "options",
    "agent",
    "hours",
    "atStart",
    "becomeUnit",
    "removeUnit",
    "ledger",
    "say",
    "harm",
    "remedy",
)
FOLLOW_UPS = ("successEvent", "failEvent", "onSuccess", "onFail")
KEYWORDS = (*SETTINGS, *FOLLOW_UPS, *Scope, "test", "when", "end")
_VERB_KEYS, _KEYWORD_KEYS = ({word.casefold() for word in words} for words in (VERBS, KEYWORDS))
ONLY_IN = {
    "sample": (BlockKind.MAP, BlockKind.ZONE),
    "createUnit": (BlockKind.ZONE,),
    "options": (BlockKind.UNIT,),
    "becomeUnit": (BlockKind.UNIT,),
    "removeUnit": (BlockKind.UNIT,),
    "say": (BlockKind.UNIT, BlockKind.GLOBAL, BlockKind.ZONE),
    "agent": (BlockKind.UNIT,),
    Scope.LOCAL: (BlockKind.UNIT,),
    Scope.MAP: (BlockKind.UNIT, BlockKind.MAP, BlockKind.ZONE),
    Scope.BESIDE: (BlockKind.UNIT, BlockKind.MAP, BlockKind.ZONE),
}


class LineNode(NamedTuple):
    scope: Scope | None
    resource: Token
    verb: str
    amount: int
    text: str


@dataclass
class RuleNode:
    name: Token
    block: BlockKind
    lines: list[LineNode] = field(default_factory=list)
    rate: int = 1
    trigger: int | None = None
    least: int = 1
    most: int = 1
    sample: int | None = None
    cargo: LineNode | None = None
    links: dict[str, Token] = field(
        default_factory=dict
    )  # by option, and by createUnit, onFail and onSuccess
    cues: list[tuple[str, str, Token]] = field(default_factory=list)  # each with its keyword and its kind
    seen: dict[str, Token] = field(default_factory=dict)  # the keywords that may appear only once
    within: int = 0
    offset: int = 0
    hours: tuple[int, int] | None = None
    guards: list[tuple[FormulaNode, Statement]] = field(default_factory=list)
    assignments: list[AssignmentNode] = field(default_factory=list)
    words: str | None = None  # of a complaint
    harm: FormulaNode | None = None
    has_errors: bool = False  # if so, a missing line may be one that failed to parse

    def read_all(self, statements: Sequence[Statement], errors: DiagnosticCollector) -> None:
        if len(statements) > limits.RULE_LINES:
            errors.add(self.name, f"this rule is above the limit of {limits.RULE_LINES} lines")
            self.has_errors = True
        for statement in statements[: limits.RULE_LINES]:
            try:
                self._read(statement)
            except ScriptSyntaxError as error:
                errors.add(error.word, error.cause)
                self.has_errors = True

    def _read(self, statement: Statement) -> None:
        if statement.peek().startswith("-"):
            if "options" not in self.seen and not self.has_errors:
                raise ScriptSyntaxError(
                    statement.first, "a line that begins with - must continue an options line"
                )
            self._options(statement)
        elif is_assignment(statement):
            self.assignments.append(read_assignment(statement))
        elif _begins_with_resource(statement):
            self.lines.append(_line(statement, None))
        else:
            self._keyword(statement)
        statement.end()

    def _keyword(self, statement: Statement) -> None:
        keyword = statement.choice("statement", KEYWORDS)
        if tested := keyword == "test":
            scoped = statement.peek(1) not in _VERB_KEYS or statement.peek(2) in _VERB_KEYS
            scoped &= len(statement.words) > 4 or statement.peek() in tuple(Scope)
            keyword = statement.choice("scope", tuple(Scope)) if scoped else ""
        if self.block not in ONLY_IN.get(keyword, BlockKind):
            raise ScriptSyntaxError(statement.taken, f"{keyword} cannot stand in a {self.block}")
        if tested or keyword in tuple(Scope):
            line = _line(statement, Scope(keyword) if keyword else None)
            if line.verb not in TESTS and (tested or line.scope is Scope.BESIDE):
                verb = statement.words[statement.words.index(line.resource) + 1]
                raise ScriptSyntaxError(verb, f"this line can only test: write {', '.join(VERBS[2:])}")
            self.lines.append(line)
        elif keyword == "when":
            self.guards.append((read_formula(statement), statement))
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
                if statement.peek() == "offset":
                    statement.skip()
                    self.offset = statement.number(0, self.rate - 1)
            case "hours":
                first = statement.number(0, 23)
                statement.choice("word", ["to"])
                self.hours = first, statement.number(0, 24)
            case "say":
                self.words = statement.sentence()
            case "harm":
                self.harm = read_formula(statement)
            case "remedy":
                self.links[keyword] = statement.name("what would mend it")
            case "ledger":
                self.links[keyword] = statement.name("a line of the ledger")
            case "removeUnit" | "atStart":
                pass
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
            case "createUnit" | "becomeUnit":
                statement.choice("option", ["-id"])
                self.links[keyword] = statement.name("a unit")
            case "options":
                self._options(statement)
            case "agent":
                self.cargo = _line(statement, None)
                if self.cargo.verb != "out" or not self.cargo.amount:
                    raise ScriptSyntaxError(
                        statement.first, "an agent's line is: agent RESOURCE out N, with N at least 1"
                    )
            case _:
                self.links[keyword] = statement.name("a rule")

    def _options(self, statement: Statement) -> None:
        while statement:
            option = statement.choice("option", OPTIONS)
            self._once(option, statement.taken)
            if option == "-within":
                self.within = statement.number(1)
            else:
                self.links[option] = statement.name("what the option names")

    def _once(self, keyword: str, word: Token) -> None:
        if keyword in self.seen:
            what = "rate or timeTrigger" if keyword == "rate" else keyword
            raise ScriptSyntaxError(
                word, f"a rule has only one {what}; the other is on line {self.seen[keyword].line}"
            )
        self.seen[keyword] = word


def is_amount_line(statement: Statement) -> bool:
    """Whether it ends in a verb and a number. Its first word may then be a resource spelt like a keyword."""
    words = statement.words
    return len(words) > 2 and words[-2].key in _VERB_KEYS and _is_number(words[-1].key)


def _begins_with_resource(statement: Statement) -> bool:
    first, second, third = (statement.peek(ahead) for ahead in range(3))
    if first in _KEYWORD_KEYS:
        return len(statement.words) == 3 and is_amount_line(statement)
    misspelt_verb = len(statement.words) == 3 and second.isalpha() and second != "day" and _is_number(third)
    return second in _VERB_KEYS or misspelt_verb


def _is_number(text: str) -> bool:
    return text.lstrip("-").isdigit()


def _line(statement: Statement, scope: Scope | None) -> LineNode:
    resource, verb = statement.name("a resource"), statement.choice("word", VERBS).casefold()
    amount = statement.number(-limits.NUMBER if verb in TESTS else 0)
    return LineNode(scope, resource, verb, amount, statement.text)


def _tick_of_day(word: Token) -> int:
    if clock := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", word.text):
        minutes = (int(clock[1]) * 60 + int(clock[2]) - DAWN_MINUTE) % MINUTES_PER_DAY
        return minutes * TICKS_PER_DAY // MINUTES_PER_DAY
    if not re.fullmatch(r"[01]?\.[0-9]{1,18}|[01]", word.text) or Fraction(word.text) > 1:
        wanted = "a fraction from 0 to 1, such as 0.5 for noon, or a time such as 12:00"
        raise ScriptSyntaxError(word, f"expected {wanted}, not {quoted(word.text)}")
    return int((Fraction(word.text) - Fraction(DAWN_MINUTE, MINUTES_PER_DAY)) % 1 * TICKS_PER_DAY)
