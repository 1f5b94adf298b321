"""The tables that an hour is run on. Power is in thousandths of a MW, and prices are in cents a MWh.

A row's fields are what is built, then what one hour leaves to the next, and then the hour's results.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from mmv_arcade.engine.jit import ArrayType, Record, Records, record_type
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.grid.min_cost_flow import Buses, flow_workspace
from mmv_arcade.sim.weather.weather import FORECAST_HOURS

SUN, WIND = 1, 2  # what a plant follows; 0 for neither
SELF_SET = -1  # in place of a store's bid and offer

_RATED = "node", "kind", "tier_power", "tier_before", "tier_after", "ready_hour", "on"
PLANT = record_type(
    *(*_RATED, "ramp", "keep_warm", "follows", "site", "burn", "offer", "outage", "place"),
    *("ran", "out_until", "fuel", "auto_buy", "total_ran"),
    *("power", "floor", "available", "limit", "output", "burned", "drawn", "active"),
)
STORE = record_type(
    *(*_RATED, "tier_capacity", "efficiency", "inflow", "set_bid", "set_offer"),
    *("stored", "reserve_until"),
    *(
        "rated",
        "capacity",
        "can_charge",
        "can_release",
        "bid",
        "offer",
        "expected",
        "charge",
        "release",
        "active",
    ),
)
CITY = record_type(
    *("node", "value", "tariff", "connected"),
    "total_dark",
    *("demand", "served", "price", "lit"),
)
LINE = record_type(
    *("start", "end", "rated", "toll", "exposure", "place"),
    *("flow", "down_until"),
    *("down", "capacity"),
)
# Stores of one kind that set their own prices, with the plants that lines join them to, cheapest first.
# Each pair of fields is a range of the network's `members`.
STORE_GROUP = record_type("first_store", "end_store", "first_plant", "end_plant")
# A plant in the merit order: the power of it and all that are cheaper, and its offer.
MERIT = record_type("end", "price")
STEPS_AN_HOUR, MAX_STEPS = 4, 48  # into which a store's charge is divided
# Room for the worth of each step, before and after an hour, and for that hour's own. Rounding makes under
# twice as many steps as are aimed for.
WORTH_ROOM = 3, 2 * MAX_STEPS + 4 * STEPS_AN_HOUR

PlantTable = Annotated[Records, ArrayType(PLANT)]
StoreTable = Annotated[Records, ArrayType(STORE)]
CityTable = Annotated[Records, ArrayType(CITY)]
LineTable = Annotated[Records, ArrayType(LINE)]
GroupTable = Annotated[Records, ArrayType(STORE_GROUP)]


class GridState(NamedTuple):
    """The grid between two hours."""

    plants: PlantTable
    stores: StoreTable
    cities: CityTable
    lines: LineTable
    buses: Buses

    def copy(self) -> "GridState":
        # numpy would copy records field by field, which is slower.
        return GridState(*[np.frombuffer(bytearray(table.tobytes()), table.dtype) for table in self])


class StoreGroups(NamedTuple):
    table: GroupTable
    members: Ints
    mean_demand: Ints  # whole MW, by group and by profile


def table_of(dtype: np.dtype[np.void], length: int, **columns: object) -> Records:
    """Its other fields are 0."""
    table = np.zeros(length, dtype)
    for name, column in columns.items():
        table[name] = column
    return table


def finished_tier(building: Record, hour: int) -> int:
    """Of a plant or a store."""
    tier: int = building.tier_after if hour >= building.ready_hour else building.tier_before
    return tier


def workspace(state: GridState) -> tuple[Any, ...]:
    """The room that `run_hours` needs for a grid of this size."""
    plants, stores, cities, lines, buses = map(len, state)
    planning = np.empty(plants + 1, MERIT), np.empty(FORECAST_HOURS, np.int64), np.empty(WORTH_ROOM, np.int64)
    return *planning, *flow_workspace(buses, lines + 2 * plants + 2 * stores + cities)
