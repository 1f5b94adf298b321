"""How many cities a level has room for."""

import numpy as np

from mmv_arcade.engine.tiles import OPEN_LAND, Ground
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.routing.components import Consumer, cities
from mmv_arcade.sim.rules import Rules
from mmv_arcade.sim.scenario.level_events import LevelEvents


def max_cities(world: World) -> int:
    """An upper bound on the cities that could ever be lit at once."""
    rules, coming = world.resource(Rules), world.resource(LevelEvents).to_come
    changes = (change for event in coming for part, _, change in event.amendments if part == "city")
    given = len(cities(world)) + len(world.resource(BuildingIndex).reserved)
    if not (rules.city.buildable or any(change.get("buildable") for change in changes)):
        return given
    plots = int(np.isin(world.resource(Ground).terrain, OPEN_LAND).sum())
    return max(given, plots - bool(rules.city[Consumer].demand))  # one is for a plant
