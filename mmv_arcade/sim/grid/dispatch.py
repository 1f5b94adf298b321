"""One hour's dispatch, as a function of the grid's model, its state and the weather. It changes no world.

All from `run_hours` down is compiled by numba.
"""

from typing import Annotated

import numpy as np

from mmv_arcade.engine.jit import ArrayType, Column, Kernel, Matrix, Record, Records, Scratch
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.grid.demand import demand_factors
from mmv_arcade.sim.grid.hour import (
    DARK_PRICE,
    CityHour,
    Hour,
    LineHour,
    NodeHour,
    OutputLimit,
    PlantHour,
    StoreHour,
)
from mmv_arcade.sim.grid.min_cost_flow import Arcs, Buses, Edges, Heap, Nodes, solve_edges
from mmv_arcade.sim.grid.model import GridModel
from mmv_arcade.sim.grid.store_prices import (
    RESERVE_BID,
    RESERVE_HOURS,
    SHORTAGE,
    keep_apart,
    order_by_merit,
    price_group,
)
from mmv_arcade.sim.grid.tables import (
    MERIT,
    SUN,
    WIND,
    CityTable,
    GridState,
    GroupTable,
    LineTable,
    PlantTable,
    StoreTable,
    finished_tier,
)
from mmv_arcade.sim.weather.calendar import TICKS_PER_HOUR
from mmv_arcade.sim.weather.weather import FORECAST_HOURS, WeatherSpan


def dispatch(model: GridModel, state: GridState, weather: WeatherSpan) -> Hour:
    """Run the first hour of `weather` on the state. The later hours are the stores' forecast.

    The record shares the state's memory, so the next hour must be run on a copy.
    """
    factors, groups = demand_factors(weather, model.shifting), model.store_groups
    demand = model.cities.mean * factors[:, 0][model.cities.profile] // 1000
    run_hours(
        weather.first, demand[None], groups.mean_demand @ factors, weather.sun, weather.wind, weather.river,
        *state, groups.table, groups.members, *model.workspace,
    )  # fmt: skip
    return _record(model, state, weather)


def _record(model: GridModel, state: GridState, weather: WeatherSpan) -> Hour:
    plants, stores, cities, lines, buses = state
    return Hour(
        weather.first,
        weather.sun.item(0),
        weather.wind.item(0),
        weather.temperature.item(0),
        NodeHour(model.nodes.entity, model.nodes.x, model.nodes.y, buses["price"], buses["potential"]),
        PlantHour(
            model.plants.entity,
            model.plants.node,
            model.plants.kind,
            model.plants.rated,
            plants["floor"],
            plants["available"],
            plants["limit"],
            model.offers,
            plants["output"],
        ),
        StoreHour(
            model.stores.entity,
            model.stores.node,
            model.stores.kind,
            *[stores[name] for name in StoreHour._fields[3:]],
        ),
        CityHour(
            model.cities.entity,
            model.cities.node,
            cities["demand"],
            model.cities.value,
            cities["served"],
            cities["price"],
        ),
        LineHour(
            model.lines.entity,
            model.lines.start,
            model.lines.end,
            model.lines.steps,
            lines["capacity"],
            lines["down"],
            model.lines.toll,
            lines["flow"],
        ),
    )


@Kernel
def run_hours(
    first: int,
    demand: Matrix,
    group_demand: Matrix,
    sun: Column,
    wind: Column,
    river: Column,
    plants: PlantTable,
    stores: StoreTable,
    cities: CityTable,
    lines: LineTable,
    buses: Buses,
    groups: GroupTable,
    members: Column,
    merit: Annotated[Records, ArrayType(MERIT)],
    load: Scratch,
    worth: Annotated[Ints, ArrayType(np.int64, 2)],
    edges: Edges,
    nodes: Nodes,
    arcs: Arcs,
    heap: Heap,
    queue: Scratch,
) -> None:
    """Dispatch an hour for each row of `demand`, which has a column for each city.

    `group_demand` has a row for each group of stores. It and the weather go on past the last hour, as the
    stores' forecast. The arguments from `merit` on are a `workspace`.
    """
    for offset in range(len(demand)):
        hour, known = first + offset, min(len(sun) - offset, FORECAST_HOURS)
        for plant in plants:
            _limit_plant(plant, hour, sun[offset], wind[offset])
        for store in stores:
            _limit_store(store, hour)
        for line in lines:
            line.down = line.down_until > hour
            line.capacity = 0 if line.down else line.rated
        for index in range(len(cities)):
            cities[index].demand = demand[offset, index]

        for index in range(len(groups)):
            group = groups[index]
            count, sunny, windy = order_by_merit(group, members, plants, merit)
            for at in range(offset, offset + known):
                load[at - offset] = group_demand[index, at] - sunny * sun[at] - windy * wind[at]
            own = members[group.first_store : group.end_store]
            price_group(own, stores, merit[:count], load[:known], worth, hour)
        if len(groups) > 1:
            keep_apart(stores, hour)

        _list_edges(edges, plants, stores, cities, lines, len(buses))
        solve_edges(buses, edges, nodes, arcs, heap, queue)
        _take_flows(edges, plants, stores, cities, lines)

        for bus in buses:
            bus.price = min(bus.price, DARK_PRICE)
        for plant in plants:
            _run_plant(plant)
        for store in stores:
            _run_store(store, hour, river[offset], buses[store.node].price)
        for city in cities:
            city.price, city.lit = min(buses[city.node].price, city.value), city.served == city.demand
            city.total_dark += city.demand - city.served


