"""A level with its ruleset resolved: all that a power game starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.feature import Feature, Features, measure
from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.rule_context import Globals
from mmv_arcade.sim.medals import Medal
from mmv_arcade.sim.rules import Amendment, Rules
from mmv_arcade.sim.weather.climate import Climate
from mmv_arcade.sim.weather.weather import RepeatingWeather, Spell


@dataclass(frozen=True)
class StartingBuilding:
    kind: str
    at: Tile
    tier: int = 1
    stocks: Mapping[str, int] = field(default_factory=dict)
    state: Mapping[str, object] = field(default_factory=dict)  # fields of its components


class StartingLine(NamedTuple):
    kind: str
    start: Tile
    end: Tile


class StartingPaint(NamedTuple):
    what: str  # "network", "zone" or "map"
    name: str
    start: Tile
    end: Tile
    value: int


class Condition(NamedTuple):
    """A minimum for one of the features' measures, or a maximum if its name begins with `max_`."""

    name: str
    target: int
    resource: str = ""  # for a script's global, which is named "global" or "max_global"

    def measure(self, world: World) -> int:
        if self.resource:
            return world.resource(BinTable).units(world.resource(Globals).named[self.resource])
        if self.name in world.resource(Features).measures:
            return measure(world, self.name)
        # An event may bound a measure from the other side.
        return measure(world, self.name[4:] if self.name.startswith("max_") else f"max_{self.name}")

    def holds(self, world: World) -> bool:
        now = self.measure(world)
        return now <= self.target if self.name.startswith("max_") else now >= self.target


class Goal(NamedTuple):
    conditions: tuple[Condition, ...]
    hold_days: int = 0
    deadline_days: int | None = None
    no_blackouts: bool = False


class TileCondition(NamedTuple):
    """What an event waits to see on a tile."""

    at: Tile
    kind: str | None  # None for any
    tier: int  # the least; 0 for an empty tile


class Target(NamedTuple):
    """What an event breaks or removes: a building, or the line from `at` to `end`."""

    at: Tile
    end: Tile | None = None
    days: int = 0  # for which it stays broken


class DemandChange(NamedTuple):
    at: Tile | None  # None for every city
    percent: int  # of what it was


class LevelEvent(NamedTuple):
    """An event, or one of the answers to an event's question. An answer has a label, and only effects."""

    day: int  # the earliest on which it happens
    conditions: tuple[Condition, ...]
    message: str
    money: int
    amendments: tuple[Amendment, ...]
    cities: Mapping[Tile, StartingBuilding]

    last_day: int | None = None
    every: int = 0  # days; 0 for an event that happens once
    chance: float = 100  # percent, on each of its days
    tiles: tuple[TileCondition, ...] = ()
    sky: str = ""  # the kind of weather that it waits for
    answered: tuple[int, ...] = ()  # it waits for one of these answers, by their places in `with_answers`

    plants: tuple[StartingBuilding, ...] = ()
    lines: tuple[StartingLine, ...] = ()
    breaks: tuple[Target, ...] = ()
    removals: tuple[Target, ...] = ()
    demands: tuple[DemandChange, ...] = ()
    spell: Spell | None = None
    goal: Goal | None = None
    outcome: str = ""  # "win" or "lose"

    choices: tuple["LevelEvent", ...] = ()
    label: str = ""

    @property
    def changes_the_game(self) -> bool:
        on_the_map = self.cities, self.plants, self.lines, self.breaks, self.removals, self.demands
        return any((self.money, self.amendments, self.spell, self.goal, self.outcome, *on_the_map))

    @property
    def is_certain(self) -> bool:
        """Whether it waits for nothing but its day."""
        return self.chance == 100 and not (self.conditions or self.tiles or self.sky or self.answered)

    @property
    def dawn(self) -> int:
        """The first tick at which the event can happen."""
        return (self.day - 1) * TICKS_PER_DAY


def with_answers(events: tuple[LevelEvent, ...]) -> tuple[LevelEvent, ...]:
    """The events, and then all their answers. Saves number them in this order."""
    return *events, *(choice for event in events for choice in event.choices)


class PackInUse(NamedTuple):
    """A pack whose rules a level is played by."""

    id: str
    name: str
    text: str  # of its pack.toml, for saves and replays
    own: bool  # the level is one of the pack's; otherwise the pack is switched on
    level_id: str = ""  # for a level of an installed pack


class TutorialStep(NamedTuple):
    """One step of a tutorial. It does not change the game, so it is neither hashed nor saved."""

    text: str
    at: Tile | None  # a tile to point at
    buttons: tuple[str, ...]  # to point at: the last of them that is on screen
    conditions: tuple[Condition, ...]
    counts: Mapping[str, int]  # the least of each measure of what the player has built
    opened: str | None
    speed: int | None
    pauses: bool = False

    def is_met(self, world: World) -> bool:
        """Whether the world meets the step's conditions, ignoring which panel is open."""
        built = all(measure(world, name) >= count for name, count in self.counts.items())
        return built and all(condition.holds(world) for condition in self.conditions)


@dataclass(frozen=True)
class Level:
    name: str
    description: str
    seed: int
    ground: Ground
    rules: Rules
    money: int
    buildings: tuple[StartingBuilding, ...]  # in build order
    paints: tuple[StartingPaint, ...]
    goal: Goal | None
    text: str  # as written, for saves and replays
    ruleset_text: str
    script_files: tuple[tuple[str, str], ...]  # each name and text, the ruleset's first
    events: tuple[LevelEvent, ...] = ()
    steps: tuple[TutorialStep, ...] = ()
    medals: Mapping[Medal, int] = field(default_factory=dict)  # the most ticks for each
    lines: tuple[StartingLine, ...] = ()
    weather: Climate | RepeatingWeather | None = None  # on the live grid
    author: str = ""
    version: str = ""
    packs: tuple[PackInUse, ...] = ()  # its own first

    @property
    def switched_on(self) -> tuple[PackInUse, ...]:
        """The packs that are not its own. With any, a game is unranked."""
        return tuple(pack for pack in self.packs if not pack.own)

    @property
    def can_be_won(self) -> bool:
        return bool(self.goal) or any(one.goal or one.outcome == "win" for one in with_answers(self.events))


def packs_feature(level: Level) -> Feature:
    """It adds nothing to the game, and says in the report that packs are switched on."""
    return Feature(report=lambda _: {"packs": [pack.id for pack in level.switched_on], "ranked": False})


LEVEL = Feature(
    create=lambda world, level: world.set_resources(level.rules, level.ground, BinTable()),
    derived=(Rules, Ground, BinTable),  # each feature saves the amounts in its own bins
    hash_state=lambda world: {
        "terrain": [world.resource(Ground).width, world.resource(Ground).terrain.tobytes().hex()]
    },
)
