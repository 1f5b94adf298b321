"""Networks with a capacity, by example."""

import json

import numpy as np
import pytest

from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.saves.archive import Archive, pack
from mmv_arcade.saves.recordings import Save, pack_save, read_save
from mmv_arcade.sim.buildings.orders import Scrap
from mmv_arcade.sim.glassbox.traffic.queues import Traffic
from mmv_arcade.sim.town.painting import Clear, LayNetwork
from tests.glassbox.jams import avenue, crates, random_jam, script
from tests.making import game, members_of, road, unit


def street(vans, *more, ticks=0, **numbers):
    """A depot and a stall, 12 tiles of road apart."""
    ends = unit("Depot", 0, 1, Crates=vans), unit("Stall", 13, 1)
    return game(
        ("." * 14 + " ") * 7, *ends, road((1, 1), (12, 1)), *more, script=script(**numbers), ticks=ticks
    )


def arrivals(session, ticks):
    """In each tick."""
    totals = [session.world.resource(Traffic).trips]
    for _ in range(ticks):
        session.step()
        totals.append(session.world.resource(Traffic).trips)
    return np.diff(totals)


def ticks_to_clear(session, most=5000):
    session.step()
    while session.world.resource(Traffic).count and session.tick < most:
        session.step()
    assert not session.world.resource(Traffic).count
    return session.tick


def resumed(session, tmp_path, data=None):
    (tmp_path / "jam.save").write_bytes(data or pack_save(Save(session)))
    return read_save(Archive(str(tmp_path / "jam.save"))).session


@pytest.mark.parametrize(("capacity", "pace"), [(1, 1), (10, 1), (3, 4)])
def test_an_empty_road_takes_its_tiles_times_the_pace(capacity, pace):
    session = street(1, capacity=capacity, pace=pace)
    assert ticks_to_clear(session) == 1 + 12 * pace
    assert session.report()["units"][0]["bins"]["Took"] == 12 * pace


@pytest.mark.parametrize(("capacity", "pace"), [(1, 1), (3, 2), (10, 1), (17, 1), (25, 5), (400, 1)])
def test_a_bottleneck_passes_its_capacity_and_no_more(capacity, pace):
    wide = avenue((1, 1), (5, 1)), avenue((7, 1), (12, 1))
    passed = arrivals(street(100 * capacity, *wide, capacity=capacity, pace=pace), 200)
    hours = np.convolve(passed, np.ones(10, dtype=int), "valid")  # every ten ticks in a row
    assert hours.max() == capacity
    assert (hours[100:] == capacity).all()


