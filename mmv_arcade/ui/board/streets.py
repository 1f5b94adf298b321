"""The district's layout, derived from a board: the road through its stops, and the plots around it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.tiles import OPEN_LAND, Terrain, Tile
from mmv_arcade.sim.board.rules import LOT, Board
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.props import Prop, tile_random, variant
from mmv_arcade.ui.render.rows import join, place
from mmv_arcade.ui.render.sprites import Sprites
from mmv_arcade.ui.toolkit.colour import Colour, colour
from mmv_arcade.ui.toolkit.quads import Floats

BENDS = 24  # points of the road from one stop to the next
VERGE = 0.9  # tiles from the road's middle, within which nothing stands
OUTSKIRTS = 4  # tiles from the road, beyond which the land is left wild
KERB, TARMAC, PAINT = colour("#EFE7D3"), colour("#8A8E9B"), colour("#F6EFD8")

# Each family as it stands neglected, and once the district has recovered.
HOUSES, TREES, CORNERS = ("shabby", "tidy"), ("deadtree", "blossom"), ("litter", "flowerbed")


class StreetPlot(NamedTuple):
    at: Tile
    families: tuple[str, str]
    near: int | None  # the stop of the nearest facility

    def prop(self, owners: dict[int, int], recovery: float) -> Prop:
        """The plot's prop. Recovery spreads from each repaired facility, and finally reaches everywhere."""
        revived = self.near in owners or recovery > 0.4 + 0.6 * tile_random(self.at, 42)
        sprite = variant(self.families[revived], tile_random(self.at, 41))
        return Prop(sprite, self.at.x + 0.5, self.at.y + 0.5, scale=1 if self.families is HOUSES else 1.35)


class Streets:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._road = _loop_through(np.array([stop.at for stop in board.stops]) + 0.5)
        lots = {tile: stop.number for stop in board.stops if stop.facility for tile in stop.facility.tiles}
        self._lots, self._landmarks = lots, {*lots, *(stop.at for stop in board.stops)}
        distances = self._distances()
        self.cleared = {
            *lots,
            *(tile for tile, distance in distances.items() if self._is_built_up(tile, distance)),
        }
        open_plots = (tile for tile in sorted(self.cleared - lots.keys()) if distances[tile] >= VERGE)
        self.plots = [plot for tile in open_plots if (plot := self._plot(tile))]

    def paving(self, sprites: Sprites) -> Floats:
        def discs(points: NDArray[np.float64], width: float, tint: Colour) -> Floats:
            return place(sprites.layer("disc"), *project(*points.T), scale=width, tint=tint)

        # Each facility stands on a pale square, with a footpath to its stop.
        tasks = [(stop.at, stop.facility.middle) for stop in self._board.stops if stop.facility]
        paths = [discs(np.linspace(np.add(at, 0.5), lot, 30), 0.42, KERB) for at, lot in tasks]
        squares = [
            place(sprites.layer("tile"), *project(*lot), scale=LOT * 1.12, tint=KERB) for _, lot in tasks
        ]
        road = [
            discs(self._road, 0.86, KERB),
            discs(self._road, 0.68, TARMAC),
            discs(self._road[::3], 0.07, PAINT),
        ]
        return join([*paths, *squares, *road])

    def _is_built_up(self, tile: Tile, distance: float) -> bool:
        return distance < VERGE * 0.8 or self._board.ground.at(tile) in OPEN_LAND

    def _distances(self) -> dict[Tile, float]:
        """The distance from the road of each tile that is near it."""
        span = range(-OUTSKIRTS, OUTSKIRTS + 1)
        offsets, found = [(dx, dy) for dx in span for dy in span], dict[Tile, float]()
        for x, y in self._road[::4].tolist():
            for tile in (Tile(int(x) + dx, int(y) + dy) for dx, dy in offsets):
                found[tile] = min(found.get(tile, math.inf), math.dist((x, y), (tile.x + 0.5, tile.y + 0.5)))
        return {tile: distance for tile, distance in found.items() if self._board.ground.at(tile) is not None}

    def _plot(self, tile: Tile) -> StreetPlot | None:
        """Choose what fills a tile. Only low things go in front of a stop or a facility."""
        ground, roll = self._board.ground, tile_random(tile, 40)
        hides = any(Tile(tile.x - dx, tile.y - dy) in self._landmarks for dx, dy in ((1, 1), (1, 0), (0, 1)))
        shore = ground.at(tile) is Terrain.SAND or any(ground.at(t) is Terrain.WATER for t in tile.beside())
        if hides:
            families = CORNERS if roll < 0.3 else None
        elif shore or any(beside in self._lots for beside in tile.beside()):  # a facility must stand out
            families = TREES if roll < 0.45 else None
        else:
            families = HOUSES if roll < 0.62 else TREES if roll < 0.88 else CORNERS
        near = min(self._lots, key=lambda lot: math.dist(lot, tile), default=None)
        return families and StreetPlot(tile, families, near and self._lots[near])


def _loop_through(stops: NDArray[np.float64]) -> NDArray[np.float64]:
    """A closed Catmull-Rom curve, with more points on a longer stretch."""
    stretches = []
    for before, start, end, after in zip(
        *(np.roll(stops, -shift, axis=0) for shift in (-1, 0, 1, 2)), strict=True
    ):
        count = min(int(BENDS * max(1, math.dist(start, end) / 2)), 10 * BENDS)
        t = np.linspace(0, 1, count, endpoint=False)[:, None]
        bend = (2 * before - 5 * start + 4 * end - after) + (3 * (start - end) + after - before) * t
        stretches.append(start + t * ((end - before) + t * bend) / 2)
    return np.concatenate(stretches)
