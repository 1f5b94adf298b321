"""Resolving the names in formulas and assignments."""

from collections.abc import Collection
from typing import NamedTuple

from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.formulas import AssignmentNode, FormulaNode
from mmv_arcade.content.scripts.linking_lines import place_of
from mmv_arcade.content.scripts.tokens import Token
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.sim.glassbox.formula import GAME_FIGURES, PLACED_FIGURES, TOWN_FIGURES, Assignment, Formula
from mmv_arcade.sim.glassbox.script import MONEY, OWNED_GLOBALS, OWNED_LOCALS, BlockKind, Script, UnitKind

NOTHING = Formula("number")  # in place of what is wrong
LAYERS = ("map", "network", "traffic")


class Subjects(NamedTuple):
    """What a formula is worked out for."""

    rule: str
    block: BlockKind
    kinds: Collection[UnitKind]  # of a unit rule; with none, any kind's bin will do
    is_complaint: bool = False


class FormulaLinker:
    def __init__(self, script: Script, is_town: bool, errors: DiagnosticCollector) -> None:
        self._script, self._is_town, self._errors = script, is_town, errors
        self._globals = dict.fromkeys((*script.globals, MONEY, *OWNED_GLOBALS))
        self._kinds = {**script.kinds, **script.abstract}
        self._bins = {name for kind in self._kinds.values() for name in kind.bins} | {*OWNED_LOCALS}
        self._constants = {name for kind in self._kinds.values() for name in kind.constants}
        self._draws: dict[str, int] = {}  # by rule: how many of its formulas call `random`

    def assignment(self, node: AssignmentNode, subjects: Subjects) -> Assignment:
        target, word = self.formula(node.target, subjects), node.target.word
        if target.op == "constant":
            self._errors.add(word, f"{quoted(word.text)} is a constant; make it a bin to change it")
        elif target.name in {"local": OWNED_LOCALS, "global": OWNED_GLOBALS}.get(target.op, ()):
            self._errors.add(
                word, f"{quoted(word.text)} is the game's own: a script can test it, but not change it"
            )
        formula = self.formula(node.formula, subjects)
        return Assignment(target.op, target.name, node.operator, formula, node.text, place_of(word))

    def formula(self, node: FormulaNode, subjects: Subjects) -> Formula:
        op, word, args, value = node
        match op:
            case "number":
                return Formula(op, value=value)
            case "name":
                return self._unscoped(word, subjects)
            case "local":
                return self._local(word, subjects)
            case "global":
                return self._named(op, word, "global", self._globals)
            case "tiles":
                return self._named(op, word, "network", self._script.networks)
            case "game":
                return self._figure(word, subjects)
            case "map" | "network" | "beside" | "traffic":
                return self._layer(op, word) if self._has_tile(word, subjects) else NOTHING
            case "near":
                return self._near(node, subjects)
            case "sum" | "count":
                return self._sum(node, subjects)
            case "capacity" | "coming":
                held = self._local(args[0].word, subjects) if args[0].op in ("name", "local") else Formula("")
                if held != NOTHING and (held.op != "local" or held.name in OWNED_LOCALS):
                    self._errors.add(word, f"{op} takes the name of one of the unit's bins")
                return Formula(op, name=held.name)
        linked = tuple(self.formula(arg, subjects) for arg in args)
        if op == "random":
            self._draws[subjects.rule] = self._draws.get(subjects.rule, 0) + 1
            return Formula(op, linked, f"{subjects.rule} {self._draws[subjects.rule]}")
        return Formula(op, linked)

    def _unscoped(self, word: Token, subjects: Subjects) -> Formula:
        own = self._own_names(subjects) if subjects.block is BlockKind.UNIT else ()
        if word.key in own and word.key in self._globals and subjects.kinds:
            self._errors.add(
                word, f"{quoted(word.text)} is both a bin and a global; write local. or global. before it"
            )
        elif word.key in self._globals:
            return Formula("global", name=word.key)
        elif word.key in own:
            return self._local(word, subjects)
        elif word.key in self._script.maps:
            self._errors.add(word, f"{quoted(word.text)} is a map; write map.{word.text}")
        else:
            self._check(word, "bin or global", [*own, *self._globals])
        return NOTHING

    def _own_names(self, subjects: Subjects) -> Collection[str]:
        if not subjects.kinds:
            return self._bins | self._constants
        return {name for kind in subjects.kinds for name in (*kind.bins, *kind.constants, *OWNED_LOCALS)}

    def _local(self, word: Token, subjects: Subjects) -> Formula:
        """A bin or a constant, which every one of the kinds must have."""
        if subjects.block is not BlockKind.UNIT:
            self._errors.add(word, f"a {subjects.block} has no unit whose {quoted(word.text)} it could read")
            return NOTHING
        if not subjects.kinds:
            scope = "local" if word.key in self._bins else "constant"
            return self._named(scope, word, "bin", self._own_names(subjects))
        is_constant = any(word.key in kind.constants for kind in subjects.kinds)
        for kind in subjects.kinds:
            known = kind.constants if is_constant else [*kind.bins, *OWNED_LOCALS]
            if not self._check(word, f"{'constant' if is_constant else 'bin'} of {kind.name}", known):
                return NOTHING
        return Formula("constant" if is_constant else "local", name=word.key)

    def _figure(self, word: Token, subjects: Subjects) -> Formula:
        figures = {name.casefold(): name for name in (*GAME_FIGURES, *TOWN_FIGURES)}
        if not self._errors.check_name(word, "figure of the game", figures, figures):
            return NOTHING
        name = f"game.{figures[word.key]}"
        if figures[word.key] in TOWN_FIGURES and not self._is_town:
            self._errors.add(word, f'{name} is a figure of towns; write ruleset = "town" to use it')
        elif word.key in ("harm", "output") and subjects.block is not BlockKind.UNIT:
            self._errors.add(word, f"{name} is a unit's, so a {subjects.block} cannot read it")
        elif word.key == "harm" and subjects.is_complaint:
            self._errors.add(word, f"{name} is the sum of a unit's complaints, so a complaint cannot read it")
        elif word.key in PLACED_FIGURES:
            self._has_tile(word, subjects)
        return Formula("game", name=word.key)

    def _layer(self, op: str, word: Token) -> Formula:
        if op == "map":
            return self._named(op, word, "map", self._script.maps)
        kind = self._script.networks.get(word.key)
        if op == "traffic" and kind and (kind.joins or not kind.capacity):
            cause = (
                f"its traffic is counted under {self._script.display_name(kind.joins)}"
                if kind.joins
                else "it has no capacity"
            )
            self._errors.add(word, f"{quoted(word.text)} has no traffic to read: {cause}")
        return self._named(op, word, "network", self._script.networks)

    def _near(self, node: FormulaNode, subjects: Subjects) -> Formula:
        layer, radius = node.args
        if layer.op not in LAYERS or radius.op != "number" or radius.value > limits.RADIUS:
            cause = f"near takes a layer and a number up to {limits.RADIUS}, as in near(map.Trees, 2)"
            self._errors.add(node.word, cause)
            return NOTHING
        return Formula("near", (self.formula(layer, subjects),), value=radius.value)

    def _sum(self, node: FormulaNode, subjects: Subjects) -> Formula:
        kind = node.args[0]
        if kind.op != "name":
            self._errors.add(node.word, f"{node.op} begins with the name of a kind of unit")
        elif self._check(kind.word, "unit", self._kinds):
            family = self._script.family(kind.word.key) or [self._kinds[kind.word.key]]
            members = subjects._replace(block=BlockKind.UNIT, kinds=family)
            each = self.formula(node.args[1], members) if node.op == "sum" else Formula("number", value=1)
            return Formula("sum", (each,), kind.word.key)
        return NOTHING

    def _has_tile(self, word: Token, subjects: Subjects) -> bool:
        if subjects.block is BlockKind.GLOBAL:
            self._errors.add(word, f"a {subjects.block} has no tile on which to read {quoted(word.text)}")
        return subjects.block is not BlockKind.GLOBAL

    def _named(self, op: str, word: Token, what: str, known: Collection[str]) -> Formula:
        return Formula(op, name=word.key) if self._check(word, what, known) else NOTHING

    def _check(self, word: Token, what: str, known: Collection[str]) -> bool:
        return self._errors.check_name(word, what, known, self._script.spelling)
