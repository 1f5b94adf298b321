"""Keeps a tutorial correct for a player who has not built where it pointed."""

from collections.abc import Sequence

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.level import TutorialStep
from mmv_arcade.sim.routing.components import Plant, cities, plants, rated_output
from mmv_arcade.sim.routing.links import line_loss
from mmv_arcade.sim.rules import Rules

NEAR = 2  # steps from one side of a city to another


def step_to_show(steps: Sequence[TutorialStep], done: int, world: World) -> tuple[int, Tile | None]:
    """The index of the step to show, and the tile to point at."""
    step = steps[done]
    if world.resource(Rules).live_grid:  # a plant serves from anywhere that its line reaches
        return done, step.at
    sites = {
        earlier.at: place
        for place, earlier in enumerate(steps[:done])
        if earlier.at and "plants" in earlier.counts
    }
    substitutes = {site: _substitute(world, site) for site in sites}
    missing = [site for site in sites if not substitutes[site]]
    # A misplaced plant still counted for its step. Repeat that step once another depends on it.
    if step.at in missing or (missing and step.conditions):
        site = step.at if step.at and step.at in missing else missing[0]
        return sites[site], site
    return done, substitutes.get(step.at, step.at) if step.at else None


def _substitute(world: World, site: Tile) -> Tile | None:
    """The plant that was built on this site, or a nearby one that serves as well."""
    near = [plant for plant in plants(world) if _distance(plant.at, site) <= NEAR]
    useful = [plant.at for plant in near if plant.at == site or _reaches_a_city(world, plant)]
    return min(useful, key=lambda tile: _distance(tile, site), default=None)


def _reaches_a_city(world: World, plant: Plant) -> bool:
    output = rated_output(world, plant.kind, plant.tier)
    return any(
        line_loss(_distance(plant.at, city.at), plant.generator.lossless) < output for city in cities(world)
    )


def _distance(one: Tile, other: Tile) -> int:
    return abs(one.x - other.x) + abs(one.y - other.y)
