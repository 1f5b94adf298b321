import pytest

from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Build, Scrap
from mmv_arcade.sim.economy.fuel import AutoBuy
from tests.making import city, plant
from tests.valley.towns import all_of, amount_at, field, live, paint, street, town, unit

LANE = {
    "road": paint((0, 7), (24, 7), network="Road"),
    "pipe": paint((8, 7), (24, 7), network="Pipe"),
    "pump": unit("Pump", 24, 8),
    "shop": unit("Shop", 9, 8),
    "housing": paint((10, 6), (22, 8), zone="Housing"),
    "industry": paint((0, 6), (4, 8), zone="Industry"),
    "power": plant("coal", 12, 0),
}


def lane(*more, **changes):
    return town(field(26, 10, "~"), *(LANE | changes).values(), *more)


def population(session, days):
    return live(session, days)["globals"]["Population"]


def test_a_town_left_alone_for_200_days_neither_dies_nor_grows_without_bound():
    """It has more plots than its one plant can light, and no fire station."""
    session = lane(
        street((23, 4), (23, 7)), street((16, 4), (23, 4)), paint((17, 3), (22, 5), zone="Housing")
    )
    counts = [population(session, 10) for _ in range(20)]
    report = session.report()

    assert min(counts) > 80
    assert max(counts[10:]) <= 1.1 * max(counts[:10])
    assert len(all_of(report, "Home")) < 30  # of 38 plots
    assert report["agents"]["count"] < 300
    assert 8 <= report["events"]["alert homeBurntOut"] <= 15  # one for 400 days of a home


def test_moving_coal_plants_away_from_the_homes_raises_the_population():
    beside_the_homes, afar = (Tile(13, 5), Tile(19, 5)), (Tile(10, 0), Tile(20, 0))
    stays = lane(*(plant("coal", *at) for at in beside_the_homes), "[start]\nmoney = 9000", power="")
    before = live(stays, 8)["globals"]
    moves = stays.fork()
    for old, new in zip(beside_the_homes, afar, strict=True):
        for order in Scrap(old), Build("coal", new), AutoBuy(new, on=True):
            assert isinstance(moves.execute(order), list)

    after = live(moves, 10)["globals"]
    assert after["Coughing"] == 0
    assert after["Population"] > max(before["Population"], population(stays, 10)) + 40


def test_homes_go_up_on_the_first_day_and_people_earn_by_the_third():
    session = lane()
    assert population(session, 1) >= 20
    report = live(session, 2)
    assert report["globals"]["GoodsMade"] > 0
    assert report["globals"]["Sales"] > 0
    assert report["agents"]["carrying"]["Workers"] + report["agents"]["carrying"]["Commuters"] > 0


@pytest.mark.parametrize(
    ("missing", "alert"), [("road", "plotsNeedRoad"), ("pipe", "plotsNeedPipe"), ("pump", "plotsNeedPump")]
)
def test_plots_say_what_they_wait_for(missing, alert):
    report = live(lane(**{missing: ""}), 1)
    assert not all_of(report, "Home")
    assert report["events"][f"alert {alert}"]


def test_no_home_grows_in_a_wood():
    assert not all_of(live(lane(paint((10, 6), (22, 8), 30, map="Trees")), 1), "Home")


@pytest.mark.parametrize(("missing", "alert"), [("power", "noPower"), ("industry", "noWork")])
def test_homes_empty_for_want_of(missing, alert):
    events = live(lane(**{missing: ""}), 4)["events"]
    assert events[f"alert {alert}"]
    assert events["alert peopleLeaving"]


def test_a_park_fills_the_homes_near_it_and_their_traffic_is_noisy():
    reference, green = lane(), lane(unit("Park", 19, 5))
    assert live(reference, 9.65)["globals"]["FullHomes"] == 0
    assert live(green, 9.65)["globals"]["FullHomes"] >= 4
    assert amount_at(green, "Noise", 14, 7) > amount_at(green, "Noise", 14, 1)


def test_a_city_gives_work_where_there_is_no_factory():
    offices, none = lane(city(7, 6), industry=""), lane(industry="")
    assert population(offices, 6) > population(none, 6)
