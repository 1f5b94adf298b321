"""A level with its ruleset resolved: all that a power game starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.feature import Feature, measure
from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.glassbox.rule_context import Globals
from mmv_arcade.sim.medals import Medal
from mmv_arcade.sim.rules import Amendment, Rules
from mmv_arcade.sim.weather.climate import Climate
from mmv_arcade.sim.weather.weather import RepeatingWeather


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
        return measure(world, self.name)

    def holds(self, world: World) -> bool:
        now = self.measure(world)
        return now <= self.target if self.name.startswith("max_") else now >= self.target


class Goal(NamedTuple):
    conditions: tuple[Condition, ...]
    hold_days: int = 0
    deadline_days: int | None = None
    no_blackouts: bool = False


class LevelEvent(NamedTuple):
    day: int  # the earliest on which it happens
    conditions: tuple[Condition, ...]
    message: str
    money: int
    amendments: tuple[Amendment, ...]
    cities: Mapping[Tile, StartingBuilding]

    @property
    def dawn(self) -> int:
        """The first tick at which the event can happen."""
        return (self.day - 1) * TICKS_PER_DAY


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


LEVEL = Feature(
    create=lambda world, level: world.set_resources(level.rules, level.ground, BinTable()),
    derived=(Rules, Ground, BinTable),  # each feature saves the amounts in its own bins
    hash_state=lambda world: {
        "terrain": [world.resource(Ground).width, world.resource(Ground).terrain.tobytes().hex()]
    },
)
