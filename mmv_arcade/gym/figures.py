"""The figures of an observation that change each hour, written into its tables by compiled loops."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from mmv_arcade.engine.jit import ArrayType, Column, Kernel
from mmv_arcade.engine.tiles import Mask
from mmv_arcade.gym.columns import Forecast, Line, Plant, Town
from mmv_arcade.sim.grid.hour import OutputLimit
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from mmv_arcade.sim.weather.weather import DROUGHT_RIVER

# Each unit in the simulation's own, chosen so that most values are near 1.
MILLION = 10**6  # dollars
POWER = 100 * MILLI  # 100 MW
PRICE = 100 * 100  # $100 a MWh
BOUND = 1000

Row = Annotated[NDArray[np.float32], ArrayType(np.float32)]
Table = Annotated[NDArray[np.float32], ArrayType(np.float32, 2)]
Flags = Annotated[Mask, ArrayType(np.bool_, written=False)]


@Kernel
def fill_status(table: Row, figures: Row) -> None:
    for column in range(len(table)):
        table[column] = min(max(figures[column], -BOUND), BOUND)


@Kernel
def fill_forecast(
    table: Table, demand: Column, sun: Column, wind: Column, temperature: Column, storm: Flags, river: Column
) -> None:
    """`demand` is in millionths of a MW."""
    for hour in range(len(table)):
        row = table[hour]
        row[Forecast.DEMAND.value] = _scaled(demand[hour], POWER * 1000)
        row[Forecast.SUN.value] = sun[hour] / 1000
        row[Forecast.WIND.value] = wind[hour] / 1000
        row[Forecast.TEMPERATURE.value] = temperature[hour] / 100
        row[Forecast.STORM.value] = storm[hour]
        row[Forecast.DROUGHT.value] = river[hour] <= DROUGHT_RIVER


@Kernel
def fill_towns(
    table: Table, now: int, line_by: Column, trust: Column, demand: Column, served: Column, price: Column
) -> None:
    """The last three are of the hour just played, which a town founded as it ended has no part in."""
    for town in range(len(trust)):
        row = table[town]
        row[Town.DAYS_TO_JOIN.value] = max(line_by[town] - now, 0) / HOURS_PER_DAY
        row[Town.TRUST.value] = trust[town] / 1000
        if town < len(demand):
            row[Town.DEMAND.value] = _scaled(demand[town], POWER)
            row[Town.UNSERVED.value] = _scaled(demand[town] - served[town], POWER)
            row[Town.PRICE.value] = _scaled(price[town], PRICE)


@Kernel
def fill_plants(
    table: Table,
    rows: Column,
    now: int,
    ready_hour: Column,
    available: Column,
    output: Column,
    offer: Column,
    limit: Column,
    stock: Column,
    room: Column,
) -> None:
    """For plants, or for stores."""
    for plant in range(len(output)):
        row = table[rows[plant]]
        row[Plant.DAYS_TO_FINISH.value] = _scaled(max(ready_hour[plant] - now, 0), HOURS_PER_DAY)
        row[Plant.AVAILABLE.value] = _scaled(available[plant], POWER)
        row[Plant.OUTPUT.value] = _scaled(output[plant], POWER)
        row[Plant.OFFER.value] = _scaled(offer[plant], PRICE)
        row[Plant.FAULT.value] = plant < len(limit) and limit[plant] == OutputLimit.FAULT.value
        row[Plant.STOCK.value] = _scaled(stock[plant], max(room[plant], 1))


@Kernel
def fill_lines(table: Table, flow: Column, capacity: Column, down: Column) -> None:
    for line in range(len(flow)):
        row = table[line]
        row[Line.FLOW.value] = flow[line] / POWER
        row[Line.LOAD.value] = abs(flow[line]) / capacity[line]
        row[Line.DOWN.value] = down[line]


def _scaled(value: int, unit: int) -> float:
    return min(value / unit, BOUND)
