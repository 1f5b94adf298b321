"""One hour's dispatch, as a function of the grid's model, its state and the weather. It changes no world."""

from typing import NamedTuple

import numpy as np

from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Ints
from mmv_arcade.sim.grid.demand import demand_factors
from mmv_arcade.sim.grid.hour import (
    DARK_PRICE,
    CityHour,
    Hour,
    Limit,
    LineHour,
    NodeHour,
    PlantHour,
    StoreHour,
)
from mmv_arcade.sim.grid.min_cost_flow import FlowProblem, solve
from mmv_arcade.sim.grid.model import GridModel
from mmv_arcade.sim.grid.state import GridState
from mmv_arcade.sim.grid.store_prices import RESERVE_BID, RESERVE_HOURS, store_prices
from mmv_arcade.sim.rules import MILLI
from mmv_arcade.sim.weather.calendar import HOURS_PER_DAY
from mmv_arcade.sim.weather.weather import WeatherSpan

# A plant that burns `burn` a day at `output` MW needs burn / (output * this) 240ths for each thousandth.
FUEL_SCALE = MILLI * HOURS_PER_DAY // TICKS_PER_DAY


class _PlantLimits(NamedTuple):
    power: Ints  # its rating, if it is finished, on and sound
    floor: Ints
    available: Ints
    limit: Ints


def dispatch(model: GridModel, state: GridState, weather: WeatherSpan) -> tuple[Hour, GridState]:
    """The first hour of `weather`, and the state that it leaves. The later hours are the stores' forecast."""
    plants, stores, cities, lines, number = (
        model.plants,
        model.stores,
        model.cities,
        model.lines,
        weather.first,
    )
    factors = demand_factors(weather, model.shifting)
    demand = cities.mean * factors[cities.profile, 0] // 1000
    power, floor, available, limit = _plant_limits(model, state, weather)
    down = state.down_until > number
    capacity = lines.capacity * ~down

    rated, room = stores.ratings(number), stores.tier_capacity * stores.tiers(number)
    can_release = np.minimum(rated * stores.on, state.stored)
    can_charge = np.maximum(room - state.stored, 0) * 100 // stores.efficiency
    can_charge = np.minimum(can_charge, rated * stores.on * (stores.inflow == 0))
    bid, offer, expected = store_prices(model, state, weather, factors, power)

    problem = FlowProblem(
        len(state.potential),
        lines.start,
        lines.end,
        capacity,
        lines.toll,
        offer_node=model.offer_nodes,
        offer_capacity=np.concatenate([floor, available - floor, can_release]),
        offer_price=np.concatenate([0 * floor, model.offers, offer]),
        bid_node=np.concatenate([cities.node, stores.node]),
        bid_capacity=np.concatenate([demand, can_charge]),
        bid_price=np.concatenate([cities.value, bid]),
    )
    solution, count = solve(problem, state.flow, state.potential), len(floor)
    output = solution.offer_taken[:count] + solution.offer_taken[count : 2 * count]
    release = solution.offer_taken[2 * count :]
    served, charge = solution.bid_served[: len(demand)], solution.bid_served[len(demand) :]
    price = np.minimum(solution.price, DARK_PRICE)

    river = rated * stores.inflow * int(weather.river[0]) // 10_000
    stored = np.minimum(state.stored - release + charge * stores.efficiency // 100 + river, room)
    ran = np.maximum(floor, output)
    surprised = price[stores.node] > expected + RESERVE_BID
    after = state._replace(
        potential=solution.potential,
        flow=solution.line_flow,
        ran=ran,
        fuel=np.maximum(state.fuel - fuel_burned(model, ran), 0)
        if np.count_nonzero(state.fuel)
        else state.fuel,
        stored=stored,
        reserve_until=np.where(surprised, number + RESERVE_HOURS, state.reserve_until),
    )
    return Hour(
        number,
        int(weather.sun[0]),
        int(weather.wind[0]),
        int(weather.temperature[0]),
        NodeHour(model.nodes.entity, model.nodes.x, model.nodes.y, price, solution.potential),
        PlantHour(
            plants.entity,
            plants.node,
            plants.kind,
            plants.ratings(),
            floor,
            available,
            limit,
            model.offers,
            output,
        ),
        StoreHour(
            stores.entity,
            stores.node,
            stores.kind,
            rated,
            room,
            can_charge,
            can_release,
            bid,
            offer,
            charge,
            release,
            stored,
        ),
        CityHour(
            cities.entity,
            cities.node,
            demand,
            cities.value,
            served,
            np.minimum(price[cities.node], cities.value),
        ),
        LineHour(
            lines.entity,
            lines.start,
            lines.end,
            lines.steps,
            capacity,
            down * 1,
            lines.toll,
            solution.line_flow,
        ),
    ), after


def fuel_burned(model: GridModel, ran: Ints) -> Ints:
    """In 240ths of a unit, rounded up."""
    burned: Ints = -(-ran * model.plants.burn // np.maximum(model.plants.output * FUEL_SCALE, 1))
    return burned


def _plant_limits(model: GridModel, state: GridState, weather: WeatherSpan) -> _PlantLimits:
    plants = model.plants
    rated, out = plants.ratings(weather.first), state.out_until > weather.first
    power, ramp = rated * plants.on * ~out, rated * plants.ramp // 100
    share = np.array([1000, weather.sun[0], weather.wind[0]])[plants.follows]
    by_weather = np.minimum(power * share // 1000 * plants.site // 100, power)
    by_ramp = np.where(state.ran < 0, rated, state.ran + ramp)
    available, by_fuel = np.minimum(by_weather, by_ramp), rated
    if np.count_nonzero(from_tank := plants.burn * (state.auto_buy == 0)):
        an_hour = np.minimum(state.fuel, fuel_burned(model, rated)) * plants.output * FUEL_SCALE
        by_fuel = np.where(from_tank, an_hour // np.maximum(plants.burn, 1), rated)
        available = np.minimum(available, by_fuel)
    floor = np.minimum(np.maximum(state.ran - ramp, rated * plants.keep_warm // 100), available)

    limit = np.where(available == by_weather, Limit.WEATHER.value, Limit.RAMP.value)
    limit[available == by_fuel] = Limit.FUEL.value
    limit *= available < rated
    limit[out], limit[plants.on == 0] = Limit.FAULT.value, Limit.OFF.value
    if rated is not plants.ratings():
        limit[(rated == 0) & (plants.ready_hour > weather.first)] = Limit.UNFINISHED.value
    return _PlantLimits(power, floor, available, limit)
