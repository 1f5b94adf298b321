"""The parser for declarations. It builds a syntax tree in which names are not yet resolved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from mmv_arcade.content.scripts.diagnostics import DiagnosticCollector
from mmv_arcade.content.scripts.outline import DECLARATIONS, INSIDE, RULE_BLOCKS, Part
from mmv_arcade.content.scripts.rule_blocks import RuleNode
from mmv_arcade.content.scripts.tokens import ScriptSyntaxError, Statement, Token
from mmv_arcade.engine.tiles import Terrain
from mmv_arcade.formats import limits
from mmv_arcade.formats.diagnostics import quoted
from mmv_arcade.sim.glassbox.script import LOOKS, AgentKind, BinSpec, MapKind, NetworkKind

MAX_DIFFUSION = 20
TERRAINS = {terrain.name.lower(): terrain for terrain in Terrain}
DEFAULTS: Mapping[str, Any] = {
    "global": BinSpec(),
    "map": MapKind(limits.NUMBER, 0, {}, 0, False, ""),
    "network": NetworkKind(None, ""),
    "agent": AgentKind(1, ""),
}

Readers = Mapping[str, Callable[[], Any]]  # by option


@dataclass
class KindNode:
    """A unit, an extension or a zone."""

    name: Token
    bins: list[tuple[Token, BinSpec]] = field(default_factory=list)
    rules: list[Token] = field(default_factory=list)
    sinks: list[tuple[Token, Token]] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    look: Token | None = None
    lively_with: Token | None = None
    like: Token | None = None
    constants: list[tuple[Token, int]] = field(default_factory=list)
    links: dict[str, Token] = field(default_factory=dict)  # the settings that name something


class SyntaxTree:
    def __init__(self, errors: DiagnosticCollector) -> None:
        self.declared: dict[str, dict[str, tuple[Token, Any]]] = {key: {} for key in limits.DECLARATIONS}
        self.spelling: dict[str, str] = {}
        self._errors, self._resources = errors, set[str]()

    def all(self, keyword: str) -> dict[str, Any]:
        return {key: value for key, (_, value) in self.declared[keyword].items()}

    def read(self, part: Part) -> None:
        keyword, heading, inside = part
        name = self._name("rule" if keyword in RULE_BLOCKS else keyword, heading)
        if keyword in DECLARATIONS:
            # a default, so that an error below is not repeated at every use
            self._declare(keyword, name, DEFAULTS[keyword])
            with self._errors.recovering():
                self._declare(keyword, name, DEFAULTS[keyword]._replace(**_settings(keyword, heading)))
            return
        like = None
        with self._errors.recovering(declaring=heading.words[1:]):
            if keyword == "unit" and heading.peek() == "like":
                heading.skip()
                like = heading.name("a unit")
            heading.end()
        if keyword in RULE_BLOCKS:
            self._declare("rule", name, rule := RuleNode(name, RULE_BLOCKS[keyword]))
            rule.read_all(inside, self._errors)
            return
        self._declare(keyword, name, kind := KindNode(name, like=like))
        for statement in inside:
            with self._errors.recovering(declaring=statement.words[:3]):
                self._read_inside(kind, statement.choice("statement", INSIDE[keyword]), statement)
                statement.end()

    def _name(self, keyword: str, heading: Statement) -> Token:
        """Parse a declaration's name. A wrong one gets a placeholder, so that the rest is still checked."""
        others, most = self.declared[keyword], limits.DECLARATIONS[keyword]
        if len(others) == most:
            self._errors.fatal(heading.first, f"scripts are above the limit of {most:,} for each {keyword}")
        with self._errors.recovering():
            if keyword == "extend":
                return heading.word("a kind of building")
            if (name := heading.name(f"the {keyword}")).key not in others:
                return name
            first = others[name.key][0]
            where = f"line {first.line}" + (f" of {first.file}" if first.file != name.file else "")
            raise ScriptSyntaxError(
                name, f"the {keyword} {quoted(name.text)} is declared already, on {where}"
            )
        placeholder = heading.first._replace(text=f"{keyword} #{len(others) + 1}")
        self._errors.suppress([placeholder, *heading.words[1:]])
        return placeholder

    def _declare(self, keyword: str, name: Token, value: object) -> None:
        others = self.declared[keyword]
        others[str(len(others)) if keyword == "extend" else name.key] = (
            name,
            value,
        )  # one kind may have several
        if keyword != "extend":
            self._record_spelling(name, is_resource=keyword in ("global", "map"))

    def _record_spelling(self, name: Token, is_resource: bool) -> None:
        """Record a name's spelling.

        Resources win, so the map `Smoke` keeps its capital after a rule `smoke`.
        """
        if name.key not in (self._resources if is_resource else self.spelling):
            self.spelling[name.key] = name.text
        if is_resource:
            self._resources.add(name.key)

    def _read_inside(self, kind: KindNode, keyword: str, statement: Statement) -> None:
        match keyword:
            case "bin":
                self._record_spelling(name := statement.name("a resource"), is_resource=True)
                kind.bins.append((name, BinSpec(limits.NUMBER)))  # known by name, even if the rest is wrong
                kind.bins[-1] = name, BinSpec(**_sized(statement, {}, needs_capacity=True))
            case "rules":
                kind.rules.append(statement.name("a rule"))
                while statement:
                    kind.rules.append(statement.name("a rule"))
            case "sink":
                self._record_spelling(destination := statement.name("a destination"), is_resource=False)
                kind.sinks.append((destination, statement.name("a resource")))
            case "constant":
                self._record_spelling(name := statement.name("a constant"), is_resource=True)
                kind.constants.append((name, statement.number(-limits.NUMBER)))
            case _ if keyword in kind.settings:
                raise ScriptSyntaxError(statement.first, f"{keyword} is here twice")
            case "about":
                kind.settings[keyword] = statement.sentence()
            case "look":
                kind.look = statement.word("the name of a sprite")
                kind.settings[keyword] = kind.look.text if kind.look.key.endswith(".png") else kind.look.key
                if statement:
                    statement.choice("word", ["while"])
                    kind.lively_with = statement.name("a resource")
            case "abstract":
                kind.settings[keyword] = True
            case "rank":
                kind.settings[keyword] = statement.number(1, limits.TIER)
            case "repair":
                kind.links[keyword] = statement.name("a unit")
                kind.settings[keyword] = kind.links[keyword].key
            case "power" if statement.peek().isidentifier():
                kind.links[keyword] = statement.name("a bin")
                kind.settings |= {keyword: 0, "power_bin": kind.links[keyword].key}
            case "power":
                kind.settings |= {keyword: statement.number(), "power_bin": ""}
            case "radius":
                kind.settings[keyword] = statement.number(most=limits.RADIUS)
            case _:
                kind.settings[keyword] = statement.number()


