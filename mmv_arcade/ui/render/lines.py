"""Where a link's cable runs: from roof to roof, over pylons, and round whatever blocks power."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mmv_arcade.engine.grid_graph import GridGraph
from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.routing.components import cities
from mmv_arcade.sim.routing.links import Link
from mmv_arcade.ui.render.building_sprites import BuildingView
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.sprites import manifest
from mmv_arcade.ui.toolkit.layout import Point

QUARTER = 16  # tiles
LONGEST_SPAN = 1.9  # tiles
TRUNK_GAP = 9  # in the world


class Span(NamedTuple):
    """One cable between two world points. Power runs from start to end."""

    start: Point
    end: Point


class PowerLine(NamedTuple):
    link: Link
    spans: list[Span]
    pylons: tuple[Tile, ...]  # on the corners of tiles, where nothing can be built

    @property
    def middle(self) -> Point:
        span = self.spans[len(self.spans) // 2]
        if len(self.spans) % 2 == 0:
            return span.start
        return (span.start[0] + span.end[0]) / 2, (span.start[1] + span.end[1]) / 2


def links_to_draw(world: World, links: Iterable[Link]) -> list[Link]:
    """Each city's. A town's are too many, so one from each plant stands for all to the same quarter."""
    towns, chosen = {city.at for city in cities(world)}, dict[object, Link]()
    for link in links:
        quarter = link.plant, link.city.x // QUARTER, link.city.y // QUARTER
        chosen.setdefault(link if link.city in towns else quarter, link)
    return list(chosen.values())


def route_lines(
    links: Iterable[Link], views: Mapping[Tile, BuildingView], ways: GridGraph, ground: Ground
) -> list[PowerLine]:
    lines = []
    for link in links:
        pylons = _pylons(ways, ground, link.plant, link.city)
        points = [
            _wire(views[link.plant].sprite, link.plant.x + 0.5, link.plant.y + 0.5),
            *(_wire("pylon", *pylon) for pylon in pylons),
            _wire(views[link.city].sprite, link.city.x + 0.5, link.city.y + 0.5),
        ]
        lines.append(PowerLine(link, [Span(*ends) for ends in pairwise(points)], pylons))
    return lines


def as_trunk(line: PowerLine) -> PowerLine:
    """With a second cable under the first, to show that it stands for many."""
    lower = [Span((x0, y0 + TRUNK_GAP), (x1, y1 + TRUNK_GAP)) for (x0, y0), (x1, y1) in line.spans]
    return line._replace(spans=[*line.spans, *lower])


def _wire(sprite: str, x: float, y: float) -> Point:
    dx, dy, z = manifest()[sprite]["wire"]
    return project(x + dx, y + dy, z)


def _has_footing(ground: Ground, corner: Tile) -> bool:
    around = [ground.at(Tile(corner.x - dx, corner.y - dy)) for dx in (0, 1) for dy in (0, 1)]
    return None not in around and around.count(Terrain.WATER) <= 2


@lru_cache(maxsize=4096)
def _pylons(ways: GridGraph, ground: Ground, start: Tile, end: Tile) -> tuple[Tile, ...]:
    corners = []
    for one, other in pairwise(_bends(ways, start, end)):
        spans = math.ceil(math.dist(one, other) / LONGEST_SPAN)
        for step in range(1, spans + (other != end)):
            x, y = (a + (b - a) * step / spans for a, b in zip(one, other, strict=True))
            corners.append(Tile(math.floor(x + 1), math.floor(y + 1)))
    return tuple(corner for corner in dict.fromkeys(corners) if _has_footing(ground, corner))


def _bends(ways: GridGraph, start: Tile, end: Tile) -> list[Tile]:
    """A shortest way, pulled taut."""
    if _in_sight(ways, start, end):
        return [start, end]
    steps = ways.steps_from([end], until=start)
    bends, here = [start], start
    while here != end:
        closer = (
            t for t in here.beside() if ways.is_open(t) and steps[t.y, t.x] == steps[here.y, here.x] - 1
        )
        ahead = min(closer, key=lambda tile: math.dist(tile, end))
        if not _in_sight(ways, bends[-1], ahead):
            bends.append(here)
        here = ahead
    return [*bends, end]


def _in_sight(ways: GridGraph, start: Tile, end: Tile) -> bool:
    looks = 3 * (abs(end.x - start.x) + abs(end.y - start.y))
    return all(
        ways.is_open(
            Tile(
                round(start.x + (end.x - start.x) * i / looks), round(start.y + (end.y - start.y) * i / looks)
            )
        )
        for i in range(1, looks)
    )
