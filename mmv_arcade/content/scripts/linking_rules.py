"""Resolving the names in rules: their bins, their agents' options, and the rules that they chain to."""

from collections.abc import Collection

from mmv_arcade.content.scripts.declarations import SyntaxTree
from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.linking_lines import LineLinker, place_of
from mmv_arcade.content.scripts.rule_blocks import RuleNode
from mmv_arcade.content.scripts.tokens import Token
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.sim.glassbox.script import AgentOrder, Cue, FollowUp, Rule, Script

CHAINS = ("onFail", "onSuccess")


class RuleLinker:
    def __init__(self, script: Script, drafts: SyntaxTree, complaints: DiagnosticCollector) -> None:
        self._script, self._spelling, self._complaints = script, drafts.spelling, complaints
        self._drafts: dict[str, RuleNode] = drafts.all("rule")
        self._lines, self._cues = LineLinker(script, complaints), set[Cue]()
        self._loads: dict[str, list[str]] = {}  # by destination
        for destination, resource in sorted({sink for kind in script.kinds.values() for sink in kind.sinks}):
            self._loads.setdefault(destination, []).append(resource)
        self._chains = {key: self._chains_from(draft) for key, draft in self._drafts.items()}
        self._depths: dict[str, int] = {}

    def rules(self) -> dict[str, Rule]:
        for key in self._drafts:
            self._depth(key, ())
        runners: dict[str, set[str]] = {key: set() for key in self._drafts}
        for kind in self._script.kinds.values():
            waiting = list(kind.rules)
            while waiting:
                if kind.id not in runners[key := waiting.pop()]:
                    runners[key].add(kind.id)
                    waiting += (word.key for word in self._chains[key].values())
        return {key: self._rule(draft, runners[key]) for key, draft in self._drafts.items()}

    def _chains_from(self, draft: RuleNode) -> dict[str, Token]:
        found = {}
        for keyword in CHAINS:
            if (name := draft.links.get(keyword)) and self._knows(name, "rule", self._drafts):
                if (block := self._drafts[name.key].block) is draft.block:
                    found[keyword] = name
                else:
                    self._complaints.add(
                        name, f"{quoted(name.text)} is a {block}, so a {draft.block} cannot run it"
                    )
        return found

    def _depth(self, key: str, trail: tuple[str, ...]) -> int:
        """The length of the longest chain from a rule. A link that closes a loop, or goes too far, is cut."""
        if key not in self._depths:
            deepest, trail = 0, (*trail, key)
            for keyword, name in list(self._chains[key].items()):
                if name.key in trail:
                    loop = " to ".join(
                        self._spelling[step] for step in (*trail[trail.index(name.key) :], name.key)
                    )
                    self._complaints.add(name, f"these rules run each other in a loop: {loop}")
                elif len(trail) >= limits.CHAIN or len(trail) + self._depth(name.key, trail) > limits.CHAIN:
                    self._complaints.add(name, f"this chain is above the limit of {limits.CHAIN} rules")
                else:
                    deepest = max(deepest, self._depths[name.key])
                    continue
                del self._chains[key][keyword]
            self._depths[key] = deepest + 1
        return self._depths[key]

    def _rule(self, draft: RuleNode, kinds: set[str]) -> Rule:
        creates = draft.links.get("createUnit")
        if creates and self._knows(creates, "unit", self._script.units) and draft.least > 1:
            self._complaints.add(
                creates, "a tile takes one unit, so this rule's applyCount could never be met"
            )
        return Rule(
            name=draft.name.key,
            block=draft.block,
            lines=tuple(self._lines.line(line, draft.block, kinds) for line in draft.lines),
            rate=draft.rate,
            trigger=draft.trigger,
            least=draft.least,
            most=min(draft.most, 1) if creates else draft.most,
            sample=draft.sample,
            creates=creates.key if creates else None,
            agent_order=self._agent_order(draft),
            success=self._sequel(draft, "successEvent", "onSuccess"),
            failure=self._sequel(draft, "failEvent", "onFail"),
        )

    def _agent_order(self, draft: RuleNode) -> AgentOrder | None:
        cargo, links = draft.cargo, draft.links
        if cargo is None:
            if "options" in draft.said and not draft.flawed:
                self._complaints.add(draft.said["options"], "these options have no agent line to go with")
            return None
        for option, what, known in (
            ("-via", "agent", self._script.agents),
            ("-using", "network", self._script.networks),
        ):
            if option in links:
                self._knows(links[option], what, known)
        places = [links[option] for option in ("-sendTo", "-or") if option in links]
        for place in places:
            if self._knows(place, "destination", self._loads) and not self._complaints.excuses(place):
                self._knows(cargo.resource, f"load for {place.text}", self._loads[place.key])
        if missing := [option for option in ("-sendTo", "-via", "-using") if option not in links]:
            if not draft.flawed:
                self._complaints.add(
                    draft.said["agent"], f"this agent needs options with {' and '.join(missing)}"
                )
            return None
        destinations = tuple(dict.fromkeys(place.key for place in places))
        way = links["-via"].key, links["-using"].key
        return AgentOrder(
            cargo.resource.key, cargo.amount, destinations, *way, cargo.text, place_of(cargo.resource)
        )

    def _sequel(self, draft: RuleNode, event: str, chain: str) -> FollowUp:
        cues = tuple(self._cue(kind, name) for keyword, kind, name in draft.cues if keyword == event)
        following = self._chains[draft.name.key].get(chain)
        return FollowUp(cues, following.key if following else None)

    def _cue(self, kind: str, name: Token) -> Cue:
        self._cues.add(cue := Cue(kind, self._spelling.setdefault(f"event {name.key}", name.text)))
        if len(self._cues) > limits.EVENTS:
            self._complaints.give_up(
                name, f"scripts are above the limit of {limits.EVENTS:,} different events"
            )
        return cue

    def _knows(self, name: Token, what: str, known: Collection[str]) -> bool:
        return self._complaints.knows(name, what, known, self._spelling)
