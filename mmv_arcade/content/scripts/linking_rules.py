"""Resolving the names in rules: their bins, their agents' options, and the rules that they chain to."""

from collections.abc import Collection

from mmv_arcade.content.scripts.declarations import SyntaxTree
from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.linking_formulas import NOTHING, FormulaLinker, Subjects
from mmv_arcade.content.scripts.linking_lines import LineLinker, place_of
from mmv_arcade.content.scripts.rule_blocks import RuleNode
from mmv_arcade.content.scripts.tokens import Token
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.sim.glassbox.formula import Guard
from mmv_arcade.sim.glassbox.script import REMEDIES, AgentOrder, Complaint, Cue, FollowUp, Rule, Script

CHAINS = ("onFail", "onSuccess")


class RuleLinker:
    def __init__(self, script: Script, tree: SyntaxTree, is_town: bool, errors: DiagnosticCollector) -> None:
        self._script, self._spelling, self._errors = script, tree.spelling, errors
        self._nodes: dict[str, RuleNode] = tree.all("rule")
        self._lines, self._cues = LineLinker(script, errors), set[Cue]()
        self._formulas = FormulaLinker(script, is_town, errors)
        self._loads: dict[str, list[str]] = {}  # by destination
        for destination, resource in sorted({sink for kind in script.kinds.values() for sink in kind.sinks}):
            self._loads.setdefault(destination, []).append(resource)
        self._chains = {key: self._chains_from(node) for key, node in self._nodes.items()}
        self._depths: dict[str, int] = {}

    def rules(self) -> dict[str, Rule]:
        for key in self._nodes:
            self._depth(key, ())
        runners: dict[str, set[str]] = {key: set() for key in self._nodes}
        for kind in self._script.kinds.values():
            waiting = list(kind.rules)
            while waiting:
                if kind.id not in runners[key := waiting.pop()]:
                    runners[key].add(kind.id)
                    waiting += (word.key for word in self._chains[key].values())
        return {key: self._rule(node, runners[key]) for key, node in self._nodes.items()}

    def _chains_from(self, node: RuleNode) -> dict[str, Token]:
        found = {}
        for keyword in CHAINS:
            if (name := node.links.get(keyword)) and self._check_name(name, "rule", self._nodes):
                if self._nodes[name.key].words is not None:
                    self._errors.add(name, f"{quoted(name.text)} is a complaint, so no rule can run it")
                elif (block := self._nodes[name.key].block) is node.block:
                    found[keyword] = name
                else:
                    self._errors.add(
                        name, f"{quoted(name.text)} is a {block}, so a {node.block} cannot run it"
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
                    self._errors.add(name, f"these rules run each other in a loop: {loop}")
                elif len(trail) >= limits.CHAIN or len(trail) + self._depth(name.key, trail) > limits.CHAIN:
                    self._errors.add(name, f"this chain is above the limit of {limits.CHAIN} rules")
                else:
                    deepest = max(deepest, self._depths[name.key])
                    continue
                del self._chains[key][keyword]
            self._depths[key] = deepest + 1
        return self._depths[key]

    def _remedy(self, node: RuleNode) -> str:
        script, name = self._script, node.links.get("remedy")
        known = (*script.kinds, *script.networks, *script.zones, *REMEDIES)
        return name.key if name and self._check_name(name, "remedy", known) else ""

    def _rule(self, node: RuleNode, kinds: set[str]) -> Rule:
        creates = node.links.get("createUnit")
        if creates and self._check_name(creates, "unit", self._script.units) and node.least > 1:
            self._errors.add(creates, "a tile takes one unit, so this rule's applyCount could never be met")
        if becomes := node.links.get("becomeUnit"):
            self._check_name(becomes, "unit", self._script.units)
        self._check_combination(node, kinds)
        runners = [self._script.kinds[kind] for kind in sorted(kinds)]
        subjects = Subjects(node.name.key, node.block, runners, node.words is not None)
        harm = self._formulas.formula(node.harm, subjects) if node.harm else NOTHING
        return Rule(
            name=node.name.key,
            block=node.block,
            lines=tuple(self._lines.line(line, node.block, kinds) for line in node.lines),
            rate=node.rate,
            trigger=node.trigger,
            least=node.least,
            most=min(node.most, 1) if creates else node.most,
            sample=node.sample,
            creates=creates.key if creates else None,
            agent_order=self._agent_order(node, kinds),
            success=self._follow_up(node, "successEvent", "onSuccess"),
            failure=self._follow_up(node, "failEvent", "onFail"),
            offset=node.offset,
            hours=node.hours,
            at_start="atStart" in node.seen,
            guards=tuple(
                Guard(self._formulas.formula(formula, subjects), line.text, place_of(line.first))
                for formula, line in node.guards
            ),
            assignments=tuple(self._formulas.assignment(line, subjects) for line in node.assignments),
            becomes=becomes.key if becomes else None,
            removes="removeUnit" in node.seen,
            ledger=self._spelling.setdefault(f"ledger {line.key}", line.text)
            if (line := node.links.get("ledger"))
            else "",
            complaint=None if node.words is None else Complaint(node.words, harm, self._remedy(node)),
        )

    def _check_combination(self, node: RuleNode, kinds: set[str]) -> None:
        """Report the lines that cannot stand together in one rule."""
        seen = node.seen
        if node.words is not None:
            if node.lines or node.assignments or node.cues or seen.keys() - {"say", "harm", "remedy"}:
                self._errors.add(
                    seen["say"], "a rule with say is a complaint, which has only when, say, harm and remedy"
                )
        elif not node.has_errors:
            for keyword in sorted(seen.keys() & {"harm", "remedy"}):
                self._errors.add(
                    seen[keyword], f"{keyword} belongs to a complaint, so this rule needs a say line"
                )
        if "hours" in seen and node.trigger is not None:
            self._errors.add(seen["hours"], "hours goes with a rate, not with a timeTrigger")
        if words := [seen[keyword] for keyword in ("becomeUnit", "removeUnit") if keyword in seen]:
            if len(words) > 1:
                self._errors.add(words[1], "a rule has only one of becomeUnit and removeUnit")
            if others := sorted(kinds - self._script.units.keys()):
                self._errors.add(
                    words[0],
                    f"{others[0]} runs this rule, but only a script's own unit can be changed or removed",
                )

    def _agent_order(self, node: RuleNode, kinds: set[str]) -> AgentOrder | None:
        cargo, links = node.cargo, node.links
        if cargo is None:
            if "options" in node.seen and not node.has_errors:
                self._errors.add(node.seen["options"], "these options have no agent line to go with")
            return None
        for option, what, known in (
            ("-via", "agent", self._script.agents),
            ("-using", "network", self._script.networks),
        ):
            if option in links:
                self._check_name(links[option], what, known)
        places = [links[option] for option in ("-sendTo", "-or") if option in links]
        for name in places:
            if self._check_name(name, "destination", self._loads) and not self._errors.is_suppressed(name):
                self._check_name(cargo.resource, f"load for {name.text}", self._loads[name.key])
        if missing := [option for option in ("-sendTo", "-via", "-using") if option not in links]:
            if not node.has_errors:
                self._errors.add(node.seen["agent"], f"this agent needs options with {' and '.join(missing)}")
            return None
        destinations = tuple(dict.fromkeys(name.key for name in places))
        way = links["-via"].key, links["-using"].key
        if (network := self._script.networks.get(way[1])) and network.joins:
            whole = self._script.display_name(network.joins)
            self._errors.add(
                links["-using"], f"{quoted(links['-using'].text)} is a part of {whole}; use that"
            )
        for option in ("-timeInto", "-within"):
            if option in node.seen and network and not network.capacity:
                self._errors.add(node.seen[option], f"{option} needs a network that has a capacity")
        if timer := links.get("-timeInto"):
            for kind in (self._script.kinds[key] for key in sorted(kinds)):
                self._check_name(timer, f"bin of {kind.name}", kind.bins)
        load, place = (cargo.resource.key, cargo.amount), place_of(cargo.resource)
        return AgentOrder(
            *load, destinations, *way, cargo.text, place, timer.key if timer else "", node.within
        )

    def _follow_up(self, node: RuleNode, event: str, chain: str) -> FollowUp:
        cues = tuple(self._cue(kind, name) for keyword, kind, name in node.cues if keyword == event)
        following = self._chains[node.name.key].get(chain)
        return FollowUp(cues, following.key if following else None)

    def _cue(self, kind: str, name: Token) -> Cue:
        self._cues.add(cue := Cue(kind, self._spelling.setdefault(f"event {name.key}", name.text)))
        if len(self._cues) > limits.EVENTS:
            self._errors.fatal(name, f"scripts are above the limit of {limits.EVENTS:,} different events")
        return cue

    def _check_name(self, name: Token, what: str, known: Collection[str]) -> bool:
        return self._errors.check_name(name, what, known, self._spelling)