def test_a_queue_backs_up_into_the_tiles_behind():
    session = street(500, avenue((1, 1), (9, 1)), ticks=80)
    listing = session.world.resource(Traffic).networks["road"].listing()
    on_each = np.bincount(listing.places[~listing.outside] // 4 % 14, minlength=14)
    assert on_each[1:10].min() >= 5  # an avenue's link holds 6
    assert on_each[11:13].tolist() == [1, 1]
    report = session.report()
    assert report["traffic"]["trips"] == crates(session)[0][1] == 68
    assert 400 < report["traffic"]["queued"] < report["agents"]["count"] == 500 - 68


def test_the_first_to_come_is_the_first_served():
    session, lefts = street(60, each_tick=3), []
    for _ in range(90):
        session.step()
        listing = session.world.resource(Traffic).networks["road"].listing()
        lefts += listing.agents["left"][listing.places // 4 % 14 == 12].tolist()
    assert lefts == sorted(lefts)
    assert len(set(lefts)) == 20


@pytest.mark.parametrize("each_tick", [2, 1000])
def test_a_longer_second_road_shortens_the_rush(each_tick):
    detour = road((0, 2), (0, 5)), road((0, 5), (13, 5)), road((13, 2), (13, 5))
    alone, beside = (ticks_to_clear(street(200, *more, each_tick=each_tick)) for more in ((), detour))
    assert alone == 212
    assert beside < 140


def test_light_traffic_keeps_to_the_shorter_road():
    detour = road((0, 2), (0, 5)), road((0, 5), (13, 5)), road((13, 2), (13, 5))
    session = street(40, *detour, capacity=40, each_tick=1, ticks=60)
    flow = session.world.resource(Traffic).networks["road"].hourly_flow().reshape(7, 14)
    assert flow[1, 6] > 0 == flow[5].sum()


def test_a_merge_is_fair():
    depots = unit("Depot", 0, 1, Crates=900), unit("Depot", 6, 6, Crates=900), unit("Stall", 13, 1)
    session = game(
        ("." * 14 + " ") * 7, *depots, road((1, 1), (12, 1)), road((6, 2), (6, 5)), script=script(), ticks=600
    )
    left = np.unique(
        session.world.resource(Traffic).networks["road"].listing().agents["home"], return_counts=True
    )[1]
    assert abs(left[0] - left[1]) < 60


def test_a_trip_that_would_take_too_long_is_not_made():
    assert crates(street(1, options="-within 11", ticks=20)) == ([1, 0], 0)
    assert crates(street(1, options="-within 12", ticks=20)) == ([0, 1], 0)


def test_a_bridge_has_its_own_price():
    session = game("..~~^.", script=script())
    assert session.check(LayNetwork("road", Tile(0, 0), Tile(5, 0))) == 14


def test_agents_whose_road_is_cut_go_on_or_go_home():
    session = street(30, ticks=10)
    session.execute(Clear(Tile(6, 1), Tile(6, 1)))
    ticks_to_clear(session)
    (home, stall), _ = crates(session)
    assert (home + stall, stall) == (30, 4)


def test_agents_with_nowhere_to_go_wait_for_a_road():
    session = street(30, ticks=10)
    for order in (Scrap(Tile(0, 1)), Clear(Tile(12, 1), Tile(12, 1))):
        session.execute(order)
    play_orders(session, [], 100)
    assert (crates(session), session.report()["traffic"]["queued"]) == (([0], 30), 30)
    session.execute(LayNetwork("road", Tile(12, 1), Tile(12, 1)))
    ticks_to_clear(session)
    assert crates(session) == ([30], 0)


@pytest.mark.parametrize("seed", range(12))
def test_no_random_town_locks_up_or_loses_a_load(seed):
    session, orders = random_jam(seed, changes=seed % 3 * 8)
    total = sum(crates(session)[0])
    for order in orders:
        play_orders(session, [], order.tick - session.tick)
        before = sum(crates(session)[0])
        session.execute(order.order)
        total -= before - sum(crates(session)[0])  # what a scrapped stall held
        assert sum(crates(session)[0]) + crates(session)[1] == total
    for x in (1, 4, 7):
        session.execute(LayNetwork("road", Tile(x, 0), Tile(x, 8)))
    play_orders(session, [], 70)
    ticks_to_clear(session)
    assert sum(crates(session)[0]) == total


@pytest.mark.parametrize("seed", range(4))
def test_a_game_resumed_in_mid_jam_has_the_unbroken_hash(seed, tmp_path):
    session, orders = random_jam(seed, changes=12)
    play_orders(session, orders, 25)
    assert session.report()["traffic"]["queued"] > 10
    games = session, session.fork(), resumed(session, tmp_path)
    for one in games:
        play_orders(one, [order for order in orders if order.tick >= 25], 120)
    assert len({one.hash() for one in games}) == 1


@pytest.mark.parametrize("column", ["place", "rule", "sink", "left", "step", "last_step"])
def test_a_save_with_impossible_traffic_is_refused(column, tmp_path):
    members = members_of(pack_save(Save(street(30, ticks=10))))
    (name,) = (name for name, data in members.items() if b'"last_step"' in data)
    lines = [json.loads(line) for line in members[name].splitlines()]
    next(line for line in lines if line.get("table") == "agents")["columns"][column][0] += 4000
    members[name] = "".join(json.dumps(line) + "\n" for line in lines).encode()
    with pytest.raises(BadFile, match=r"traffic|agent|sink"):
        resumed(None, tmp_path, pack(members))


def test_100_000_agents_can_be_on_trips_of_500_tiles(tmp_path):
    ends = unit("Depot", 0, 0, Crates=100_000), unit("Stall", 501, 0)
    rules = script(capacity=100, each_tick=100_000)
    session = game("." * 502, *ends, road((1, 0), (500, 0)), script=rules, ticks=20)
    assert session.report()["agents"]["count"] == 100_000
    assert resumed(session, tmp_path).hash() == session.hash()


def test_a_network_with_no_capacity_has_no_queues():
    rules = (
        script()
        .replace(" capacity 10 ", " ")
        .replace("joins Road capacity 30", "")
        .replace("-timeInto Took", "")
    )
    ends = unit("Depot", 0, 0, Crates=500), unit("Stall", 5, 0)
    session = game("......", *ends, road((1, 0), (4, 0)), script=rules, ticks=5)
    assert session.report()["traffic"] == {"queued": 0, "trips": 500}
