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
    Block,
    Script,
    UnitKind,
    ZoneKind,
)
from mmv_arcade.sim.kinds import CITY
from mmv_arcade.sim.rules import Rules

OWN_SPELLING = ("Money", "Level", "Daylight", "PowerOutput", "PowerUsed", "Tier", "Active", "Powered")


def link(drafts: SyntaxTree, rules: Rules, texts: tuple[str, ...], complaints: DiagnosticCollector) -> Script:
    for spelling in OWN_SPELLING:
        drafts.spelling.setdefault(spelling.casefold(), spelling)
    extensions = {CITY: UnitKind(CITY, CITY)}
    for plant in rules.plants.values():
        extensions[plant.id] = UnitKind(plant.id, plant.id, dict.fromkeys(fuels_of(plant), BinSpec()))
    for keyword, taken in (("global", (MONEY, *OWNED_GLOBALS)), ("unit", extensions)):
        for key, (name, _) in drafts.declared[keyword].items():
            if key in taken:
                complaints.add(
                    name, f"{quoted(name.text)} is the game's own, so no {keyword} can have that name"
                )

    linker = _KindLinker(drafts, complaints)
    for draft in drafts.all("extend").values():
        if complaints.knows(draft.name, "building to extend", extensions, {}):
            extensions[draft.name.key] = linker.add(extensions[draft.name.key], draft)
        else:
            linker.listed(draft.rules, Block.UNIT)
            complaints.excuse(name for name, _ in (*draft.bins, *draft.sinks))
    units = {
        key: linker.add(UnitKind(key, draft.name.text), draft) for key, draft in drafts.all("unit").items()
    }
    script = Script(
        texts=texts,
        spelling=drafts.spelling,
        globals=drafts.all("global"),
        maps=drafts.all("map"),
        networks=drafts.all("network"),
        agents=drafts.all("agent"),
        units=units,
        extensions=extensions,
        zones={
            key: ZoneKind(linker.listed(draft.rules, Block.ZONE), draft.settings.get("about", ""))
            for key, draft in drafts.all("zone").items()
        },
    )
    for keyword, kinds in (("extend", extensions), ("unit", units)):
        for draft in drafts.all(keyword).values():
            if draft.name.key in kinds:
                linker.check_bins(kinds[draft.name.key], draft)
    return replace(script, rules=RuleLinker(script, drafts, complaints).rules())


class _KindLinker:
    def __init__(self, drafts: SyntaxTree, complaints: DiagnosticCollector) -> None:
        self._rules, self._spelling, self._complaints = drafts.all("rule"), drafts.spelling, complaints

    def add(self, kind: UnitKind, draft: KindNode) -> UnitKind:
        bins = dict(kind.bins)
        for name, holder in draft.bins:
            if name.key in (*bins, *OWNED_LOCALS):
                self._complaints.add(name, f"{kind.name} has a bin {quoted(name.text)} already")
            elif len(bins) >= limits.BINS:
                self._complaints.give_up(name, f"{kind.name} is above the limit of {limits.BINS} bins")
            else:
                bins[name.key] = holder
        return replace(
            kind,
            bins=bins,
            rules=(*kind.rules, *self.listed(draft.rules, Block.UNIT)),
            sinks=kind.sinks | {(destination.key, resource.key) for destination, resource in draft.sinks},
            lively_with=draft.lively_with.key if draft.lively_with else "",
            **draft.settings,
        )

    def listed(self, names: list[Token], block: Block) -> tuple[str, ...]:
        found: dict[str, None] = {}
        for name in names:
            if not self._complaints.knows(name, "rule", self._rules, self._spelling):
                continue
            if (other := self._rules[name.key].block) is block:
                found[name.key] = None
            else:
                self._complaints.add(
                    name, f"{quoted(name.text)} is a {other}, but only a {block} can be listed here"
                )
        return tuple(found)

    def check_bins(self, kind: UnitKind, draft: KindNode) -> None:
        what = f"bin of {kind.name}"
        if draft.lively_with:
            self._complaints.knows(draft.lively_with, what, kind.bins, self._spelling)
        for destination, resource in draft.sinks:
            if not self._complaints.knows(resource, what, kind.bins, self._spelling):
                self._complaints.excuse([destination])
