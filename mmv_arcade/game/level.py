"""A level with its ruleset resolved: all that a power game starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mmv_arcade.core.grid import Ground, Tile
from mmv_arcade.power.goal import Goal
from mmv_arcade.power.rules import Rules


@dataclass(frozen=True)
class StartingBuilding:
    kind: str
    at: Tile
    tier: int = 1
    fuel: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Level:
    name: str
    description: str
    seed: int
    ground: Ground
    rules: Rules
    money: int
    buildings: tuple[StartingBuilding, ...]  # in build order
    goal: Goal | None
    text: str  # as written, for saves and replays
    ruleset_text: str
