"""Where a building may stand."""

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.engine.world import World
from mmv_arcade.i18n import N_
from mmv_arcade.sim.buildings.components import BuildingIndex, Built, Site, site_of
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.kinds import CITY, BuildingKind
from mmv_arcade.sim.rules import Rules

NO_GROUND = {
    None: N_("That is off the map."),
    Terrain.FOREST: N_("Nothing can be built in the forest."),
    Terrain.WATER: N_("Nothing can be built on water."),
    Terrain.ROCK: N_("Nothing can be built on rock."),
}


def check_site(world: World, kind: BuildingKind, tile: Tile) -> Refusal | None:
    if words := NO_GROUND.get(world.resource(Ground).at(tile)):
        return Refusal("terrain", words)
    if tile in world.resource(BuildingIndex).built:
        return Refusal("occupied", N_("Something already stands there."))
    if tile in world.resource(BuildingIndex).reserved:
        return Refusal("occupied", N_("This tile is kept for a city that is yet to be founded."))
    if (script := world.resource(Rules).script) and (
        way := world.resource(Layers).network_at(world.resource(Layers).grid.of(tile))
    ):
        return Refusal("occupied", N_("Nothing can be built on a {network}.", network=script.label(way)))
    if kind.id == CITY:
        for neighbour in _kinds_beside(world, tile):
            if site_of(neighbour) is Site.AWAY_FROM_CITIES:
                return Refusal(
                    "too_close", N_("No city may stand beside that {kind} plant.", kind=neighbour.label)
                )
    elif site_of(kind) is Site.AWAY_FROM_CITIES:
        if any(neighbour.id == CITY for neighbour in _kinds_beside(world, tile)):
            return Refusal("too_close", N_("{kind} plants may not stand beside a city.", kind=kind.label))
    elif site_of(kind) is Site.SHORE:
        if not _waters_beside(world, tile):
            return Refusal("no_water", N_("{kind} plants must stand beside water.", kind=kind.label))
        if water_to_dam(world, tile) is None:
            return Refusal("water_taken", N_("This water already has its dam."))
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