def _settings(keyword: str, statement: Statement) -> dict[str, Any]:
    """The options of a one-line declaration, by the name of their field."""
    about, flag = {"about": statement.sentence}, lambda: True
    if keyword == "global":
        given = _sized(statement, {"shown": flag, "adjustable": flag, **about}, needs_capacity=False)
        if "adjustable" in given and "capacity" not in given:
            raise ScriptSyntaxError(statement.first, "an adjustable global needs a capacity")
        return given
    look = {"look": partial(statement.choice, f"look for this {keyword}", LOOKS[keyword])}
    if keyword == "network":
        readers: Readers = {
            "cost": statement.number,
            "capacity": partial(statement.number, 1),
            "boost": partial(statement.name, "a global"),  # the linker resolves this and the next
            "joins": partial(statement.name, "a network"),
            "bridge": statement.number,
            "rank": partial(statement.number, 1, limits.TIER),
        }
        return _options(statement, {**readers, **look, **about})
    if keyword == "agent":
        given = _options(statement, {"ticksPerTile": partial(statement.number, 1), **look})
        return {"ticks_per_tile": given.pop("ticksPerTile", 1), **given}
    more: Readers = {
        "diffuse": partial(statement.number, 0, MAX_DIFFUSION),
        "drift": partial(statement.number, 0, 100),
        **dict.fromkeys(("spill", "clearable", "shown"), flag),
        **look,
        **about,
    }
    given = _sized(statement, {**more, **dict.fromkeys(TERRAINS, statement.number)}, needs_capacity=True)
    return {"on": {terrain: given.pop(name) for name, terrain in TERRAINS.items() if name in given}, **given}


def _sized(statement: Statement, more: Readers, needs_capacity: bool) -> dict[str, Any]:
    given = _options(statement, {"capacity": statement.number, "start": statement.number, **more})
    if needs_capacity and "capacity" not in given:
        name = statement.words[:2][-1]  # the keyword, if the name is missing too
        raise ScriptSyntaxError(name, f"{quoted(name.text)} needs a capacity")
    for key in ("start", *TERRAINS):
        if given.get(key, 0) > given.get("capacity", limits.NUMBER):
            word = next(word for word in statement.words[2:] if word.key == key)
            raise ScriptSyntaxError(
                word, f"{key} {given[key]:,} is above the capacity, {given['capacity']:,}"
            )
    return given


def _options(statement: Statement, readers: Readers) -> dict[str, Any]:
    given: dict[str, Any] = {}
    while statement:
        if (option := statement.choice("word", readers)) in given:
            raise ScriptSyntaxError(statement.taken, f"{option} is here twice")
        given[option] = readers[option]()
    return given
