import pytest

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Switch
from mmv_arcade.sim.routing.burning import fuel_bill
from mmv_arcade.sim.routing.components import cities, plants
from mmv_arcade.sim.routing.outage_causes import Reason, causes
from mmv_arcade.sim.scenario.softlock import is_softlocked
from tests.making import city, game, plant

DAYLIGHT = "[rules]\nplant.solar.daylight = true"


@pytest.mark.parametrize(
    ("terrain", "parts", "why"),
    [
        ("..", [city(0)], [Reason.NO_PLANTS]),
        (".^.", [city(0), plant("wind", 2)], [Reason.CUT_OFF]),
        ("....", [city(0), plant("coal", 2, coal=9), plant("gas", 3)], [Reason.OUT_OF_REACH]),
        ("....", [city(0), plant("coal", 1), plant("gas", 3)], [Reason.DRY]),
        ("...", [city(0, tier=2), plant("coal", 2, tier=2, coal=9)], [Reason.LOST_ON_THE_WAY]),
        ("....", [city(0), city(2), plant("wind", 3)], [Reason.TAKEN]),
        ("...", [city(1, tier=3), plant("wind", 0), plant("coal", 2)], [Reason.TOO_SMALL, Reason.DRY]),
        ("..", [DAYLIGHT, city(0), plant("solar", 1)], [Reason.NIGHT]),
    ],
)
def test_a_dark_city_says_why(terrain, parts, why):
    world = game(terrain, *parts, ticks=130).world
    assert not cities(world)[0].consumer.powered
    assert [cause.why for cause in causes(world, cities(world)[0])] == why


def test_a_cause_names_the_plant_the_loss_and_the_rival():
    session = game("......", city(0), city(5, tier=3), plant("nuclear", 3, uranium=9))
    (cause,) = causes(session.world, cities(session.world)[0])
    assert (cause.plant.at, cause.loss, cause.rival.at) == (Tile(3, 0), 2000, Tile(5, 0))
    session.execute(Switch(Tile(3, 0), False))
    session.step()
    assert causes(session.world, cities(session.world)[0])[0].why is Reason.SWITCHED_OFF


@pytest.mark.parametrize(
    ("money", "parts", "stuck"),
    [
        (670, [], False),  # a city, a gas plant and one unit of gas
        (669, [], True),
        (170, [city(0)], False),
        (169, [city(0)], True),
        (510, [city(0, tier=3)], False),  # three gas plants
        (509, [city(0, tier=3)], True),
        (9999, [city(0), city(1), city(2), city(3)], True),  # no land left
        (10, [city(0), plant("coal", 1)], False),
        (9, [city(0), plant("coal", 1)], True),
        (0, [city(0), plant("wind", 1)], False),
        (0, [city(0, tier=2), plant("wind", 1)], True),
        (500, [plant("wind", 1)], False),
        (499, [plant("wind", 1)], True),
        (0, [DAYLIGHT, city(0), plant("solar", 1)], False),  # morning will come
        (0, ["[goal]\nmax_penalty = 0\nhold_days = 9"], False),  # waiting wins
    ],
)
def test_a_dead_end_is_no_income_and_no_way_to_buy_any(money, parts, stuck):
    assert is_softlocked(game("....", f"[start]\nmoney = {money}", *parts, ticks=130).world) is stuck


@pytest.mark.parametrize(("fuel", "bill"), [({"gas": 1, "oil": 1}, 40), ({"oil": 1}, 60), ({}, 0)])
def test_the_fuel_bill_prices_the_fuel_that_is_being_burned(fuel, bill):
    assert fuel_bill(game("..", plant("gas", 0, tier=2, **fuel), plant("wind", 1)).world) == bill


def test_a_plant_accounts_for_all_its_power_after_each_routing():
    session = game("......", plant("nuclear", 0, uranium=9), city(2, tier=2), city(5))
    generator = plants(session.world)[0].generator
    assert (generator.delivered, generator.lost, generator.spare) == (2000, 1000, 2000)
    session.execute(Switch(Tile(0, 0), False))
    session.step()
    assert (generator.delivered, generator.lost, generator.spare) == (0, 0, 0)
