"""Power lines: their way across the map, their price, and putting them up and taking them down."""

from dataclasses import dataclass, field

from mmv_arcade.engine.grid_graph import UNREACHED, GridGraph
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.engine.world import Entity, World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings import construction
from mmv_arcade.sim.buildings.components import BuildingIndex, building_at
from mmv_arcade.sim.buildings.siting import check_site
from mmv_arcade.sim.buildings.topology import power_graph
from mmv_arcade.sim.grid.components import GridLine, LinePath, LineState
from mmv_arcade.sim.kinds import SUBSTATION
from mmv_arcade.sim.rules import LineKind, Rules

MAX_LINES = 50_000


@dataclass
class LineIndex:
    """The line between each pair of tiles, by the lesser tile first."""

    by_ends: dict[tuple[Tile, Tile], Entity] = field(default_factory=dict)
    changes: int = 0

    def __copy__(self) -> "LineIndex":
        return LineIndex(self.by_ends.copy(), self.changes)


def lines(world: World) -> list[GridLine]:
    return world.query(GridLine)


def line_between(world: World, one: Tile, other: Tile) -> GridLine | None:
    entity = world.resource(LineIndex).by_ends.get(_ends(one, other))
    return None if entity is None else world.row(entity, GridLine)


def lines_at(world: World, tile: Tile) -> list[GridLine]:
    return [line for line in lines(world) if tile == line.span.start or tile == line.span.end]


def plan_span(world: World, kind: str, start: Tile, end: Tile) -> LinePath | Refusal:
    """The line that would join two tiles, whatever joins them now."""
    rules, ground = world.resource(Rules), world.resource(Ground)
    if start == end:
        return Refusal("target", N_("A line needs two different ends."))
    for tile in (start, end):
        if building := building_at(world, tile):
            if not building.kind.takes_lines:
                return Refusal("target", N_("Lines run only between plants and substations."))
        elif refusal := check_site(world, rules.kind(SUBSTATION), tile):
            return refusal
    if not (path := path_between(power_graph(world), ground, start, end)):
        return Refusal("no_way", N_("No line can get through to there."))
    crossed = [ground.terrain[y, x] for x, y in path]
    return LinePath(kind, start, end, len(path), crossed.count(Terrain.WATER), crossed.count(Terrain.FOREST))


def price_of(kind: LineKind, span: LinePath) -> int:
    return kind.cost * span.steps + kind.water_cost * span.water


def price_with_ends(world: World, kind: LineKind, span: LinePath) -> int:
    """With the substations that its empty ends get, which only a town pays for."""
    empty = sum(tile not in world.resource(BuildingIndex).built for tile in (span.start, span.end))
    return price_of(kind, span) + empty * world.resource(Rules).kind(SUBSTATION).price(1)


def connect(world: World, span: LinePath) -> None:
    """An empty end gets a substation, and a line that joined the two gives way."""
    for tile in (span.start, span.end):
        if tile not in world.resource(BuildingIndex).built:
            construction.build(world, world.resource(Rules).kind(SUBSTATION), 1, tile)
    if old := line_between(world, span.start, span.end):
        _remove(world, old)
    add_line(world, Entity(world.spawned + 1), span)


def add_line(world: World, entity: Entity, span: LinePath) -> None:
    index = world.resource(LineIndex)
    index.by_ends[_ends(span.start, span.end)] = world.spawn_as(entity, span, LineState())
    index.changes += 1


def disconnect(world: World, line: GridLine, keep: Tile | None = None) -> None:
    """A substation goes with its last line, unless it stands on the tile to `keep`, or in a town."""
    _remove(world, line)
    for tile in () if world.resource(Rules).is_town else (line.span.start, line.span.end):
        building = building_at(world, tile)
        if building and building.kind.id == SUBSTATION and tile != keep and not lines_at(world, tile):
            construction.scrap(world, building)


def path_between(graph: GridGraph, ground: Ground, start: Tile, end: Tile) -> list[Tile]:
    """The tiles after `start` of a shortest way, if any. Each step prefers land, and then to be straight."""
    start, end = _ends(start, end)  # so that a line costs the same whichever way it is drawn

    def dislike(tile: Tile) -> tuple[bool, int]:
        off_the_line = abs((tile.x - start.x) * (end.y - start.y) - (tile.y - start.y) * (end.x - start.x))
        return ground.terrain[tile.y, tile.x] == Terrain.WATER, off_the_line

    def as_the_crow_flies(tile: Tile) -> int:
        return abs(end.x - tile.x) + abs(end.y - tile.y)

    def by_search(tile: Tile) -> int:
        return int(steps[tile.y, tile.x])

    for steps_left in (as_the_crow_flies, by_search):  # most lines need no search
        if (
            steps_left is by_search
            and (steps := graph.steps_from([end], until=start))[start[::-1]] == UNREACHED
        ):
            return []
        path = [start]
        while nearer := [
            tile
            for tile in path[-1].beside()
            if (tile == end or graph.is_open(tile)) and steps_left(tile) == steps_left(path[-1]) - 1 >= 0
        ]:
            path.append(min(nearer, key=dislike))
        if path[-1] == end:
            return path[1:]
    return []


def _remove(world: World, line: GridLine) -> None:
    index = world.resource(LineIndex)
    del index.by_ends[_ends(line.span.start, line.span.end)]
    index.changes += 1
    world.despawn(line.entity)


def _ends(one: Tile, other: Tile) -> tuple[Tile, Tile]:
    return (one, other) if one < other else (other, one)
