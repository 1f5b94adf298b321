"""The linker: resolves every name in the syntax tree and builds the `Script`."""

from dataclasses import replace

from mmv_arcade.content.scripts.declarations import KindNode, SyntaxTree
from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.linking_rules import RuleLinker
from mmv_arcade.content.scripts.tokens import Token
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.sim.economy.fuel import fuels_of
from mmv_arcade.sim.glassbox.script import (
    MONEY,
    OWNED_GLOBALS,
    OWNED_LOCALS,
    BinSpec,
    BlockKind,
    Script,
    UnitKind,
    ZoneKind,
)
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.rules import Rules

OWN_SPELLING = ("Money", "Level", "Daylight", "PowerOutput", "PowerUsed", "Tier", "Active", "Powered")


def link(tree: SyntaxTree, rules: Rules, texts: tuple[str, ...], errors: DiagnosticCollector) -> Script:
    for spelling in OWN_SPELLING:
        tree.spelling.setdefault(spelling.casefold(), spelling)
    extensions = {CITY: UnitKind(CITY, CITY)}
    for plant in rules.plants.values():
        extensions[plant.id] = UnitKind(plant.id, plant.id, dict.fromkeys(fuels_of(plant), BinSpec()))
    for keyword, taken in (("global", (MONEY, *OWNED_GLOBALS)), ("unit", extensions)):
        for key, (name, _) in tree.declared[keyword].items():
            if key in taken:
                errors.add(name, f"{quoted(name.text)} is the game's own, so no {keyword} can have that name")

    linker = _KindLinker(tree, errors)
    for node in tree.all("extend").values():
        if errors.check_name(node.name, "building to extend", extensions, {}):
            extensions[node.name.key] = linker.add(extensions[node.name.key], node)
        else:
            linker.listed(node.rules, BlockKind.UNIT)
            errors.suppress(name for name, _ in (*node.bins, *node.sinks))
    units = {key: linker.add(UnitKind(key, node.name.text), node) for key, node in tree.all("unit").items()}
    script = Script(
        texts=texts,
        spelling=tree.spelling,
        globals=tree.all("global"),
        maps=tree.all("map"),
        networks=tree.all("network"),
        agents=tree.all("agent"),
        units=units,
        extensions=extensions,
        zones={
            key: ZoneKind(linker.listed(node.rules, BlockKind.ZONE), node.settings.get("about", ""))
            for key, node in tree.all("zone").items()
        },
    )
    for keyword, kinds in (("extend", extensions), ("unit", units)):
        for node in tree.all(keyword).values():
            if node.name.key in kinds:
                linker.check_bins(kinds[node.name.key], node)
    return replace(script, rules=RuleLinker(script, tree, errors).rules())


class _KindLinker:
    def __init__(self, tree: SyntaxTree, errors: DiagnosticCollector) -> None:
        self._rules, self._spelling, self._errors = tree.all("rule"), tree.spelling, errors

    def add(self, kind: UnitKind, node: KindNode) -> UnitKind:
        bins = dict(kind.bins)
        for name, spec in node.bins:
            if name.key in (*bins, *OWNED_LOCALS):
                self._errors.add(name, f"{kind.name} has a bin {quoted(name.text)} already")
            elif len(bins) >= limits.BINS:
                self._errors.fatal(name, f"{kind.name} is above the limit of {limits.BINS} bins")
            else:
                bins[name.key] = spec
        return replace(
            kind,
            bins=bins,
            rules=(*kind.rules, *self.listed(node.rules, BlockKind.UNIT)),
            sinks=kind.sinks | {(destination.key, resource.key) for destination, resource in node.sinks},
            lively_with=node.lively_with.key if node.lively_with else "",
            **node.settings,
        )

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

    def check_bins(self, kind: UnitKind, node: KindNode) -> None:
        what = f"bin of {kind.name}"
        if node.lively_with:
            self._errors.check_name(node.lively_with, what, kind.bins, self._spelling)
        for destination, resource in node.sinks:
            if not self._errors.check_name(resource, what, kind.bins, self._spelling):
                self._errors.suppress([destination])
