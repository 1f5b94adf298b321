"""Placing the cities."""

from typing import NamedTuple

from mmv_arcade.challenge.generator_1.terrain_map import FOREST, OPEN, WATER, Position, TerrainMap, distance
from mmv_arcade.engine.random_stream import RandomStream

TOP_TIER = 3
HOME_ROOM = 3  # no other city is this near the first, so a plant beside it lights it before any other


class SettlementSpec(NamedTuple):
    cities: int
    tiers: tuple[int, ...]  # each city but the first draws one of these
    spacing: int = 4  # the least steps between two cities
    clusters: int = 0  # 0 spreads them over the whole map
    lakeside: bool = False  # whether the clusters lie by water
    green_belts: bool = False  # whether woods ring every city but the first


class PlacedCity(NamedTuple):
    at: Position
    tier: int


def place_cities(
    rng: RandomStream, terrain: TerrainMap, settlement: SettlementSpec
) -> list[PlacedCity] | None:
    """Place the cities, or return None if there is no room for them and their plants. The first is tier 1."""
    region = terrain.flood_fill(rng.pick(terrain.tiles(OPEN)), OPEN + FOREST + WATER)
    plots = [tile for tile in region if terrain.ground[tile] in OPEN]
    sites = [tile for tile in plots if terrain.inset(tile) >= 1 and len(terrain.beside(tile, OPEN)) >= 3]
    if 2 * len(region) < len(terrain.ground) or not sites:
        return None

    home = rng.pick(sites)
    tiles = [home]
    for tile in _by_appeal(rng, terrain, settlement, sites):
        roomy = distance(tile, home) > HOME_ROOM and all(
            distance(tile, city) >= settlement.spacing for city in tiles
        )
        if roomy and len(tiles) < settlement.cities:
            tiles.append(tile)
    if settlement.green_belts:
        _plant_green_belts(terrain, tiles)

    free = [tile for tile in plots if terrain.ground[tile] in OPEN and tile not in tiles]
    if len(tiles) < settlement.cities or len(free) < TOP_TIER * settlement.cities:
        return None
    return [PlacedCity(home, 1), *(PlacedCity(tile, rng.pick(settlement.tiers)) for tile in tiles[1:])]


def _by_appeal(
    rng: RandomStream, terrain: TerrainMap, settlement: SettlementSpec, sites: list[Position]
) -> list[Position]:
    if not settlement.clusters:
        return rng.shuffled(sites)
    shores = [tile for tile in sites if terrain.beside(tile, WATER)]
    choice = shores if settlement.lakeside and shores else sites
    centres = [rng.pick(choice)]
    while len(centres) < settlement.clusters:
        places = [rng.pick(choice) for _ in range(6)]
        centres.append(max(places, key=lambda place: min(distance(place, centre) for centre in centres)))
    # The centres themselves sort late, so they are mostly left free for a plant.
    return sorted(sites, key=lambda tile: abs(min(distance(tile, c) for c in centres) - 2) * 2 + rng.below(3))


def _plant_green_belts(terrain: TerrainMap, cities: list[Position]) -> None:
    for city in cities[1:]:
        terrain.paint([tile for tile in terrain.beside(city, OPEN) if tile not in cities], FOREST)