def _limit_plant(plant: Record, hour: int, sun: int, wind: int) -> None:
    """Set its floor, what it has available, and why that is no more."""
    rated, is_out = plant.tier_power * finished_tier(plant, hour), plant.out_until > hour
    plant.power = 0 if is_out else rated * plant.on
    share = sun if plant.follows == SUN else wind if plant.follows == WIND else 1000
    by_weather = min(plant.power * share // 1000 * plant.site // 100, plant.power)
    ramp, by_fuel = rated * plant.ramp // 100, rated
    if plant.burn and not plant.auto_buy:
        an_hour = min(plant.fuel, _fuel_for(plant, rated))
        by_fuel = an_hour * (plant.tier_power // TICKS_PER_HOUR) // plant.burn
    available = min(min(by_weather, by_fuel), rated if plant.ran < 0 else plant.ran + ramp)
    plant.available = available
    plant.floor = min(max(plant.ran - ramp, rated * plant.keep_warm // 100), available)

    if not rated and plant.ready_hour > hour:
        plant.limit = OutputLimit.UNFINISHED.value
    elif not plant.on:
        plant.limit = OutputLimit.OFF.value
    elif is_out:
        plant.limit = OutputLimit.FAULT.value
    elif available == rated:
        plant.limit = OutputLimit.NONE.value
    elif available == by_fuel:
        plant.limit = OutputLimit.FUEL.value
    else:
        plant.limit = OutputLimit.WEATHER.value if available == by_weather else OutputLimit.RAMP.value
    plant.active = (
        available > 0 if plant.limit == OutputLimit.FUEL.value else plant.limit < OutputLimit.FAULT.value
    )


def _fuel_for(plant: Record, power: int) -> int:
    """The 240ths of a unit that it burns in an hour, rounded up."""
    fuel: int = -(-power * plant.burn // max(plant.tier_power // TICKS_PER_HOUR, 1))
    return fuel


def _limit_store(store: Record, hour: int) -> None:
    tier = finished_tier(store, hour)
    store.rated, store.capacity = store.tier_power * tier, store.tier_capacity * tier
    power, room = store.rated * store.on, max(store.capacity - store.stored, 0)
    store.can_release, store.active = min(power, store.stored), power > 0
    store.can_charge = 0 if store.inflow else min(room * 100 // store.efficiency, power)
    store.bid, store.offer, store.expected = store.set_bid, store.set_offer, SHORTAGE


def _list_edges(
    edges: Records, plants: Records, stores: Records, cities: Records, lines: Records, outside: int
) -> None:
    """Their order decides ties: lines, floors, the rest of each plant, releases, cities and charges."""
    at = 0
    for line in lines:
        _set_edge(edges[at], line.start, line.end, line.capacity, line.toll)
        edges[at].flow = line.flow
        at += 1
    for plant in plants:
        _set_edge(edges[at], outside, plant.node, plant.floor, 0)
        _set_edge(edges[at + len(plants)], outside, plant.node, plant.available - plant.floor, plant.offer)
        at += 1
    at += len(plants)
    for store in stores:
        _set_edge(edges[at], outside, store.node, store.can_release, store.offer)
        _set_edge(edges[at + len(stores) + len(cities)], store.node, outside, store.can_charge, store.bid)
        at += 1
    for city in cities:
        _set_edge(edges[at], city.node, outside, city.demand, city.value)
        at += 1


def _set_edge(edge: Record, tail: int, head: int, capacity: int, price: int) -> None:
    edge.tail, edge.head, edge.capacity, edge.price, edge.flow = tail, head, capacity, price, 0


def _take_flows(edges: Records, plants: Records, stores: Records, cities: Records, lines: Records) -> None:
    at = 0
    for line in lines:
        line.flow = edges[at].flow
        at += 1
    for plant in plants:
        plant.output = edges[at].flow + edges[at + len(plants)].flow
        at += 1
    at += len(plants)
    for store in stores:
        store.release, store.charge = edges[at].flow, edges[at + len(stores) + len(cities)].flow
        at += 1
    for city in cities:
        city.served = edges[at].flow
        at += 1


def _run_plant(plant: Record) -> None:
    plant.ran = max(plant.floor, plant.output)
    plant.total_ran += plant.ran
    plant.burned = _fuel_for(plant, plant.ran)
    plant.drawn = min(plant.burned, plant.fuel)
    plant.fuel -= plant.drawn


def _run_store(store: Record, hour: int, river: int, price: int) -> None:
    gained = store.charge * store.efficiency // 100 + store.rated * store.inflow * river // 10_000
    store.stored = min(store.stored - store.release + gained, store.capacity)
    if price > max(store.expected + RESERVE_BID, SHORTAGE):  # it did not foresee this
        store.reserve_until = hour + RESERVE_HOURS
