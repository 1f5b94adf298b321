import random
from dataclasses import replace

import pytest

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.session import Session
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.buildings.orders import Build, Scrap, Upgrade
from mmv_arcade.sim.economy.fuel import BuyFuel, fuels_of
from mmv_arcade.sim.economy.market import cheapest_fuel
from mmv_arcade.sim.power_mode import POWER, start
from mmv_arcade.sim.preview import LookAhead, look_ahead, preview
from mmv_arcade.sim.routing.components import cities
from mmv_arcade.sim.routing.settlement import net_income
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.sim.treasury import money
from tests.making import city, game, plant, random_game


def lit(session):
    return {city.at for city in cities(session.world) if city.consumer.powered}


def replayed(level, orders, ticks):
    """Played from the start, so that the check owes nothing to forking."""
    session = start(level)
    play_orders(session, orders, ticks)
    return session


@pytest.mark.parametrize("seed", range(12))
def test_a_preview_is_what_then_happens(seed):
    (level, orders), luck = random_game(seed, 60), random.Random(seed)
    level = replace(level, money=90000)
    session, idle = replayed(level, orders, 60), replayed(level, orders, 61)
    before, previewed = session.hash(), 0
    tiles = [Tile(x, y) for x in range(level.ground.width) for y in range(level.ground.height)]
    for tile in tiles:
        kind = luck.choice(["city", *level.rules.plants])
        order = (
            luck.choice((Upgrade(tile), Scrap(tile)))
            if building_at(session.world, tile)
            else Build(kind, tile)
        )
        told, real = preview(session, order), replayed(level, orders, 60)
        verdict = real.execute(order)
        if isinstance(told, Refusal):
            assert verdict == told
            continue
        if told.once_fuelled:
            fuel = BuyFuel(tile, cheapest_fuel(real.world, fuels_of(building_at(real.world, tile).kind)))
            if isinstance(real.execute(fuel), Refusal):
                continue
        real.step()
        previewed += 1
        assert set(told.formed) == set(real.world.resource(Supply).links) - set(
            idle.world.resource(Supply).links
        )
        assert (set(told.lit), set(told.darkened)) == (lit(real) - lit(idle), lit(idle) - lit(real))
        assert told.net_change == net_income(real.world) - net_income(idle.world)
    assert previewed
    assert session.hash() == before


def test_a_new_city_can_darken_an_old_one():
    told = preview(game("....", plant("wind", 0), city(3)), Build("city", Tile(1, 0)))
    assert (told.lit, told.darkened, told.net_change) == ([(1, 0)], [(3, 0)], 0)


def test_the_change_in_money_is_what_a_day_then_brings():
    session, order = game("..", city(1), ticks=0), Build("coal", Tile(0, 0))
    told = preview(session, order)
    session.execute(order)
    before = money(session.world)
    session.execute(BuyFuel(order.at, "coal"))
    play_orders(session, [], 240)
    assert (told.once_fuelled, told.net_change, money(session.world) - before) == (True, 60, 60)


@pytest.mark.parametrize("seed", range(3))
def test_a_kept_outlook_is_what_a_new_one_would_be(seed):
    level, orders = random_game(seed)
    session, kept, luck = start(level), LookAhead(), random.Random(seed)
    while session.tick < 300:
        for stamped in orders:
            if stamped.tick == session.tick:
                kept.of(session)
                session.execute(stamped.order)
        if luck.random() < 0.3:
            one, other = (Session(POWER, session.setup, w) for w in (kept.of(session), look_ahead(session)))
            assert one.hash() == other.hash()
        session.step()
