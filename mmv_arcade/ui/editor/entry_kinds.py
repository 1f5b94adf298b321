"""What a building's entry in a draft stands for, whatever mistakes it has: its kind, demand and sprite."""

from mmv_arcade.engine.tiles import Ground, Tile
from mmv_arcade.formats import limits
from mmv_arcade.formats.schema import fold, value_at
from mmv_arcade.sim.grid.components import MAX_MW, CityLoad
from mmv_arcade.sim.kinds import CITY, BuildingKind
from mmv_arcade.sim.rules import MILLI, Rules
from mmv_arcade.ui.render.building_sprites import grid_city_sprite, sprite_for


def kind_of(rules: Rules, name: object, entry: object) -> tuple[BuildingKind | None, int]:
    """The kind and tier of an entry in the list of that name."""
    entry = entry if isinstance(entry, dict) else {}
    tier, kind = entry.get("tier"), fold(str(entry.get("kind")))
    tier = tier if type(tier) is int and 1 <= tier <= limits.NUMBER else 1
    if CITY in (name, kind):
        return rules.city, tier
    return rules.units.get(kind) or rules.plants.get(kind), tier


def mean_demand(rules: Rules, entry: object) -> float:
    """The mean MW of a city's entry on the live grid."""
    demand = value_at(entry, ("demand",))
    if type(demand) in (int, float) and 0 <= demand <= MAX_MW:
        return float(demand)
    return min(rules.city[CityLoad].demand * kind_of(rules, CITY, entry)[1], MAX_MW)


def sprite_of(rules: Rules, name: object, entry: object, at: Tile, ground: Ground) -> str | None:
    """The sprite of an entry in the list of that name, if it stood on this tile."""
    kind, tier = kind_of(rules, name, entry)
    if kind is rules.city and rules.live_grid:
        profile = fold(str(value_at(entry, ("profile",))))
        return grid_city_sprite(rules.city, profile, mean_demand(rules, entry) * MILLI, at)
    return sprite_for(kind, tier, at, ground) if kind else None
