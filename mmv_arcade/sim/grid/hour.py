"""The record of one dispatched hour. Power is in thousandths of a MW, and prices in cents a MWh."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from mmv_arcade.engine.tiles import Ints, Tile


class OutputLimit(IntEnum):
    """What holds a plant's `available` below its rating."""

    NONE = 0
    WEATHER = 1
    RAMP = 2
    FUEL = 3
    FAULT = 4
    OFF = 5
    UNFINISHED = 6


class NodeHour(NamedTuple):
    entity: Ints
    x: Ints
    y: Ints
    price: Ints  # of one more MWh there; at most DARK_PRICE
    potential: Ints  # with the flows, what the next dispatch starts from, which settles its ties


class PlantHour(NamedTuple):
    entity: Ints
    node: Ints
    kind: Ints  # its place among the rules' plants
    rated: Ints  # once it is finished
    floor: Ints
    available: Ints
    limit: Ints
    offer: Ints
    output: Ints


class StoreHour(NamedTuple):
    entity: Ints
    node: Ints
    kind: Ints
    rated: Ints
    capacity: Ints
    can_charge: Ints
    can_release: Ints
    bid: Ints
    offer: Ints
    charge: Ints
    release: Ints
    stored: Ints  # as the hour ends


class CityHour(NamedTuple):
    entity: Ints
    node: Ints
    demand: Ints
    value: Ints
    served: Ints
    price: Ints


class LineHour(NamedTuple):
    entity: Ints
    start: Ints  # a node, like the end
    end: Ints
    steps: Ints
    capacity: Ints
    down: Ints
    toll: Ints
    flow: Ints


DARK_PRICE = 10**15  # where no more power can be had


@dataclass(frozen=True, eq=False)
class Hour:
    number: int
    sun: int  # in the units of a Climate
    wind: int
    temperature: int
    nodes: NodeHour
    plants: PlantHour
    stores: StoreHour
    cities: CityHour
    lines: LineHour

    def tile(self, node: int) -> Tile:
        return Tile(int(self.nodes.x[node]), int(self.nodes.y[node]))
