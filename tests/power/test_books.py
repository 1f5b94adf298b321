"""Whole random games, audited tick by tick against the plain rules."""

import numpy as np
import pytest

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.orders import Refusal
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.economy.fuel import stock
from mmv_arcade.sim.economy.market import Market
from mmv_arcade.sim.economy.research import Technology
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import cities, plants
from mmv_arcade.sim.routing.links import PowerSink, PowerSource
from mmv_arcade.sim.treasury import Treasury
from tests import plain
from tests.making import random_game

TICKS = 500


def cash(world):
    return world.resource(BinTable).parts(world.resource(Treasury).money)


def plain_plants(world):
    return [
        {
            "on": p.switch.on,
            "auto_buy": p.burner.auto_buy,
            "active": p.switch.active,
            "burn": p.burner.burn * p.tier,
            "stocks": {fuel: stock(world, p, fuel) for fuel in p.burner.fuels},
        }
        for p in plants(world)
    ]


def plain_received(world, level, tick):
    sources = []
    for p in (p for p in plants(world) if p.switch.active):
        steps = world.resource(Technology).steps["energy_storage"] if p.generator.storage else 0
        sun = (2 if tick % 240 < 120 else 0) if p.generator.daylight else 1
        sources.append(
            PowerSource(p.at, p.generator.output * p.tier * (1000 + 100 * steps) * sun, p.generator.lossless)
        )
    passable = plain.tiles_of(~np.isin(level.ground.terrain, list(level.rules.blocks)))
    sinks = [PowerSink(c.at, c.tier * 1000) for c in cities(world)]
    return plain.route(
        passable | set(world.resource(BuildingIndex).built), sources, sinks, level.rules.direct_steps
    )[1]


def plain_takings(world):
    active = [p for p in plants(world) if p.switch.active]
    fossil = sum(p.polluter.penalty * p.tier for p in active if p.polluter.fossil)
    other = sum(p.polluter.penalty * p.tier for p in active if not p.polluter.fossil)
    uncaptured = max(0, 10 - world.resource(Technology).steps["carbon_capture"])
    return sum(100 * c.tier for c in cities(world) if c.consumer.powered) - other - fossil * uncaptured // 10


@pytest.mark.parametrize("seed", range(25))
def test_money_is_what_came_in_less_what_went_out(seed):
    level, orders = random_game(seed, TICKS)
    session = start(level)
    world, books, demand, burned_today = session.world, level.money * 240, 0, 0
    for tick in range(TICKS):
        for order in (stamped.order for stamped in orders if stamped.tick == tick):
            price = order.check(world)
            session.execute(order)
            if not isinstance(price, Refusal) and price:
                books -= price * 240
                assert books >= 0, "a purchase overdrew"

        expected = plain_plants(world)
        prices = {fuel: price + demand for fuel, price in level.rules.fuel_prices.items()}
        spent, burned = plain.burn(expected, prices, books)
        session.step()
        books += plain_takings(world) - spent
        burned_today += burned
        if session.tick % 240 == 0:
            demand, burned_today = burned_today // 240, 0

        assert cash(world) == books
        assert plain_plants(world) == expected
        assert world.resource(Market).demand == demand
        assert [c.consumer.received for c in cities(world)] == plain_received(world, level, tick)
