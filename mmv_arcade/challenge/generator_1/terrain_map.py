"""The terrain being generated, in the characters of a level file."""

from collections import deque

from mmv_arcade.engine.random_stream import RandomStream

GRASS, SAND, FOREST, WATER, ROCK = ".:T~^"
OPEN = GRASS + SAND

Position = tuple[int, int]


class TerrainMap:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.ground = {(x, y): GRASS for y in range(height) for x in range(width)}

    def tiles(self, kinds: str) -> list[Position]:
        return [tile for tile, kind in self.ground.items() if kind in kinds]

    def beside(self, tile: Position, kinds: str) -> list[Position]:
        x, y = tile
        around = (x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)
        return [other for other in around if other in self.ground and self.ground[other] in kinds]

    def paint(self, tiles: list[Position], kind: str, over: str = OPEN + FOREST) -> None:
        for tile in tiles:
            if tile in self.ground and self.ground[tile] in over:
                self.ground[tile] = kind

    def inset(self, tile: Position) -> int:
        """The distance from a tile to the nearest edge."""
        x, y = tile
        return min(x, y, self.width - 1 - x, self.height - 1 - y)

    def flood_fill(self, start: Position, kinds: str) -> list[Position]:
        found, edge = {start: None}, deque([start])
        while edge:
            for tile in self.beside(edge.popleft(), kinds):
                if tile not in found:
                    found[tile] = None
                    edge.append(tile)
        return list(found)

    def rows(self) -> list[str]:
        return ["".join(self.ground[x, y] for x in range(self.width)) for y in range(self.height)]


def distance(one: Position, other: Position) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def value_noise(rng: RandomStream, terrain: TerrainMap, span: int) -> dict[Position, int]:
    """Value noise from 0 to 99: random heights `span` tiles apart, interpolated linearly."""
    lattice = [
        [rng.below(100) for _ in range(terrain.width // span + 2)] for _ in range(terrain.height // span + 2)
    ]
    field = {}
    for x, y in terrain.ground:
        (column, across), (row, down) = divmod(x, span), divmod(y, span)
        upper, lower = (
            line[column] * (span - across) + line[column + 1] * across for line in lattice[row : row + 2]
        )
        field[x, y] = (upper * (span - down) + lower * down) // (span * span)
    return field
