"""Placing the cities."""

from typing import NamedTuple

from mmv_arcade.challenge.generator_1.terrain_map import FOREST, OPEN, WATER, Spot, TerrainMap, apart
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
    at: Spot
    tier: int


def settle(luck: RandomStream, land: TerrainMap, people: SettlementSpec) -> list[PlacedCity] | None:
    """Place the cities, or return None if there is no room for them and their plants. The first is tier 1."""
    region = land.joined_to(luck.pick(land.spots(OPEN)), OPEN + FOREST + WATER)
    plots = [spot for spot in region if land.ground[spot] in OPEN]
    sites = [spot for spot in plots if land.inset(spot) >= 1 and len(land.beside(spot, OPEN)) >= 3]
    if 2 * len(region) < len(land.ground) or not sites:
        return None

    home = luck.pick(sites)
    spots = [home]
    for spot in _by_appeal(luck, land, people, sites):
        roomy = apart(spot, home) > HOME_ROOM and all(apart(spot, city) >= people.spacing for city in spots)
        if roomy and len(spots) < people.cities:
            spots.append(spot)
    if people.green_belts:
        _plant_green_belts(land, spots)

    free = [spot for spot in plots if land.ground[spot] in OPEN and spot not in spots]
    if len(spots) < people.cities or len(free) < TOP_TIER * people.cities:
        return None
    return [PlacedCity(home, 1), *(PlacedCity(spot, luck.pick(people.tiers)) for spot in spots[1:])]


def _by_appeal(luck: RandomStream, land: TerrainMap, people: SettlementSpec, sites: list[Spot]) -> list[Spot]:
    if not people.clusters:
        return luck.shuffled(sites)
    shores = [spot for spot in sites if land.beside(spot, WATER)]
    choice = shores if people.lakeside and shores else sites
    centres = [luck.pick(choice)]
    while len(centres) < people.clusters:
        places = [luck.pick(choice) for _ in range(6)]
        centres.append(max(places, key=lambda place: min(apart(place, centre) for centre in centres)))
    # The centres themselves sort late, so they are mostly left free for a plant.
    return sorted(sites, key=lambda spot: abs(min(apart(spot, c) for c in centres) - 2) * 2 + luck.below(3))


def _plant_green_belts(land: TerrainMap, cities: list[Spot]) -> None:
    for city in cities[1:]:
        land.paint([spot for spot in land.beside(city, OPEN) if spot not in cities], FOREST)
