"""Where a building may stand."""

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.sim.buildings.components import City, Plant, Plots, building_at
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.rules import BuildingKind, CityKind, PlantKind, Rules, Site

NO_GROUND = {
    None: "That is off the map.",
    Terrain.FOREST: "Nothing can be built in the forest.",
    Terrain.WATER: "Nothing can be built on water.",
    Terrain.ROCK: "Nothing can be built on rock.",
}


def check_site(world: World, kind: BuildingKind, tile: Tile) -> Refusal | None:
    if words := NO_GROUND.get(world.resource(Ground).at(tile)):
        return Refusal("terrain", words)
    if tile in world.resource(Plots).built:
        return Refusal("occupied", "Something already stands there.")
    if tile in world.resource(Plots).promised:
        return Refusal("occupied", "This tile is kept for a city that is yet to be founded.")
    if (script := world.resource(Rules).script) and (
        way := world.resource(Layers).network_at(world.resource(Layers).grid.of(tile))
    ):
        return Refusal("occupied", f"Nothing can be built on a {script.spelt(way)}.")
    if not isinstance(kind, PlantKind | CityKind):
        return None

    neighbours = [building_at(world, beside) for beside in tile.beside()]
    if isinstance(kind, CityKind):
        for neighbour in neighbours:
            if isinstance(neighbour, Plant) and neighbour.kind.site is Site.AWAY_FROM_CITIES:
                return Refusal("too_close", f"No city may stand beside that {neighbour.kind.name} plant.")
    elif kind.site is Site.AWAY_FROM_CITIES:
        if any(isinstance(neighbour, City) for neighbour in neighbours):
            return Refusal("too_close", f"{kind.name} plants may not stand beside a city.")
    elif kind.site is Site.SHORE:
        if not _waters_beside(world, tile):
            return Refusal("no_water", f"{kind.name} plants must stand beside water.")
        if water_to_dam(world, tile) is None:
            return Refusal("water_taken", "This water already has its dam.")
    return None


def water_to_dam(world: World, tile: Tile) -> int | None:
    """The first body of water beside the tile that no plant has claimed."""
    dammed = world.resource(Plots).dammed
    return next((body for body in _waters_beside(world, tile) if body not in dammed), None)


def _waters_beside(world: World, tile: Tile) -> list[int]:
    bodies = map(world.resource(Ground).body_of_water, tile.beside())
    return [body for body in bodies if body is not None]
