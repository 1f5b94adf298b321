"""The lanes and fields that appear about buildings. They are for show: lanes keep to the edges of tiles."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from mmv_arcade.core.grid import OPEN_LAND, Ground, Terrain, Tile
from mmv_arcade.ui.paint.colour import Colour, colour
from mmv_arcade.ui.paint.quads import Floats
from mmv_arcade.ui.paint.sprites import Sprites
from mmv_arcade.ui.scene.camera import project
from mmv_arcade.ui.scene.figures import Figure
from mmv_arcade.ui.scene.props import Prop, chance, variant
from mmv_arcade.ui.scene.rows import NOTHING, join, place

Lane = list[Tile]  # corners of tiles, one step apart

LONGEST_LANE = 9
KERB, TARMAC, PAINT = colour("#E4DCC8"), colour("#7B7F8C"), colour("#F6EFD8")


def fields(figures: Mapping[Tile, Figure], ground: Ground) -> dict[Tile, Prop]:
    """Some of the free meadows beside cities are farmed."""
    cities = (tile for tile, figure in figures.items() if figure.sprite.startswith("city"))
    return {
        tile: Prop(variant("field", chance(tile, 21)), tile.x + 0.5, tile.y + 0.5, scale=0.86, flat=True)
        for city in cities
        for tile in city.beside()
        if tile not in figures
        and chance(tile, 20) < 0.3
        and ground.at(tile) is Terrain.GRASS
        and all(ground.at(beside) is not Terrain.WATER for beside in tile.beside())
    }


def lanes(figures: Mapping[Tile, Figure], ground: Ground) -> list[Lane]:
    """Each building's front corner is joined to the nearest lane that is there before it."""
    paved: set[Tile] = set()
    found = []
    for tile in figures:
        front = Tile(tile.x + 1, tile.y + 1)
        lane = _way_to(paved, front, ground) or [front]
        paved.update(lane)
        if len(lane) > 1:
            found.append(lane)
    return found


def paving(sprites: Sprites, all_lanes: list[Lane]) -> Floats:
    if not all_lanes:
        return NOTHING
    ends = np.array([step for lane in all_lanes for step in pairwise(lane)], dtype=float)
    middle, along = ends.mean(axis=1), abs(ends[:, 1] - ends[:, 0])
    block = sprites.layer("block")

    def strip(centre: np.ndarray, length: float, width: float, tint: Colour) -> Floats:
        x_side, y_side = ((along * length + width) / 8).T  # the block is 8 across
        return place(block, *project(*centre.T), axes=(*project(x_side, 0), *project(0, y_side)), tint=tint)

    dashes = (strip(middle + along * shift, 0.1, 0.02, PAINT) for shift in (-0.25, 0, 0.25))
    return join([strip(middle, 1, 0.25, KERB), strip(middle, 1, 0.19, TARMAC), *dashes])


def _way_to(paved: set[Tile], start: Tile, ground: Ground) -> Lane | None:
    ways, queue = {start: [start]}, deque([start])
    while queue:
        corner = queue.popleft()
        if corner in paved:
            return ways[corner]
        for ahead in _steps_from(corner, ground) if len(ways[corner]) <= LONGEST_LANE else ():
            if ahead not in ways:
                ways[ahead] = [*ways[corner], ahead]
                queue.append(ahead)
    return None


def _steps_from(corner: Tile, ground: Ground) -> Iterator[Tile]:
    """Along the edges that have open land on both sides."""
    for ahead in corner.beside():
        x, y = min(corner, ahead)
        other_side = Tile(x, y - 1) if ahead.y == corner.y else Tile(x - 1, y)
        if ground.at(Tile(x, y)) in OPEN_LAND and ground.at(other_side) in OPEN_LAND:
            yield ahead
