"""A level's tutorial steps. They do not change the game, so they are neither hashed nor saved."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import buildings, cities, plants
from mmv_arcade.sim.scenario.goal import Condition

COUNTS: Mapping[str, Callable[[World], int]] = {
    "cities": lambda world: len(cities(world)),
    "plants": lambda world: len(plants(world)),
    "running": lambda world: sum(plant.generator.active for plant in plants(world)),
    "auto_buying": lambda world: sum(plant.generator.auto_buy for plant in plants(world)),
    "tier": lambda world: max((building.tier for building in buildings(world)), default=0),
}


class TutorialStep(NamedTuple):
    text: str
    at: Tile | None  # a tile to point at
    buttons: tuple[str, ...]  # to point at: the last of them that is on screen
    conditions: tuple[Condition, ...]
    deeds: Mapping[str, int]
    opened: str | None
    speed: int | None

    def is_borne_out(self, world: World) -> bool:
        """Whether the game itself shows all that it asks, leaving aside what the player has open."""
        deeds_done = all(COUNTS[deed](world) >= count for deed, count in self.deeds.items())
        return deeds_done and all(condition.holds(world) for condition in self.conditions)
