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
    Spot,
    TerrainMap,
    apart,
    swell,
)
from mmv_arcade.engine.random_stream import RandomStream


class LandscapeSpec(NamedTuple):
    woods: int  # percent of the grass
    dunes: int = 0  # percent of the land
    lakes: int = 0
    ridges: int = 0
    river: bool = False
    sea: bool = False


def draw_landscape(luck: RandomStream, scenery: LandscapeSpec) -> TerrainMap:
    land = TerrainMap(luck.between(20, 24), luck.between(18, 22))
    if scenery.sea:
        _sea(luck, land)
    if scenery.river:
        _river(luck, land)
    for _ in range(scenery.lakes):
        _lake(luck, land)
    for _ in range(scenery.ridges):
        _ridge(luck, land)
    if scenery.dunes:
        _dunes(luck, land, scenery.dunes)
    else:
        _beaches(luck, land)
    _woods(luck, land, scenery.woods)
    return land


def _wander(luck: RandomStream, start: int, length: int, low: int, high: int) -> list[int]:
    """A random walk that keeps its heading for a while, so it makes bends and not zigzags."""
    line, heading = [start], luck.between(-1, 1)
    while len(line) < length:
        if luck.below(5) < 2:
            heading = 0 if heading else luck.pick((-1, 1))
        if not low <= line[-1] + heading <= high:
            heading = 0
        line.append(line[-1] + heading)
    return line


def _turned(luck: RandomStream, land: TerrainMap, spots: list[Spot]) -> list[Spot]:
    """Move a feature drawn along the top edge to a random one of the four edges."""
    side = luck.below(4)
    right, bottom = land.width - 1, land.height - 1
    return [((x, y), (x, bottom - y), (y, x), (right - y, x))[side] for x, y in spots]


def _sea(luck: RandomStream, land: TerrainMap) -> None:
    coast = _wander(luck, luck.between(2, 4), max(land.width, land.height), 1, 5)
    water = _turned(luck, land, [(x, y) for x, depth in enumerate(coast) for y in range(depth)])
    land.paint(water, WATER)
    land.paint([spot for spot in land.spots(GRASS) if land.beside(spot, WATER)], SAND)


def _river(luck: RandomStream, land: TerrainMap) -> None:
    course = _wander(luck, luck.between(6, 11), max(land.width, land.height) + 1, 4, 13)
    widens_at = luck.between(6, 20)
    water = []
    for x, (here, onward) in enumerate(pairwise(course)):
        water += [(x, y) for y in range(min(here, onward), max(here, onward) + 1 + (x >= widens_at))]
    land.paint(_turned(luck, land, water), WATER)


def _lake(luck: RandomStream, land: TerrainMap) -> None:
    """Add a lake, at whichever of a few random places is furthest from other water."""
    water = land.spots(WATER)
    inland = [spot for spot in land.spots(OPEN) if land.inset(spot) >= 3]
    places = [luck.pick(inland) for _ in range(8)]
    x, y = max(places, key=lambda place: min((apart(place, spot) for spot in water), default=0))
    wide, tall = luck.between(2, 5), luck.between(2, 5)

    def height(spot: Spot) -> int:
        return wide * (spot[0] - x) ** 2 + tall * (spot[1] - y) ** 2

    bed = sorted(land.spots(OPEN), key=height)[:30]
    lake = sorted(bed, key=lambda spot: height(spot) + luck.below(5))[: luck.between(5, 13)]
    land.paint(lake, WATER)


def _ridge(luck: RandomStream, land: TerrainMap) -> None:
    """Add a ridge that runs in from an edge and tapers."""
    length, root = luck.between(7, 13), luck.between(1, 17)
    rock = []
    for y, x in enumerate(_wander(luck, root, length, 0, 19)):
        thickness = 1 + 3 * (length - y) // length + luck.below(2)
        rock += [(x + offset - thickness // 2, y) for offset in range(thickness)]
    land.paint(_turned(luck, land, rock), ROCK)


def _beaches(luck: RandomStream, land: TerrainMap) -> None:
    field = swell(luck, land, 4)
    land.paint([spot for spot in land.spots(GRASS) if land.beside(spot, WATER) and field[spot] > 55], SAND)


def _dunes(luck: RandomStream, land: TerrainMap, percent: int) -> None:
    """Turn the driest grass to sand, which leaves the green by the water."""
    field, water = swell(luck, land, 6), land.spots(WATER)

    def dryness(spot: Spot) -> int:
        return field[spot] + 25 * min([4, *(apart(spot, pool) for pool in water)])

    driest = sorted(land.spots(GRASS), key=dryness, reverse=True)
    land.paint(driest[: len(driest) * percent // 100], SAND)


def _woods(luck: RandomStream, land: TerrainMap, percent: int) -> None:
    """Add trees in ragged patches, favouring the foot of a ridge."""
    field = swell(luck, land, 4)

    def shelter(spot: Spot) -> int:
        return field[spot] + luck.below(12) + (15 if land.beside(spot, ROCK) else 0)

    best = sorted(land.spots(GRASS), key=shelter, reverse=True)
    land.paint(best[: len(best) * percent // 100], FOREST)
