"""A level with its ruleset resolved: all that a power game starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.sim.medals import Medal
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.scenario.goal import Goal
from mmv_arcade.sim.scenario.incidents import LevelEvent
from mmv_arcade.sim.scenario.tutorial import TutorialStep


@dataclass(frozen=True)
class StartingBuilding:
    kind: str
    at: Tile
    tier: int = 1
    stocks: Mapping[str, int] = field(default_factory=dict)


class StartingPaint(NamedTuple):
    what: str  # "network", "zone" or "map"
    name: str
    start: Tile
    end: Tile
    value: int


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
    incidents: tuple[LevelEvent, ...] = ()
    steps: tuple[TutorialStep, ...] = ()
    medals: Mapping[Medal, int] = field(default_factory=dict)  # the most ticks for each
