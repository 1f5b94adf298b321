"""The terrain being generated, in the characters of a level file."""

from collections import deque

from mmv_arcade.engine.random_stream import RandomStream

GRASS, SAND, FOREST, WATER, ROCK = ".:T~^"
OPEN = GRASS + SAND

Spot = tuple[int, int]


class TerrainMap:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.ground = {(x, y): GRASS for y in range(height) for x in range(width)}

    def spots(self, kinds: str) -> list[Spot]:
        return [spot for spot, kind in self.ground.items() if kind in kinds]

    def beside(self, spot: Spot, kinds: str) -> list[Spot]:
        x, y = spot
        around = (x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)
        return [other for other in around if other in self.ground and self.ground[other] in kinds]

    def paint(self, spots: list[Spot], kind: str, over: str = OPEN + FOREST) -> None:
        for spot in spots:
            if spot in self.ground and self.ground[spot] in over:
                self.ground[spot] = kind

    def inset(self, spot: Spot) -> int:
        """The distance from a tile to the nearest edge."""
        x, y = spot
        return min(x, y, self.width - 1 - x, self.height - 1 - y)

    def joined_to(self, start: Spot, kinds: str) -> list[Spot]:
        found, edge = {start: None}, deque([start])
        while edge:
            for spot in self.beside(edge.popleft(), kinds):
                if spot not in found:
                    found[spot] = None
                    edge.append(spot)
        return list(found)

    def rows(self) -> list[str]:
        return ["".join(self.ground[x, y] for x in range(self.width)) for y in range(self.height)]


def apart(one: Spot, other: Spot) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def swell(luck: RandomStream, land: TerrainMap, span: int) -> dict[Spot, int]:
    """Value noise from 0 to 99: random heights `span` tiles apart, interpolated linearly."""
    posts = [[luck.below(100) for _ in range(land.width // span + 2)] for _ in range(land.height // span + 2)]
    field = {}
    for x, y in land.ground:
        (column, across), (row, down) = divmod(x, span), divmod(y, span)
        upper, lower = (
            line[column] * (span - across) + line[column + 1] * across for line in posts[row : row + 2]
        )
        field[x, y] = (upper * (span - down) + lower * down) // (span * span)
    return field
