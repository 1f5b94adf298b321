"""Why a city was short of power in an hour."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.grid.components import VALUE_CENTS
from mmv_arcade.sim.grid.hour import Hour, OutputLimit
from mmv_arcade.sim.grid.min_cost_flow import find_islands


class Shortage(StrEnum):
    NO_LINE = "no_line"  # none leads from it to a plant or a store
    FULL_LINE = "full_line"
    FALLEN_LINE = "fallen_line"
    SLOW_PLANT = "slow_plant"
    NO_FUEL = "no_fuel"
    FAULT = "fault"
    SWITCHED_OFF = "switched_off"
    UNFINISHED = "unfinished"
    WEATHER = "weather"  # too little power, which more sun or wind would have given
    EMPTY_STORE = "empty_store"
    TOO_LITTLE = "too_little"


@dataclass(frozen=True)
class OutageCause:
    shortage: Shortage
    city: Tile
    at: Tile  # the plant or the store, or the line's start; or else the city
    to: Tile  # the line's end; or else the same


_BY_LIMIT = {  # in the order in which they are blamed: what went wrong comes before what is usual
    OutputLimit.FUEL: Shortage.NO_FUEL,
    OutputLimit.OFF: Shortage.SWITCHED_OFF,
    OutputLimit.FAULT: Shortage.FAULT,
    OutputLimit.RAMP: Shortage.SLOW_PLANT,
    OutputLimit.UNFINISHED: Shortage.UNFINISHED,
    OutputLimit.WEATHER: Shortage.WEATHER,
}


def outage_cause(hour: Hour, city: int) -> OutageCause:
    """For a city that was short, by its place in the hour's record."""
    lines, plants, stores, cities, price = hour.lines, hour.plants, hour.stores, hour.cities, hour.nodes.price
    tile, has_room = hour.tile(cities.node[city]), abs(lines.flow) < lines.capacity
    regions = find_islands(len(price), lines.start[has_room], lines.end[has_room])
    inside = regions == regions[cities.node[city]]

    # A line into the region is to blame if power is to be had at its far end.
    on_the_edge = inside[lines.start] != inside[lines.end]
    far_price = price[np.where(inside[lines.start], lines.end, lines.start)]
    if (blamed := np.flatnonzero(on_the_edge & (far_price < min(VALUE_CENTS.values())))).size:
        line = blamed[lines.down[blamed].argmax()]
        shortage = Shortage.FALLEN_LINE if lines.down[line] else Shortage.FULL_LINE
        return OutageCause(shortage, tile, hour.tile(lines.start[line]), hour.tile(lines.end[line]))

    if on_the_edge.any():  # then all that lines join it to is short too
        regions = find_islands(len(price), lines.start, lines.end)
        inside = regions == regions[cities.node[city]]
    if not (inside[plants.node].any() or inside[stores.node].any()):
        return OutageCause(Shortage.NO_LINE, tile, tile, tile)
    short, missing = (
        (cities.demand - cities.served)[inside[cities.node]].sum(),
        (plants.rated - plants.available) * inside[plants.node],
    )
    for limit, shortage in _BY_LIMIT.items():
        nodes, lacking = plants.node, missing * (plants.limit == limit.value)
        if (
            shortage is Shortage.WEATHER
            and 2 * (empty := (stores.rated - stores.can_release) * inside[stores.node]).sum() >= short
        ):
            shortage, nodes, lacking = Shortage.EMPTY_STORE, stores.node, empty
        if 2 * lacking.sum() >= short:
            at = hour.tile(nodes[lacking.argmax()])
            return OutageCause(shortage, tile, at, at)
    return OutageCause(Shortage.TOO_LITTLE, tile, tile, tile)
