"""A town's goals, counts and alerts are accurate."""

from itertools import islice

import pytest

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.sim.buildings.components import BuildingIndex
from mmv_arcade.sim.buildings.orders import Scrap, Switch
from mmv_arcade.sim.glassbox.rule_context import ScriptTotals
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import plants
from mmv_arcade.sim.scenario.goal import Outcome
from mmv_arcade.sim.treasury import money
from tests.making import city, plant
from tests.valley.test_town_life import lane
from tests.valley.towns import all_of, amount_at, field, live, paint, town, unit
from tools.valley.plans import PLANS
from tools.valley.scripted_player import play_plan


def test_switching_every_plant_off_does_not_win_heron_isle():
    session = start(load_level(find_level("heron-isle")))
    goal = session.world.resource(Outcome).goal
    growth = [condition for condition in goal.conditions if condition.name == "global"]
    for _ in islice(play_plan(session, PLANS["heron-isle"]), 40 * TICKS_PER_DAY):
        if all(condition.measure(session.world) >= condition.target * 1.02 for condition in growth):
            break
    for station in plants(session.world):
        session.execute(Switch(station.at, on=False))

    live(session, goal.hold_days)
    assert [c.resource for c in goal.conditions if not c.holds(session.world)] == ["unpowered"]
    assert live(session, 1)["won_at"] is None


def test_air_that_a_blackout_has_cleared_does_not_meet_cinder_hollows_goal():
    session = start(load_level(find_level("cinder-hollow")))
    for station in plants(session.world):
        session.execute(Switch(station.at, on=False))
    live(session, 2.5)
    conditions = session.world.resource(Outcome).goal.conditions
    assert [c.resource for c in conditions if not c.holds(session.world)] == ["population", "unpowered"]


def test_cinder_hollow_opens_with_everyone_coughing_on_fouled_land():
    session = start(load_level(find_level("cinder-hollow")))
    session.step()
    report = session.report()
    homes = all_of(report, "Home")
    people = sum(home["bins"]["Residents"] for home in homes)
    assert report["globals"]["Population"] == report["globals"]["Coughing"] == people
    assert all(amount_at(session, "Smoke", *home["at"]) >= 60 for home in homes)
    assert all(amount_at(session, "Grass", *home["at"]) < 30 for home in homes)
    later = live(session, 1.1)["globals"]
    assert later["Coughing"] > 0.7 * later["Population"] and later["Population"] < 1.5 * people


def test_a_blackout_never_leaves_more_jobless_than_people():
    session = lane()
    live(session, 6)
    session.execute(Switch(plants(session.world)[0].at, on=False))
    figures = []
    for _ in range(6 * TICKS_PER_DAY // 30):
        counts = live(session, 30 / TICKS_PER_DAY)["globals"]
        figures.append((counts["Jobless"], counts["Population"]))
    assert all(jobless <= people for jobless, people in figures)
    assert any(jobless == people > 0 for jobless, people in figures)


def test_people_whose_homes_are_pulled_down_are_not_jobless():
    session = town(field(4, 1), unit("Home", 0, 0), unit("Home", 1, 0))
    assert live(session, 0.3)["globals"]["Jobless"] == 4
    session.execute(Scrap(next(iter(session.world.resource(BuildingIndex).built))))
    assert live(session, 0.3)["globals"]["Jobless"] == 2


@pytest.mark.parametrize("building", [city(0), unit("Factory", 0, 0), unit("Home", 0, 0)])
def test_a_building_with_no_road_says_so(building):
    assert live(town(field(3, 2), building), 1)["events"]["alert noRoad"]
    assert not live(town(field(3, 2), building, paint((0, 1), (2, 1), network="Road")), 1)["events"][
        "alert noRoad"
    ]


def supplied(digger, fuel, *plants_at, road_to=11):
    deposit, road = paint((0, 0), (2, 0), 100, map=fuel), paint((0, 1), (road_to, 1), network="Road")
    stations = (plant(fuel, x, 0) for x in plants_at)
    return town(field(12, 3), road, deposit, plant("wind", 6, 2), unit(digger, 1, 0), *stations)


@pytest.mark.parametrize(("digger", "fuel"), [("Mine", "Coal"), ("Well", "Gas")])
def test_fuel_that_no_road_takes_to_a_plant_raises_an_alert(digger, fuel):
    alert = f"alert {fuel.lower()}NotDelivered"
    assert live(supplied(digger, fuel, 10, road_to=8), 4)["events"][alert]
    assert not live(supplied(digger, fuel, 10), 12)["events"][alert]  # though it is often full


def test_the_days_earnings_are_the_change_in_cash_where_a_well_fuels_the_plants():
    session = supplied("Well", "Gas", 8, 9, 10)
    for _ in range(4):
        before = money(session.world)
        live(session, 1)
        assert session.world.resource(ScriptTotals).earned_yesterday == money(session.world) - before != 0
