"""The parser for formulas, by precedence climbing. Names are resolved later."""

from __future__ import annotations

import re
from typing import NamedTuple

from mmv_arcade.content.scripts.tokens import ScriptSyntaxError, Statement, Token
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted

ASSIGNMENTS = ("=", "+=", "-=")
SCOPES = ("local", "global", "map", "network", "beside", "traffic", "tiles", "game")
# The least and the most arguments of each.
FUNCTIONS = {
    "min": (2, 16),
    "max": (2, 16),
    "if": (3, 3),
    "random": (1, 1),
    "near": (2, 2),
    "sum": (2, 2),
    "count": (1, 1),
    "capacity": (1, 1),
    "coming": (1, 1),
}
_LEVELS = (("or",), ("and",), ("not",), ("<", "<=", ">", ">=", "==", "!="), ("+", "-"), ("*", "/", "%"))
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators}
_SYMBOL = re.compile(r"[<>=!+\-]=|\w+|\S")


class FormulaNode(NamedTuple):
    op: str  # "number", "name", a scope, an operator or a function
    word: Token
    args: tuple[FormulaNode, ...] = ()
    value: int = 0


class AssignmentNode(NamedTuple):
    target: FormulaNode
    operator: str
    formula: FormulaNode
    text: str


def is_assignment(statement: Statement) -> bool:
    """Whether it begins with a name, or a scope and a name, and then =, += or -=."""
    start = " ".join(word.text for word in statement.words[:2])
    return bool(re.match(r"\w+(\.\w+)? ?[+\-]?=(?!=)", start))


def read_assignment(statement: Statement) -> AssignmentNode:
    symbols = _symbols(statement)
    target = _operand(symbols)
    if target.op not in ("name", "local", "global", "map"):
        raise ScriptSyntaxError(statement.first, "only a bin, a global or a map can be set")
    operator = symbols.choice("sign", ASSIGNMENTS)
    return AssignmentNode(target, operator, _whole(symbols), statement.text)


def read_formula(statement: Statement) -> FormulaNode:
    """Consume the rest of a statement as a formula."""
    return _whole(_symbols(statement))


def _symbols(statement: Statement) -> Statement:
    """The rest of a statement, split into names, numbers and signs."""
    words = [statement.word("a formula")]
    while statement:
        words.append(statement.word(""))
    found = [
        word._replace(text=match[0], column=word.column + match.start())
        for word in words
        for match in _SYMBOL.finditer(word.text)
    ]
    if len(found) > limits.FORMULA_SYMBOLS:
        cause = f"this formula is above the limit of {limits.FORMULA_SYMBOLS} names, numbers and signs"
        raise ScriptSyntaxError(found[0], cause)
    return Statement(found, too_long=False)


def _whole(symbols: Statement) -> FormulaNode:
    formula = _expression(symbols, 0)
    if symbols:
        word = symbols.word("")
        hint = "; write == to compare" if word.text == "=" else ""
        raise ScriptSyntaxError(word, f"expected a sign such as + or <, not {quoted(word.text)}{hint}")
    return formula


def _expression(symbols: Statement, least: int) -> FormulaNode:
    if symbols.peek() == "not":
        left = FormulaNode("not", symbols.word(""), (_expression(symbols, _PRECEDENCE["not"]),))
    else:
        left = _operand(symbols)
    while symbols.peek() != "not" and _PRECEDENCE.get(symbols.peek(), -1) >= least:
        sign = symbols.word("")
        if (
            _PRECEDENCE[sign.key] == _PRECEDENCE["<"]
            and least <= _PRECEDENCE["<"] == _PRECEDENCE.get(left.op)
            and not left.value
        ):
            raise ScriptSyntaxError(sign, "one comparison cannot follow another; join the two with and")
        left = FormulaNode(sign.key, sign, (left, _expression(symbols, _PRECEDENCE[sign.key] + 1)))
    return left


def _operand(symbols: Statement) -> FormulaNode:
    if symbols.peek()[:1].isdigit():
        value = symbols.number()
        if symbols.peek() == ".":
            raise ScriptSyntaxError(
                symbols.taken, "a formula has only whole numbers; multiply first, and then divide"
            )
        return FormulaNode("number", symbols.taken, value=value)
    word = symbols.word("a number or a name")
    if word.text == "-":
        return FormulaNode("-", word, (FormulaNode("number", word), _operand(symbols)))
    if word.text == "(":
        inside = _expression(symbols, 0)
        _close(symbols, word)
        return inside._replace(value=1) if inside.op in _PRECEDENCE else inside  # 1 marks the brackets
    if not word.text.isidentifier():
        raise ScriptSyntaxError(word, f"expected a number or a name, not {quoted(word.text)}")
    if symbols.peek() == ".":
        scope = Statement([word], too_long=False).choice("scope", SCOPES)
        symbols.skip()
        return FormulaNode(scope, symbols.name("what to read"))
    if symbols.peek() == "(":
        return _call(symbols, Statement([word], too_long=False).choice("function", FUNCTIONS), word)
    return FormulaNode("name", word)


def _call(symbols: Statement, function: str, word: Token) -> FormulaNode:
    opening, args = symbols.word(""), [_expression(symbols, 0)]
    while symbols.peek() == ",":
        symbols.skip()
        args.append(_expression(symbols, 0))
    _close(symbols, opening)
    least, most = FUNCTIONS[function]
    if not least <= len(args) <= most:
        wanted = f"{least} to {most} values" if least < most else f"{least} value{'s' * (least > 1)}"
        raise ScriptSyntaxError(word, f"{function} takes {wanted}, not {len(args)}")
    return FormulaNode(function, word, tuple(args))


def _close(symbols: Statement, opening: Token) -> None:
    if symbols.peek() != ")":
        raise ScriptSyntaxError(opening, "this ( has no ) where its formula ends")
    symbols.skip()
