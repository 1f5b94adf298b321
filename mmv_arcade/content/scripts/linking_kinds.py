"""Resolving kinds of unit: what each takes from the kind that it is like, and what `extend` adds."""

from collections import defaultdict
from dataclasses import replace

from mmv_arcade.content.scripts.declarations import KindNode, SyntaxTree
from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.tokens import Token
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.sim.glassbox.script import OWNED_LOCALS, BlockKind, UnitKind


class KindLinker:
    def __init__(self, tree: SyntaxTree, is_town: bool, errors: DiagnosticCollector) -> None:
        self._rules, self._spelling, self._errors = tree.all("rule"), tree.spelling, errors
        self._nodes: dict[str, KindNode] = tree.all("unit")
        self._extensions: list[KindNode] = list(tree.all("extend").values())
        self._is_town, self._units = is_town, dict[str, UnitKind]()
        self._extending = defaultdict[str, list[KindNode]](list)

    def kinds(self, built_in: dict[str, UnitKind]) -> tuple[dict[str, UnitKind], dict[str, UnitKind]]:
        """The game's own kinds with their extensions, and the scripts' kinds in the order written."""
        for node in self._extensions:
            if self._errors.check_name(
                node.name, "building to extend", {**built_in, **self._nodes}, self._spelling
            ):
                self._extending[node.name.key].append(node)
            else:
                self.listed(node.rules, BlockKind.UNIT)
                self._errors.suppress(name for name, _ in (*node.bins, *node.sinks))
        extended = {
            key: self._with(kind, self._extending.pop(key, []), set(kind.bins))
            for key, kind in built_in.items()
        }
        return extended, {key: self._unit(key, ()) for key in self._nodes}

    def listed(self, names: list[Token], block: BlockKind) -> tuple[str, ...]:
        found: dict[str, None] = {}
        for name in names:
            if not self._errors.check_name(name, "rule", self._rules, self._spelling):
                continue
            if (other := self._rules[name.key].block) is block:
                found[name.key] = None
            else:
                self._errors.add(
                    name, f"{quoted(name.text)} is a {other}, but only a {block} can be listed here"
                )
        return tuple(found)

    def _unit(self, key: str, trail: tuple[str, ...]) -> UnitKind:
        if key not in self._units:
            node, trail = self._nodes[key], (*trail, key)
            kind = UnitKind(key, node.name.text)
            if parent := self._parent(node, trail):
                kind = replace(parent, id=key, name=kind.name, like=(parent.id, *parent.like), abstract=False)
            self._units[key] = self._with(kind, [node, *self._extending[key]], set())
        return self._units[key]

    def _parent(self, node: KindNode, trail: tuple[str, ...]) -> UnitKind | None:
        if not (node.like and self._errors.check_name(node.like, "unit", self._nodes, self._spelling)):
            self._errors.suppress([node.like] if node.like else [])
        elif node.like.key in trail:
            self._errors.add(node.like, f"{node.name.text} cannot be like {node.like.text}, which is like it")
        elif (
            len(trail) < limits.LIKENESS
            and len((parent := self._unit(node.like.key, trail)).like) + 1 < limits.LIKENESS
        ):
            return parent
        else:
            self._errors.add(
                node.like, f"this is above the limit of {limits.LIKENESS} kinds, each like the next"
            )
        return None

    def _with(self, kind: UnitKind, nodes: list[KindNode], own: set[str]) -> UnitKind:
        """A kind with these blocks added. `own` names the bins and constants that they may not repeat."""
        for node in nodes:
            bins, constants = dict(kind.bins), dict(kind.constants)
            for name, spec in node.bins:
                if self._is_new(kind, name, own | constants.keys()):
                    if name.key not in bins and len(bins) >= limits.BINS:
                        self._errors.fatal(name, f"{kind.name} is above the limit of {limits.BINS} bins")
                    bins[name.key] = spec
                    own.add(name.key)
            for name, value in node.constants:
                if self._is_new(kind, name, own | bins.keys()):
                    constants[name.key] = value
                    own.add(name.key)
            kind = replace(
                kind,
                bins=bins,
                constants=constants,
                rules=tuple(dict.fromkeys((*kind.rules, *self.listed(node.rules, BlockKind.UNIT)))),
                sinks=kind.sinks | {(destination.key, resource.key) for destination, resource in node.sinks},
                lively_with=(node.lively_with.key if node.lively_with else "")
                if node.look
                else kind.lively_with,
                **node.settings,
            )
        # An abstract kind may name a bin that each of those like it declares at its own size.
        ancestors = [block for key in kind.like for block in (self._nodes[key], *self._extending[key])]
        for node in () if kind.abstract else (*ancestors, *nodes):
            self._check_names(kind, node)
        return kind

    def _is_new(self, kind: UnitKind, name: Token, taken: set[str]) -> bool:
        if repeated := name.key in taken or name.key in OWNED_LOCALS:
            what = "constant" if name.key in kind.constants else "bin"
            self._errors.add(name, f"{kind.name} has a {what} {quoted(name.text)} already")
        return not repeated

    def _check_names(self, kind: UnitKind, node: KindNode) -> None:
        what, power = f"bin of {kind.name}", node.links.get("power")
        for name in filter(
            None, (node.lively_with if node.look and node.look.key == kind.look else None, power)
        ):
            self._errors.check_name(name, what, kind.bins, self._spelling)
        if power and not self._is_town:
            self._errors.add(
                power, 'power follows a bin only in a town; give a number, or write ruleset = "town"'
            )
        if repair := node.links.get("repair"):
            concrete = [key for key, other in self._nodes.items() if "abstract" not in other.settings]
            self._errors.check_name(repair, "unit", concrete, self._spelling)
        for destination, resource in node.sinks:
            if not self._errors.check_name(resource, what, kind.bins, self._spelling):
                self._errors.suppress([destination])
