"""Resolving the bin that a rule's line takes from, gives to or tests."""

from collections.abc import Collection
from pathlib import PurePath

from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.rule_blocks import LineNode
from mmv_arcade.content.scripts.tokens import Token
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.sim.glassbox.script import (
    MONEY,
    OWNED_GLOBALS,
    OWNED_LOCALS,
    TESTS,
    BlockKind,
    RuleLine,
    Scope,
    Script,
)

OWNED = {Scope.LOCAL: OWNED_LOCALS, Scope.GLOBAL: OWNED_GLOBALS}


class LineLinker:
    def __init__(self, script: Script, errors: DiagnosticCollector) -> None:
        self._script, self._errors = script, errors
        self._globals = dict.fromkeys((*script.globals, MONEY, *OWNED_GLOBALS))
        self._kinds_by_bin = {
            name: set(script.kinds) for name in OWNED_LOCALS
        }  # the kinds that have each bin
        for kind in script.kinds.values():
            for name in kind.bins:
                self._kinds_by_bin.setdefault(name, set()).add(kind.id)

    def line(self, node: LineNode, block: BlockKind, kinds: set[str]) -> RuleLine:
        """Resolve a line. `kinds` are those that run its rule; with none, any kind's bin will do."""
        name = node.resource
        scope = node.scope or self._scope_of(name, block, kinds)
        if scope is Scope.LOCAL:
            self._check_local(name, kinds)
        elif scope is Scope.GLOBAL:
            self._check_name(name, "global", self._globals)
        elif scope is Scope.MAP:
            self._check_name(name, "map", self._script.maps)
        elif scope is Scope.BESIDE:
            self._check_name(name, "network", self._script.networks)
        if scope and name.key in OWNED.get(scope, ()) and node.verb not in TESTS:
            self._errors.add(
                name, f"{quoted(name.text)} is the game's own: a script can test it, but not change it"
            )
        return RuleLine(scope or Scope.GLOBAL, name.key, node.verb, node.amount, node.text, place_of(name))

    def _scope_of(self, name: Token, block: BlockKind, kinds: set[str]) -> Scope | None:
        """Infer the scope of a name; None if it is unknown or ambiguous."""
        holders = self._kinds_by_bin.get(name.key, set()) if block is BlockKind.UNIT else set()
        is_local, is_global = bool(holders & kinds if kinds else holders), name.key in self._globals
        if is_local and is_global and kinds:
            self._errors.add(
                name, f"{quoted(name.text)} is both a bin and a global; write local or global before it"
            )
        elif is_local or is_global:
            return Scope.GLOBAL if is_global else Scope.LOCAL
        elif name.key in self._script.maps and not self._errors.is_suppressed(name):
            self._errors.add(name, f"{quoted(name.text)} is a map; write map before it")
        elif not self._errors.is_suppressed(name):
            bins = [
                key
                for key, own in self._kinds_by_bin.items()
                if block is BlockKind.UNIT and not (kinds and own.isdisjoint(kinds))
            ]
            self._check_name(name, "bin or global", [*bins, *self._globals])
        return None

    def _check_local(self, name: Token, kinds: set[str]) -> None:
        if not kinds:
            self._check_name(name, "bin", self._kinds_by_bin)
        elif lacking := kinds.difference(self._kinds_by_bin.get(name.key, ())):
            kind = self._script.kinds[min(lacking)]
            self._check_name(name, f"bin of {kind.name}", [*kind.bins, *OWNED_LOCALS])

    def _check_name(self, name: Token, what: str, known: Collection[str]) -> bool:
        return self._errors.check_name(name, what, known, self._script.spelling)


def place_of(word: Token) -> str:
    return f"{PurePath(word.file).name}:{word.line}"
