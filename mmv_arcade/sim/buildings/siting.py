"""Where a building may stand."""

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import BuildingIndex, Built, Site, site_of
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.kinds import CITY, BuildingKind
from mmv_arcade.sim.rules import Rules

NO_GROUND = {
    None: "That is off the map.",
    Terrain.FOREST: "Nothing can be built in the forest.",
    Terrain.WATER: "Nothing can be built on water.",
    Terrain.ROCK: "Nothing can be built on rock.",
}


def check_site(world: World, kind: BuildingKind, tile: Tile) -> Refusal | None:
    if words := NO_GROUND.get(world.resource(Ground).at(tile)):
        return Refusal("terrain", words)
    if tile in world.resource(BuildingIndex).built:
        return Refusal("occupied", "Something already stands there.")
    if tile in world.resource(BuildingIndex).reserved:
        return Refusal("occupied", "This tile is kept for a city that is yet to be founded.")
    if (script := world.resource(Rules).script) and (
        way := world.resource(Layers).network_at(world.resource(Layers).grid.of(tile))
    ):
        return Refusal("occupied", f"Nothing can be built on a {script.display_name(way)}.")
    if kind.id == CITY:
        for neighbour in _kinds_beside(world, tile):
            if site_of(neighbour) is Site.AWAY_FROM_CITIES:
                return Refusal("too_close", f"No city may stand beside that {neighbour.name} plant.")
    elif site_of(kind) is Site.AWAY_FROM_CITIES:
        if any(neighbour.id == CITY for neighbour in _kinds_beside(world, tile)):
            return Refusal("too_close", f"{kind.name} plants may not stand beside a city.")
    elif site_of(kind) is Site.SHORE:
        if not _waters_beside(world, tile):
            return Refusal("no_water", f"{kind.name} plants must stand beside water.")
        if water_to_dam(world, tile) is None:
            return Refusal("water_taken", "This water already has its dam.")
    return None


def water_to_dam(world: World, tile: Tile) -> int | None:
    """The first body of water beside the tile that no plant has claimed."""
    dammed = world.resource(BuildingIndex).dammed
    return next((body for body in _waters_beside(world, tile) if body not in dammed), None)


def _kinds_beside(world: World, tile: Tile) -> list[BuildingKind]:
    built = world.resource(BuildingIndex).built
    return [world.get(built[beside], Built).kind for beside in tile.beside() if beside in built]


def _waters_beside(world: World, tile: Tile) -> list[int]:
    bodies = map(world.resource(Ground).body_of_water, tile.beside())
    return [body for body in bodies if body is not None]
