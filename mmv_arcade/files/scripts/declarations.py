"""A script's top level: what it declares, and the blocks that it opens."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from mmv_arcade.core.grid import Terrain
from mmv_arcade.files import limits
from mmv_arcade.files.mistakes import quoted
from mmv_arcade.files.scripts.rule_blocks import RuleDraft
from mmv_arcade.files.scripts.words import Complaints, Statement, Word, Wrong
from mmv_arcade.glassbox.script import AgentKind, Block, Holder, MapKind, NetworkKind

MOST_DIFFUSION = 20
RULE_BLOCKS = {**{block.value: block for block in Block}, "rule": Block.UNIT}
OPENERS = ("unit", "extend", "zone", *RULE_BLOCKS)
INSIDE = {
    "unit": ("bin", "rules", "sink", "power", "cost", "radius", "look", "about", "end"),
    "extend": ("bin", "rules", "sink", "radius", "end"),
    "zone": ("rules", "about", "end"),
}


@dataclass
class KindDraft:
    """A unit, an extension or a zone."""

    name: Word
    keyword: str
    bins: list[tuple[Word, Holder]] = field(default_factory=list)
    rules: list[Word] = field(default_factory=list)
    sinks: list[tuple[Word, Word]] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    lively_with: Word | None = None


@dataclass
class Drafts:
    declared: dict[str, dict[str, tuple[Word, Any]]] = field(default_factory=dict)  # by keyword, then by name
    extensions: list[KindDraft] = field(default_factory=list)
    spelling: dict[str, str] = field(default_factory=dict)

    def all(self, keyword: str) -> dict[str, Any]:
        return {key: value for key, (_, value) in self.declared.get(keyword, {}).items()}

    def declare(self, keyword: str, name: Word, value: object) -> None:
        others = self.declared.setdefault(keyword, {})
        if name.key in others:
            first = others[name.key][0]
            where = f"line {first.line}" + (f" of {first.file}" if first.file != name.file else "")
            raise Wrong(name, f"the {keyword} {quoted(name.text)} is declared already, on {where}")
        if len(others) == (most := limits.DECLARATIONS[keyword]):
            raise Wrong(name, f"scripts are above the limit of {most:,} for each {keyword}")
        others[name.key] = name, value
        self.spell(name)

    def spell(self, name: Word) -> None:
        self.spelling.setdefault(name.key, name.text)


def read_declarations(statements: Iterable[Statement], drafts: Drafts, complaints: Complaints) -> None:
    opener: Word | None = None
    read_inside: Callable[[Statement], None] = Statement.end
    for statement in statements:
        if opener and len(statement.words) == 2 and statement.peek() in map(str.casefold, OPENERS):
            complaints.add(opener, f"this {opener.text} has no end")
            opener = None
        with complaints.noting():
            if opener and statement.peek() == "end":
                opener = None
                statement.word("end")
                statement.end()
            elif opener:
                read_inside(statement)
            elif statement.peek() == "end":
                raise Wrong(statement.first, "there is no block for this end to close")
            elif statement.peek() in map(str.casefold, OPENERS):
                # If its heading is wrong, the block's lines are passed over, and not each blamed in turn.
                opener, read_inside = statement.first, lambda _: None
                read_inside = _open(statement, drafts)
            else:
                _declare(statement, drafts)
    if opener:
        complaints.add(opener, f"this {opener.text} has no end")


def _open(statement: Statement, drafts: Drafts) -> Callable[[Statement], None]:
    keyword = statement.choice("statement", OPENERS)
    name = statement.word("a kind of building") if keyword == "extend" else statement.name(f"the {keyword}")
    statement.end()
    if keyword in RULE_BLOCKS:
        drafts.declare("rule", name, rule := RuleDraft(name, RULE_BLOCKS[keyword]))
        return rule.read
    draft = KindDraft(name, keyword)
    if keyword == "extend":
        drafts.extensions.append(draft)
    else:
        drafts.declare(keyword, name, draft)
    return partial(_read_inside, draft, drafts)


def _read_inside(draft: KindDraft, drafts: Drafts, statement: Statement) -> None:
    match keyword := statement.choice("statement", INSIDE[draft.keyword]):
        case "bin":
            drafts.spell(name := statement.name("a resource"))
            draft.bins.append((name, Holder(0)))  # known by name, even if the rest is wrong
            draft.bins[-1] = name, Holder(**_sized(statement, {}, needs_capacity=True))
        case "rules":
            draft.rules.append(statement.name("a rule"))
            while statement:
                draft.rules.append(statement.name("a rule"))
        case "sink":
            draft.sinks.append((statement.name("a destination"), statement.name("a resource")))
            drafts.spell(draft.sinks[-1][0])
        case _ if keyword in draft.settings:
            raise Wrong(statement.first, f"{keyword} is here twice")
        case "about":
            draft.settings[keyword] = statement.sentence()
        case "look":
            draft.settings[keyword] = statement.word("the name of a sprite").key
            if statement:
                statement.choice("word", ["while"])
                draft.lively_with = statement.name("a resource")
        case _:
            draft.settings[keyword] = statement.number(
                most=limits.RADIUS if keyword == "radius" else limits.NUMBER
            )
    statement.end()


def _declare(statement: Statement, drafts: Drafts) -> None:
    keyword = statement.choice("statement", ("global", "map", "network", "agent", *OPENERS))
    name, look = statement.name(f"the {keyword}"), lambda: statement.word("the name of a look").key
    # It is declared before the rest is read, so that one slip here is not blamed at every use.
    blanks = {"global": Holder(), "map": MapKind(0, 0, {}, 0, False, ""), "network": NetworkKind(None, "")}
    value: Any = blanks.get(keyword, AgentKind(1, ""))
    drafts.declare(keyword, name, value)
    if keyword == "global":
        given = _sized(statement, {"shown": lambda: True}, needs_capacity=False)
    elif keyword == "map":
        more = {"diffuse": partial(statement.number, 0, MOST_DIFFUSION), "spill": lambda: True, "look": look}
        given = _sized(
            statement, more | {t.name.lower(): statement.number for t in Terrain}, needs_capacity=True
        )
        given["on"] = {
            terrain: given.pop(terrain.name.lower()) for terrain in Terrain if terrain.name.lower() in given
        }
    elif keyword == "network":
        given = _options(statement, {"cost": statement.number, "look": look})
    else:
        given = _options(statement, {"ticksPerTile": partial(statement.number, 1), "look": look})
        given["ticks_per_tile"] = given.pop("ticksPerTile", 1)
    drafts.declared[keyword][name.key] = name, value._replace(**given)


def _sized(statement: Statement, more: dict[str, Any], needs_capacity: bool) -> dict[str, Any]:
    given = _options(statement, {"capacity": statement.number, "start": statement.number, **more})
    if needs_capacity and "capacity" not in given:
        raise Wrong(statement.words[1], f"{quoted(statement.words[1].text)} needs a capacity")
    for key in given.keys() & {"start", *(terrain.name.lower() for terrain in Terrain)}:
        if given[key] > given.get("capacity", given[key]):
            word = next(word for word in statement.words[2:] if word.key == key)
            raise Wrong(word, f"{key} {given[key]:,} is above the capacity, {given['capacity']:,}")
    return given


def _options(statement: Statement, readers: dict[str, Any]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    while statement:
        if (option := statement.choice("word", readers)) in given:
            raise Wrong(statement.first, f"{option} is here twice")
        given[option] = readers[option]()
    return given
