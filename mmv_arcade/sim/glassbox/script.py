"""The compiled form of a level's scripts. Names are in lower case; `spelling` has them as declared."""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from mmv_arcade.engine.clock import DAWN_MINUTE, MINUTES_PER_DAY, TICKS_PER_DAY
from mmv_arcade.engine.tiles import Terrain
from mmv_arcade.i18n import Message
from mmv_arcade.sim.glassbox.formula import Assignment, Formula, Guard

MONEY = "money"
OWNED_LOCALS = ("tier", "active", "powered")
OWNED_GLOBALS = ("level", "daylight", "poweroutput", "powerused")
LOOKS = {
    "map": ("smoke", "trees", "grass"),
    "network": ("road", "avenue", "pipe"),
    "agent": (
        "car",
        "lorry",
        "van",
        "engine",
        "droplet",
        "bus",
        "ambulance",
        "patrol",
        "dustcart",
        "schoolbus",
    ),
}
TESTS: Mapping[str, Callable[[Any, int], Any]] = {
    "atleast": operator.ge,
    "atmost": operator.le,
    "greater": operator.gt,
    "less": operator.lt,
    "is": operator.eq,
}


class Scope(StrEnum):
    LOCAL = "local"
    GLOBAL = "global"
    MAP = "map"
    BESIDE = "beside"  # how many tiles of a network share an edge with this one


class BlockKind(StrEnum):
    UNIT = "unitRule"
    GLOBAL = "globalRule"
    MAP = "mapRule"
    ZONE = "zoneRule"


class BinSpec(NamedTuple):
    """The declaration of a global, or of one of a unit's bins."""

    capacity: int | None = None
    start: int = 0
    shown: bool = False
    adjustable: bool = False  # the player sets it
    about: str = ""


class MapKind(NamedTuple):
    capacity: int
    start: int
    on: Mapping[Terrain, int]  # its start on each terrain, where that differs
    diffuse: int
    spill: bool
    look: str
    drift: int = 0  # percent that a full wind carries one tile east in an hour
    clearable: bool = False  # it stands for the woods, which building and the bulldozer take
    shown: bool = False
    about: str = ""


class NetworkKind(NamedTuple):
    cost: int | None
    look: str
    capacity: int = 0  # agents an hour, from a tile in one direction; 0 for no limit
    boost: str = ""  # a global: the percent that is added to its capacity
    joins: str = ""  # the network whose tiles its own are too
    bridge: int | None = None  # the price of a tile over water
    rank: int = 1  # that unlocks it
    about: str = ""


class AgentKind(NamedTuple):
    ticks_per_tile: int
    look: str


class ZoneKind(NamedTuple):
    rules: tuple[str, ...]
    about: str
    rank: int = 1


@dataclass(frozen=True)
class UnitKind:
    """A script's own kind, or what scripts add to a city or a kind of plant."""

    id: str
    name: str
    bins: Mapping[str, BinSpec] = field(default_factory=dict)
    rules: tuple[str, ...] = ()
    sinks: frozenset[tuple[str, str]] = frozenset()  # each destination, with the resource that it takes
    power: int = 0
    cost: int | None = None
    radius: int = 0
    look: str = ""
    lively_with: str = ""  # it is drawn grey while this bin is empty
    about: str = ""
    like: tuple[str, ...] = ()  # the kind that it is like, the one that that is like, and so on
    abstract: bool = False  # it is only for others to be like
    constants: Mapping[str, int] = field(default_factory=dict)
    power_bin: str = ""  # in a town: the bin that holds its demand, in place of `power`
    rank: int = 1  # that unlocks it
    limit: int = 0  # the most that the player may have; 0 for any number
    repair: str = ""  # the kind that the player can pay to make it

    def is_a(self, kind: str) -> bool:
        return kind == self.id or kind in self.like


