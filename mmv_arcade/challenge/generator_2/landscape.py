"""The terrain: woods, sand and rock by the climate, perhaps a coast or a river, and some small lakes."""

from typing import NamedTuple

from mmv_arcade.engine.random_stream import RandomStream

Point = tuple[int, int]
Terrain = dict[Point, str]  # in reading order

GRASS, SAND, FOREST, WATER, ROCK = ".:T~^"
SMALLEST_SIDE, LARGEST_SIDE = 20, 24


class LandCover(NamedTuple):
    """Percents of the map."""

    sand: int
    forest: int
    rock: int


COVERS = {
    "aurora": LandCover(12, 10, 9),
    "chicago": LandCover(0, 14, 2),
    "miami": LandCover(12, 12, 0),
    "port-angeles": LandCover(0, 26, 6),
    "sand-point": LandCover(4, 7, 7),
    "tucson": LandCover(72, 0, 9),
}


def draw_landscape(rng: RandomStream, climate: str, lakes: int) -> Terrain:
    side = rng.between(SMALLEST_SIDE, LARGEST_SIDE)
    terrain = {(x, y): GRASS for y in range(side) for x in range(side)}
    for symbol, percent, cell in zip((SAND, FOREST, ROCK), COVERS[climate], (7, 4, 5), strict=True):
        heights = _noise(rng, side, cell)
        count = len(terrain) * percent * rng.between(70, 130) // 10_000
        terrain |= dict.fromkeys(sorted(terrain, key=heights.__getitem__)[:count], symbol)
    if climate != "tucson":
        terrain |= dict.fromkeys(_coast_or_river(rng, side), WATER)
    for _ in range(lakes):
        _add_lake(rng, terrain, side)
    return terrain


def around(point: Point, steps: int) -> list[Point]:
    """The square of points with this one at its centre."""
    offsets = range(-steps, steps + 1)
    return [(point[0] + dx, point[1] + dy) for dy in offsets for dx in offsets]


def _noise(rng: RandomStream, side: int, cell: int) -> dict[Point, int]:
    """Value noise: random heights `cell` tiles apart, interpolated bilinearly."""
    count = side // cell + 2
    knots = [[rng.below(1000) for _ in range(count)] for _ in range(count)]

    def along(row: list[int], x: int) -> int:
        return row[x // cell] * (cell - x % cell) + row[x // cell + 1] * (x % cell)

    rows = [[along(row, x) for row in knots] for x in range(side)]
    return {(x, y): along(rows[x], y) for y in range(side) for x in range(side)}


def _coast_or_river(rng: RandomStream, side: int) -> list[Point]:
    shape, turned = rng.pick(("coast", "river", "neither")), rng.below(2)
    if shape == "neither":
        return []
    bank, points = 2 if shape == "coast" else rng.between(side // 3, side * 2 // 3), []
    for y in range(side):
        before, bank = bank, min(max(bank + rng.pick((-1, 0, 0, 1)), 1), 4 if shape == "coast" else side - 2)
        first = 0 if shape == "coast" else min(before, bank)
        points += [(y, x) if turned else (x, y) for x in range(first, max(before, bank) + 1)]
    return points


def _add_lake(rng: RandomStream, terrain: Terrain, side: int) -> None:
    """A lake with open shores, apart from other water so that it takes a dam of its own."""
    inland = [point for point in terrain if min(point) >= 3 and max(point) < side - 3]
    if dry := [point for point in inland if all(terrain.get(near) != WATER for near in around(point, 2))]:
        x, y = centre = rng.pick(dry)
        terrain |= {near: GRASS for near in around(centre, 2) if terrain[near] in (FOREST, ROCK)}
        dx, dy = rng.pick((-1, 1)), rng.pick((-1, 1))
        lake = [centre, (x + dx, y), (x, y + dy), (x + dx, y + dy), (x - dx, y), (x, y - dy)]
        terrain |= dict.fromkeys(lake[: rng.between(3, 6)], WATER)
