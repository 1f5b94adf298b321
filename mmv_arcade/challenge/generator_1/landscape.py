"""Terrain generation: water first, then ridges, sand and woods."""

from itertools import pairwise
from typing import NamedTuple

from mmv_arcade.challenge.generator_1.terrain_map import (
    FOREST,
    GRASS,
    OPEN,
    ROCK,
    SAND,
    WATER,
    Position,
    TerrainMap,
    distance,
    value_noise,
)
from mmv_arcade.engine.random_stream import RandomStream


class LandscapeSpec(NamedTuple):
    woods: int  # percent of the grass
    dunes: int = 0  # percent of the land
    lakes: int = 0
    ridges: int = 0
    river: bool = False
    sea: bool = False


def draw_landscape(rng: RandomStream, landscape: LandscapeSpec) -> TerrainMap:
    terrain = TerrainMap(rng.between(20, 24), rng.between(18, 22))
    if landscape.sea:
        _sea(rng, terrain)
    if landscape.river:
        _river(rng, terrain)
    for _ in range(landscape.lakes):
        _lake(rng, terrain)
    for _ in range(landscape.ridges):
        _ridge(rng, terrain)
    if landscape.dunes:
        _dunes(rng, terrain, landscape.dunes)
    else:
        _beaches(rng, terrain)
    _woods(rng, terrain, landscape.woods)
    return terrain


def _random_walk(rng: RandomStream, start: int, length: int, low: int, high: int) -> list[int]:
    """A random walk that keeps its heading for a while, so it makes bends and not zigzags."""
    line, heading = [start], rng.between(-1, 1)
    while len(line) < length:
        if rng.below(5) < 2:
            heading = 0 if heading else rng.pick((-1, 1))
        if not low <= line[-1] + heading <= high:
            heading = 0
        line.append(line[-1] + heading)
    return line


def _on_random_edge(rng: RandomStream, terrain: TerrainMap, tiles: list[Position]) -> list[Position]:
    """Move a feature drawn along the top edge to a random one of the four edges."""
    side = rng.below(4)
    right, bottom = terrain.width - 1, terrain.height - 1
    return [((x, y), (x, bottom - y), (y, x), (right - y, x))[side] for x, y in tiles]


def _sea(rng: RandomStream, terrain: TerrainMap) -> None:
    coast = _random_walk(rng, rng.between(2, 4), max(terrain.width, terrain.height), 1, 5)
    water = _on_random_edge(rng, terrain, [(x, y) for x, depth in enumerate(coast) for y in range(depth)])
    terrain.paint(water, WATER)
    terrain.paint([tile for tile in terrain.tiles(GRASS) if terrain.beside(tile, WATER)], SAND)


def _river(rng: RandomStream, terrain: TerrainMap) -> None:
    course = _random_walk(rng, rng.between(6, 11), max(terrain.width, terrain.height) + 1, 4, 13)
    widens_at = rng.between(6, 20)
    water = []
    for x, (here, onward) in enumerate(pairwise(course)):
        water += [(x, y) for y in range(min(here, onward), max(here, onward) + 1 + (x >= widens_at))]
    terrain.paint(_on_random_edge(rng, terrain, water), WATER)


def _lake(rng: RandomStream, terrain: TerrainMap) -> None:
    """Add a lake, at whichever of a few random places is furthest from other water."""
    water = terrain.tiles(WATER)
    inland = [tile for tile in terrain.tiles(OPEN) if terrain.inset(tile) >= 3]
    places = [rng.pick(inland) for _ in range(8)]
    x, y = max(places, key=lambda place: min((distance(place, tile) for tile in water), default=0))
    wide, tall = rng.between(2, 5), rng.between(2, 5)

    def height(tile: Position) -> int:
        return wide * (tile[0] - x) ** 2 + tall * (tile[1] - y) ** 2

    bed = sorted(terrain.tiles(OPEN), key=height)[:30]
    lake = sorted(bed, key=lambda tile: height(tile) + rng.below(5))[: rng.between(5, 13)]
    terrain.paint(lake, WATER)


def _ridge(rng: RandomStream, terrain: TerrainMap) -> None:
    """Add a ridge that runs in from an edge and tapers."""
    length, root = rng.between(7, 13), rng.between(1, 17)
    rock = []
    for y, x in enumerate(_random_walk(rng, root, length, 0, 19)):
        thickness = 1 + 3 * (length - y) // length + rng.below(2)
        rock += [(x + offset - thickness // 2, y) for offset in range(thickness)]
    terrain.paint(_on_random_edge(rng, terrain, rock), ROCK)


def _beaches(rng: RandomStream, terrain: TerrainMap) -> None:
    field = value_noise(rng, terrain, 4)
    terrain.paint(
        [tile for tile in terrain.tiles(GRASS) if terrain.beside(tile, WATER) and field[tile] > 55], SAND
    )


def _dunes(rng: RandomStream, terrain: TerrainMap, percent: int) -> None:
    """Turn the driest grass to sand, which leaves the green by the water."""
    field, water = value_noise(rng, terrain, 6), terrain.tiles(WATER)

    def dryness(tile: Position) -> int:
        return field[tile] + 25 * min([4, *(distance(tile, pool) for pool in water)])

    driest = sorted(terrain.tiles(GRASS), key=dryness, reverse=True)
    terrain.paint(driest[: len(driest) * percent // 100], SAND)


def _woods(rng: RandomStream, terrain: TerrainMap, percent: int) -> None:
    """Add trees in ragged patches, favouring the foot of a ridge."""
    field = value_noise(rng, terrain, 4)

    def shelter(tile: Position) -> int:
        return field[tile] + rng.below(12) + (15 if terrain.beside(tile, ROCK) else 0)

    best = sorted(terrain.tiles(GRASS), key=shelter, reverse=True)
    terrain.paint(best[: len(best) * percent // 100], FOREST)