class RuleLine(NamedTuple):
    """A line of a rule that takes, gives or tests an amount."""

    scope: Scope
    resource: str
    verb: str  # "in", "out" or one of TESTS
    amount: int
    text: str  # as written, with its place
    place: str


class Change(NamedTuple):
    """The combined effect of one application of a rule on one bin."""

    scope: Scope
    resource: str
    taken: int
    net: int


class AgentOrder(NamedTuple):
    resource: str
    load: int
    destinations: tuple[str, ...]  # the first choice first
    agent: str
    network: str
    text: str
    place: str
    timer: str = ""  # the sender's bin that takes the ticks of the trip
    within: int = 0  # the most ticks that a trip may be expected to take; 0 for any


class Cue(NamedTuple):
    kind: str  # effect, audio or alert
    name: str


class FollowUp(NamedTuple):
    """What follows a rule's success, or its failure."""

    cues: tuple[Cue, ...] = ()
    rule: str | None = None


REMEDIES = ("power", "traffic", "budget", "bulldozer")  # those that a script does not declare


class Complaint(NamedTuple):
    words: str
    harm: Formula
    remedy: str = ""  # a kind of building, a network, a zone, or one of REMEDIES


@dataclass(frozen=True)
class Rule:
    """A script's rule, with its names resolved."""

    name: str
    block: BlockKind
    lines: tuple[RuleLine, ...]
    rate: int
    trigger: int | None  # the tick of each day, from 0, in place of the rate
    least: int
    most: int
    sample: int | None
    creates: str | None
    agent_order: AgentOrder | None
    success: FollowUp
    failure: FollowUp
    offset: int = 0  # ticks after each multiple of the rate
    hours: tuple[int, int] | None = None  # from the first of the day until the second
    at_start: bool = False  # it also runs once as a level begins
    guards: tuple[Guard, ...] = ()
    assignments: tuple[Assignment, ...] = ()
    becomes: str | None = None
    removes: bool = False
    ledger: str = ""
    complaint: Complaint | None = None  # such a rule is never run, only tested

    def is_due(self, tick: int) -> bool:
        """Whether the rule runs in this tick, counted from 1."""
        if self.trigger is not None:
            return (tick - 1) % TICKS_PER_DAY == self.trigger
        if tick % self.rate != self.offset:
            return False
        return (
            not self.hours
            or (minute_of(tick) // 60 - self.hours[0]) % 24 < (self.hours[1] - self.hours[0] - 1) % 24 + 1
        )

    @cached_property
    def conditions(self) -> list[RuleLine]:
        return [line for line in self.lines if line.verb in TESTS]

    @cached_property
    def changes(self) -> dict[tuple[Scope, str], Change]:
        found: dict[tuple[Scope, str], Change] = {}
        for scope, resource, verb, amount, *_ in (line for line in self.lines if line.verb not in TESTS):
            _, _, taken, net = found.get((scope, resource), Change(scope, resource, 0, 0))
            taken, net = (taken + amount, net - amount) if verb == "in" else (taken, net + amount)
            found[scope, resource] = Change(scope, resource, taken, net)
        return found


@dataclass(frozen=True, eq=False)
class Script:
    texts: tuple[str, ...] = ()  # as written, for saves and replays
    spelling: Mapping[str, str] = field(default_factory=dict)
    globals: Mapping[str, BinSpec] = field(default_factory=dict)
    maps: Mapping[str, MapKind] = field(default_factory=dict)
    networks: Mapping[str, NetworkKind] = field(default_factory=dict)
    agents: Mapping[str, AgentKind] = field(default_factory=dict)
    units: Mapping[str, UnitKind] = field(default_factory=dict)
    extensions: Mapping[str, UnitKind] = field(default_factory=dict)  # one for the city and for every plant
    zones: Mapping[str, ZoneKind] = field(default_factory=dict)
    rules: Mapping[str, Rule] = field(default_factory=dict)  # in the order written
    abstract: Mapping[str, UnitKind] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.texts)

    @cached_property
    def kinds(self) -> dict[str, UnitKind]:
        return {**self.extensions, **self.units}

    @cached_property
    def agent_orders(self) -> list[Rule]:
        """The rules that send agents. An agent stores its rule's index in this list."""
        return [rule for rule in self.rules.values() if rule.agent_order]

    @cached_property
    def scheduled(self) -> list[Rule]:
        """All but complaints, and the unit rules that no kind lists, which only a chain can run."""
        listed = (
            r for r in self.rules.values() if r.block is not BlockKind.UNIT or self.kinds_listing[r.name]
        )
        return [rule for rule in listed if not rule.complaint]

    @cached_property
    def daily_schedule(self) -> list[list[Rule]]:
        """For each tick of a day, from the first, the rules that may be due in it."""
        return [
            [rule for rule in self.scheduled if TICKS_PER_DAY % rule.rate or rule.is_due(tick)]
            for tick in range(1, TICKS_PER_DAY + 1)
        ]

    @cached_property
    def complaints(self) -> list[Rule]:
        return [rule for rule in self.rules.values() if rule.complaint]

    @cached_property
    def harmful(self) -> list[Rule]:
        """The units' complaints that can do harm."""
        own = (rule for rule in self.complaints if rule.block is BlockKind.UNIT)
        return [rule for rule in own if rule.complaint and rule.complaint.harm != Formula("number")]

    @cached_property
    def parts_of(self) -> dict[str, list[str]]:
        """For each network, those that join it."""
        return {
            name: [key for key, kind in self.networks.items() if kind.joins == name] for name in self.networks
        }

    @cached_property
    def has_traffic(self) -> bool:
        return any(kind.capacity for kind in self.networks.values())

    def family(self, kind: str) -> list[UnitKind]:
        """The kinds that can be built and are this one, or are like it."""
        return [other for other in self.kinds.values() if other.is_a(kind)]

    @cached_property
    def agent_order_numbers(self) -> dict[str, int]:
        return {rule.name: number for number, rule in enumerate(self.agent_orders)}

    @cached_property
    def timers(self) -> dict[int, str]:
        """The `-timeInto` bins, by their rules' numbers."""
        orders = enumerate(rule.agent_order for rule in self.agent_orders)
        return {number: order.timer for number, order in orders if order and order.timer}

    @cached_property
    def kinds_listing(self) -> dict[str, set[str]]:
        """For each rule, the kinds that list it."""
        return self._listing(self.kinds)

    @cached_property
    def zones_listing(self) -> dict[str, set[str]]:
        return self._listing(self.zones)

    def _listing(self, owners: Mapping[str, UnitKind | ZoneKind]) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {rule: set() for rule in self.rules}
        for name, owner in owners.items():
            for rule in owner.rules:
                found[rule].add(name)
        return found

    def display_name(self, name: str) -> str:
        return self.spelling.get(name, name)

    def label(self, name: str) -> Message:
        """A name for a message: as declared in English reports, and as words in the window."""
        return Message.of(self.display_name(name), as_words(self.display_name(name)), {})

    def chain_from(self, names: Collection[str]) -> Iterator[Rule]:
        """These rules and all that chain from them, each after the one that leads to it."""
        seen, waiting = set(), [name for name in reversed([*self.rules]) if name in names]
        while waiting:
            if (name := waiting.pop()) not in seen:
                seen.add(name)
                yield (rule := self.rules[name])
                waiting += filter(None, (rule.failure.rule, rule.success.rule))


def as_words(name: str) -> str:
    """Turn a script identifier into words: `noWater` and `no_water` become "No water"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).strip().capitalize() or name


def minute_of(tick: int) -> int:
    """The minute of the day at which a tick, counted from 1, begins."""
    return (DAWN_MINUTE + (tick - 1) * MINUTES_PER_DAY // TICKS_PER_DAY) % MINUTES_PER_DAY


NO_SCRIPT = Script()
