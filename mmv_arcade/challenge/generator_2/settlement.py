"""Where the towns and the first plant stand."""

from typing import NamedTuple

from mmv_arcade.challenge.generator_2.landscape import GRASS, ROCK, SAND, Point, Terrain, around
from mmv_arcade.engine.random_stream import RandomStream

FEWEST_TOWNS, MOST_TOWNS = 4, 6
NEAREST, FARTHEST = 5, 8  # steps from a town to its nearest neighbour
ROOM = 15  # open tiles, of the 25 around a town


class Town(NamedTuple):
    at: Point
    demand: int  # MW
    profile: str


class Settlement(NamedTuple):
    towns: list[Town]
    plant: Point  # beside the first town


def settle(rng: RandomStream, terrain: Terrain, profiles: tuple[str, ...]) -> Settlement | None:
    """None if the towns do not fit."""
    land = {point for point, symbol in terrain.items() if symbol in (GRASS, SAND)}
    sites = [at for at in terrain if at in land and len(land.intersection(around(at, 2))) >= ROOM]
    if not sites:
        return None
    chosen = [rng.pick(sites)]
    reachable = _reachable(terrain, chosen[0])
    plots = [at for at in around(chosen[0], 2) if at in land & reachable and _steps(at, chosen[0]) == 2]
    if not plots or len(reachable) * 4 < len(terrain) * 3:
        return None
    for _ in range(rng.between(FEWEST_TOWNS, MOST_TOWNS) - 1):
        fits = [
            at
            for at in sites
            if at in reachable and NEAREST <= min(_steps(at, to) for to in chosen) <= FARTHEST
        ]
        if not fits:
            return None
        chosen.append(rng.pick(fits))
    mean = rng.between(48, 60) // len(chosen)
    towns = [Town(at, mean + rng.between(-3, 3), rng.pick(profiles)) for at in chosen]
    return Settlement(towns, rng.pick(plots))


def _steps(one: Point, other: Point) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _reachable(terrain: Terrain, start: Point) -> set[Point]:
    """The tiles that a line can reach from this one."""
    found, queue = {start}, [start]
    while queue:
        x, y = queue.pop()
        for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if near not in found and terrain.get(near, ROCK) != ROCK:
                found.add(near)
                queue.append(near)
    return found
