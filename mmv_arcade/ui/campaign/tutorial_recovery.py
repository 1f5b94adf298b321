"""Keeping a tutorial true for a player who has not built where it pointed."""

from collections.abc import Sequence

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.level import TutorialStep
from mmv_arcade.sim.routing.components import Plant, cities, plants, rated_output
from mmv_arcade.sim.routing.links import line_loss

NEAR = 2  # steps from one side of a city to another


def step_to_show(steps: Sequence[TutorialStep], done: int, world: World) -> tuple[int, Tile | None]:
    """Its place, and the tile to point at."""
    step = steps[done]
    sites = {ask.at: place for place, ask in enumerate(steps[:done]) if ask.at and "plants" in ask.counts}
    stand_ins = {site: _stand_in(world, site) for site in sites}
    missing = [site for site in sites if not stand_ins[site]]
    # A plant that went astray was counted all the same. Ask again once a step is waiting on its work.
    if step.at in missing or (missing and step.conditions):
        site = step.at if step.at and step.at in missing else missing[0]
        return sites[site], site
    return done, stand_ins.get(step.at, step.at) if step.at else None


def _stand_in(world: World, site: Tile) -> Tile | None:
    """The plant that was built on this site, or that will do as well."""
    near = [plant for plant in plants(world) if _apart(plant.at, site) <= NEAR]
    useful = [plant.at for plant in near if plant.at == site or _reaches_a_city(world, plant)]
    return min(useful, key=lambda tile: _apart(tile, site), default=None)


def _reaches_a_city(world: World, plant: Plant) -> bool:
    output = rated_output(world, plant.kind, plant.tier)
    return any(
        line_loss(_apart(plant.at, city.at), plant.generator.lossless) < output for city in cities(world)
    )


def _apart(one: Tile, other: Tile) -> int:
    return abs(one.x - other.x) + abs(one.y - other.y)
