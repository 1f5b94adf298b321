"""Agents, by example: a depot at the west end of a street, and stalls along it."""

from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Scrap
from mmv_arcade.sim.economy.fuel import BuyFuel
from mmv_arcade.sim.town.painting import Clear, LayNetwork
from tests.making import game, plant, road, unit

SCRIPT = """
network Road cost 0
agent Van ticksPerTile 10
unit Depot
    bin Coal capacity 4 start 4
    rules send
end
unit Stall
    bin Coal capacity 4
    sink Market Coal
end
unit Relay
    bin Coal capacity 4 start 4
    sink Market Coal
    rules send
end
unit Statue
end
extend coal
    sink Market Coal
end
unitRule send
    timeTrigger Day 0.25
    options -sendTo Market -via Van -using Road
    Coal in 4
    agent Coal out 4
end
"""


def street(*buildings, ticks=25):
    """After 25 ticks, the depot's van is on the third tile."""
    return game(".......... " * 2, *buildings, road((0, 1), (9, 1)), script=SCRIPT, ticks=ticks)


def coal_after(session, ticks):
    """In each unit, and then on the road."""
    play_orders(session, [], ticks)
    report = session.report()
    return [one["bins"].get("Coal") for one in report["units"]], report["agents"]["carrying"]["Coal"]


def cut(session, x):
    session.execute(Clear(Tile(x, 1), Tile(x, 1)))


def test_a_trip_takes_its_tiles_times_the_pace():
    session = street(unit("Depot", 0), unit("Stall", 5), unit("Statue", 9))
    assert coal_after(session, 35) == ([0, 0, None], 4)
    assert coal_after(session, 1) == ([0, 4, None], 0)


def test_a_road_cut_behind_an_agent_does_not_trouble_it():
    cut(session := street(unit("Depot", 0), unit("Stall", 5)), 1)
    assert coal_after(session, 36) == ([0, 4], 0)


def test_an_agent_whose_sink_goes_finds_another_though_home_is_nearer():
    session = street(unit("Depot", 0), unit("Stall", 5), unit("Stall", 9))
    session.execute(Scrap(Tile(5, 0)))
    assert coal_after(session, 100) == ([0, 4], 0)


def test_an_agent_with_no_way_to_a_sink_goes_home():
    cut(session := street(unit("Depot", 0), unit("Stall", 5)), 4)
    assert coal_after(session, 100) == ([4, 0], 0)


def test_an_agent_with_no_road_at_all_waits_for_one():
    session = street(unit("Depot", 0), unit("Stall", 5))
    session.execute(Clear(Tile(0, 1), Tile(9, 1)))
    assert coal_after(session, 100) == ([0, 0], 4)
    session.execute(LayNetwork("road", Tile(5, 1), Tile(6, 1)))
    assert coal_after(session, 30) == ([0, 4], 0)


def test_room_that_one_sender_frees_is_open_to_the_next():
    session = street(unit("Relay", 3), unit("Relay", 0), unit("Stall", 5))
    assert coal_after(session, 100) == ([4, 0, 4], 0)


def test_fuel_on_its_way_counts_toward_the_tank():
    session = street(unit("Depot", 0), plant("coal", 5), "[rules]\ntank_days = 5")
    assert session.execute(BuyFuel(Tile(5, 0), "coal", 2)).reason == "tank_full"
    assert coal_after(session, 36) == ([0], 0) and session.report()["plants"][0]["fuel"] == {"coal": 4.0}
