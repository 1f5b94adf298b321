import pytest

from mmv_arcade.engine.orders import Refusal
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.bulk_orders import auto_buy_all, buy_days, fuel_all
from mmv_arcade.sim.economy.donations import Donate, funding
from mmv_arcade.sim.economy.fuel import AutoBuy, BuyFuel
from mmv_arcade.sim.economy.research import Research
from mmv_arcade.sim.rank import cities_for, rank_for
from mmv_arcade.sim.routing.components import plants
from tests.making import city, game, plant

A, B, C = Tile(0, 0), Tile(1, 0), Tile(2, 0)
BROKE = "[start]\nmoney = 0"


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Build("solar", Tile(9, 9), 4), "banned"),
        (Build("coal", Tile(9, 9), 4), "max"),
        (Build("coal", Tile(9, 9), 2), "locked"),
        (Build("coal", Tile(-1, 0)), "terrain"),
        (Build("nuclear", B), "occupied"),
        (Build("nuclear", C), "too_close"),
        (Build("hydro", C), "no_water"),
        (Build("coal", C), "money"),
        (Upgrade(C), "target"),
        (Upgrade(A), "max"),
        (Upgrade(B), "locked"),
        (Scrap(B), "target"),
        (Switch(B, False), "target"),
        (AutoBuy(C, True), "target"),
        (BuyFuel(B, "gas", 99), "target"),
        (BuyFuel(A, "gas", 99), "wrong_fuel"),
        (BuyFuel(A, "coal", 4), "tank_full"),
        (BuyFuel(A, "coal", 3), "money"),
        (Research("energy_storage"), "money"),
        (Donate(1), "money"),
    ],
)
def test_a_refusal_is_the_first_that_applies_and_changes_nothing(order, reason):
    rules = "[rules]\ntank_days = 1\nplant.solar.buildable = false"
    session = game("....", BROKE, rules, plant("coal", 0, tier=3), city(1))
    before = session.hash()
    refusal = session.execute(order)
    assert refusal.reason == reason
    assert refusal.message.endswith(".")
    assert session.hash() == before


def test_a_dam_claims_the_first_free_water_north_west_east_south():
    session = game(".~... ~.~.. .....", "[start]\nmoney = 99999", plant("hydro", 1, 1))
    assert Build("hydro", Tile(3, 1)).check(session.world) == 1500  # the east lake is free
    session.execute(Build("hydro", Tile(0, 0)))  # looks east before south, finds that taken, takes south
    assert Build("hydro", Tile(0, 2)).check(session.world).reason == "water_taken"


def test_a_city_pays_in_full_to_upgrade_unless_it_may_trade_in():
    for rules, price in (("", 1000), ("[rules]\ncity.trade_in = true", 500)):
        session = game("...", rules, plant("wind", 0, tier=2), city(1), city(2))
        assert Upgrade(B).check(session.world) == price


def test_what_is_free_can_be_ordered_in_debt():
    session = game("..", BROKE, plant("coal", 0, coal=1), ticks=100)
    assert session.report()["money"] == -13
    assert not isinstance(session.execute(Switch(A, False)), Refusal)


def test_a_building_never_blocks_power_even_on_ground_that_does():
    session = game(":::", '[rules]\nblocks = ["sand"]', plant("wind", 0), city(2))
    assert session.report()["cities_powered"] == 0
    session.execute(Build("coal", B))
    session.step()
    assert session.report()["cities_powered"] == 1


def test_levels_follow_the_cities():
    assert [rank_for(n).rank for n in (0, 1, 2, 3, 4, 5, 7, 8, 13, 21)] == [1, 1, 2, 3, 3, 4, 4, 5, 6, 7]
    assert [cities_for(level) for level in range(1, 8)] == [1, 2, 3, 5, 8, 13, 21]
    assert rank_for(17) == (6, 0.5, 4)


def test_a_win_on_the_deadlines_last_tick_counts():
    goal = "[goal]\ncities_powered = 1\nhold_days = 1\ndeadline_days = 1"
    report = game("..", goal, plant("wind", 0), city(1), ticks=241).report()
    assert (report["won_at"], report["lost"]) == (240, False)


def test_donations_fund_the_projects_in_turn():
    session = game(".")
    session.execute(Donate(2300))
    assert [share for _, share in funding(session.world)] == [1000, 1000, 300, 0, 0, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("money", "rules", "units"),
    [
        (10000, "", [3, 10]),  # both to five days
        (10000, "tank_days = 3", [1, 6]),
        (135, "", [1, 6]),  # three days for both
        (25, "", [1]),  # not a day for all
        (5, "", []),
    ],
)
def test_fuel_all_shares_out_what_the_money_buys(money, rules, units):
    parts = f"[start]\nmoney = {money}\n[rules]\n{rules}", plant("coal", 0, coal=2), plant("gas", 1, tier=2)
    session = game("...", *parts, plant("wind", 2), ticks=0)
    orders = fuel_all(session.world)
    assert [order.units for order in orders] == units
    assert not any(isinstance(session.execute(order), Refusal) for order in orders)


def test_buy_five_days_stops_at_the_tank_and_auto_buy_skips_plants_without_fuel():
    world = game(
        "..", "[rules]\ntank_days = 3", plant("coal", 0, tier=2, coal=1), plant("wind", 1), ticks=0
    ).world
    assert buy_days(world, plants(world)[0], "coal") == BuyFuel(A, "coal", 5)
    assert auto_buy_all(world, True) == [AutoBuy(A, True)]
