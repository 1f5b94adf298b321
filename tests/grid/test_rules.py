"""The live grid's rules that the worked cases leave out."""

import numpy as np
import pytest
from scipy.optimize import linprog

from mmv_arcade.content.weather.climates import load_climate
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.construction import amend
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.fuel import AutoBuy, BuyFuel
from mmv_arcade.sim.grid.components import GridStore
from mmv_arcade.sim.grid.orders import Connect, Disconnect, KeepWarm
from mmv_arcade.sim.grid.projection import project, rerun, result_of, with_orders
from mmv_arcade.sim.grid.summary import DOLLAR
from mmv_arcade.sim.rules import Amendment
from mmv_arcade.sim.weather.weather import EXACT_HOURS, Weather
from tests.grid.grids import grid, latest, line, play, town
from tests.making import plant

FIRST = Tile(0, 0)


@pytest.mark.parametrize(
    ("parts", "orders", "cause"),
    [
        ([plant("cheap", 0)], [], "no_line"),
        ([plant("cheap", 0), line(0, 5, "thin")], [], "full_line"),
        ([plant("peaker", 0), line(0, 5)], [], "too_little"),
        ([plant("solar", 0), line(0, 5)], [], "weather"),
        ([plant("battery", 0), line(0, 5)], [], "empty_store"),
        ([plant("cheap", 0), line(0, 5)], [Switch(FIRST, False)], "switched_off"),
        ([plant("coal", 0), line(0, 5)], [AutoBuy(FIRST, False)], "no_fuel"),
        ([], [Build("slow", FIRST), Connect("wire", FIRST, Tile(5, 0))], "slow_plant"),
        ([], [Build("coal", FIRST), Connect("wire", FIRST, Tile(5, 0))], "unfinished"),
        ([plant("cheap", 0), line(0, 5)], [], None),
    ],
)
def test_a_dark_hour_has_its_cause(parts, orders, cause):
    session = grid(town(5, 15), *parts)
    for order in orders:
        assert session.execute(order) is not None
    play(session, 1)
    assert latest(session)["cause"] == cause


def test_storms_fell_poles_but_never_cables_and_the_lines_come_back():
    def causes(kind):
        parts = town(9), plant("cheap", 0), line(0, 9, kind)
        session = grid(
            *parts,
            terrain="...TTTT...",
            weather='climate = "sand-point"',
            rules="\n[[event]]\nmessage = 'x'\nrules.incidents = true",
        )
        return [[cause.shortage for cause in hour.causes] for hour in play(session, 400)]

    poles = causes("pole")
    assert ["fallen_line"] in poles and [] in poles[poles.index(["fallen_line"]) :]
    assert not any(causes("cable"))


def test_a_large_plant_takes_days_and_works_on_while_it_is_upgraded():
    session = grid(town(5, 0), town(6, 0), plant("gas", 0), line(0, 5), rules="plant.gas.ramp = 100")
    session.execute(Upgrade(FIRST))
    play(session, 24)
    assert latest(session)["plants"][0]["available"] == 15
    play(session, 1)
    assert latest(session)["plants"][0]["available"] == 30


def test_keeping_warm_raises_the_floor_and_is_paid_for():
    session = grid(town(5, 2), plant("slow", 0), line(0, 5))
    session.execute(KeepWarm(FIRST, 50))
    assert play(session, 6)[-1].running == 10 * 30 * DOLLAR
    assert {"floor": 10, "available": 12, "output": 2}.items() <= latest(session)["plants"][0].items()


def test_fuel_is_burned_only_for_what_is_made_and_paid_for_once():
    stocked, unstocked = (grid(town(5, 10), plant("coal", 0), line(0, 5), hours=0) for _ in range(2))
    stocked.execute(BuyFuel(FIRST, "coal", 5))
    play(stocked, 12)
    assert stocked.report()["plants"][0]["fuel"] == {"coal": 2.5}  # half power for half a day
    play(stocked, 12), play(unstocked, 24)
    assert stocked.report()["money"] == unstocked.report()["money"]


def test_a_substation_comes_and_goes_with_its_lines():
    session = grid(town(5), plant("cheap", 0), line(0, 3), line(3, 5))
    assert session.check(Build("cheap", Tile(3, 0))).reason == "occupied"
    session.execute(Disconnect(Tile(5, 0), Tile(3, 0)))
    assert session.check(Build("cheap", Tile(3, 0))).reason == "occupied"
    session.execute(Scrap(FIRST))
    assert session.check(Build("cheap", Tile(3, 0))) == 0
    play(session, 1)
    assert latest(session)["lines"] == []


def test_homes_peak_in_the_evening_and_works_by_day_and_both_feel_the_cold():
    def demand(profile, temperature=18):
        session = grid(
            town(5, 10, profile),
            plant("cheap", 0),
            line(0, 5),
            weather=f"temperature = [{temperature}]",
            hours=0,
        )
        return np.array([hour.demand for hour in play(session, 168)]) / 1000

    homes, works = demand("homes"), demand("works")
    assert homes.mean() == pytest.approx(10, abs=0.01) == works.mean()
    assert homes[:24].argmax() + 6 == 18 and 9 <= works[:24].argmax() + 6 <= 15
    assert works[120:144].sum() < 0.75 * works[:24].sum()
    assert demand("homes", 4).sum() / homes.sum() == pytest.approx(1.12, abs=0.002)
    assert demand("homes", 32).sum() / homes.sum() == pytest.approx(1.25, abs=0.002)


def test_a_season_is_seven_real_days_and_the_forecast_is_exact_only_close_by():
    climate = load_climate("chicago")
    weather = Weather(climate, 5)
    for season, (first_day, last_day) in enumerate([(59, 151), (151, 243), (243, 334), (334, 424)]):
        week, year = weather.actual(season * 168, 168).temperature, np.tile(climate.temperature, 2)
        assert any((year[day * 24 + 6 :][:168] == week).all() for day in range(first_day, last_day - 7))
    assert (weather.actual(0, 168).wind != weather.actual(672, 168).wind).any()
    error = abs(weather.forecast(660).wind - weather.actual(660, 48).wind)
    assert not error[:EXACT_HOURS].any() and error[24:].any()


def test_a_projection_is_what_then_happens_and_changes_nothing():
    parts = town(5, 20, "homes"), plant("slow", 0), plant("solar", 9), plant("battery", 7)
    session = grid(*parts, line(0, 5), line(5, 7), line(7, 9), weather='climate = "tucson"', hours=9)
    before = session.hash()
    projected = [summary for _, summary in project(session.world)]
    assert session.hash() == before and projected[0] == play(session, 1)[0]


def test_a_preview_counts_the_darkness_and_dollars_that_a_purchase_would_save():
    session = grid(town(5, 30), plant("cheap", 0), line(0, 5), hours=60)
    changed = with_orders(session.world, [Build("dear", Tile(9, 0)), Connect("wire", Tile(9, 0), Tile(5, 0))])
    for run in (project, rerun):
        without, with_it = result_of(run(session.world)), result_of(run(changed))
        assert without.dark - with_it.dark == 48 * 10_000
        assert with_it.dollars - without.dollars == 48 * 10 * (100 - 90)


def store_share(climate, hours=336):
    """What a battery left to itself saves, as a share of what it could with perfect foresight."""
    parts = (
        town(5, 22, "homes"),
        plant("cheap", 0),
        plant("dear", 1),
        plant("solar", 9, tier=2),
        plant("wind", 3),
    )
    parts += tuple(line(x, 5) for x in (0, 1, 3, 9))
    weather, records = f'climate = "{climate}"', []
    without, with_it = (
        grid(*parts, *more, weather=weather, hours=0) for more in ((), (plant("battery", 7), line(7, 5)))
    )
    costs = [0, sum(hour.running / DOLLAR + hour.dark for hour in play(with_it, hours))]
    for _ in range(hours):
        (hour,) = play(without, 1)
        costs[0] += hour.running / DOLLAR + hour.dark  # a thousandth of a MWh is worth a dollar
        records.append((hour.demand / 1000, sum(p["available"] for p in latest(without)["plants"][2:])))

    # By hour: sun and wind, cheap, dear, dark, release, charge, and what is stored.
    (demand, free), same, none = np.array(records).T, np.eye(hours), np.zeros((hours, hours))
    balance = np.hstack([same] * 5 + [-same, none])
    stock = np.hstack([none] * 4 + [same, -0.85 * same, same - np.eye(hours, k=-1)])
    most = np.concatenate([free, np.repeat([20, 20, 999, 10, 10, 40], hours)])
    best = linprog(
        np.repeat([0, 30, 90, 1000, 0, 0, 0], hours),
        A_eq=np.vstack([balance, stock]),
        b_eq=np.r_[demand, 0 * demand],
        bounds=np.c_[0 * most, most],
    )
    return (costs[0] - costs[1]) / (costs[0] - best.fun)


@pytest.mark.parametrize("climate", ["tucson", "sand-point", "chicago"])
def test_a_store_left_to_itself_wins_most_of_what_perfect_foresight_would(climate):
    assert 0.7 <= store_share(climate) <= 1


def test_dear_fuel_is_no_shortage_and_puts_no_store_in_reserve():
    parts = town(5), plant("dear", 0), plant("solar", 9, tier=3), plant("battery", 7)
    lines = line(0, 5), line(5, 7), line(7, 9, "thin")
    session = grid(*parts, *lines, weather="sun = [100]", hours=0)
    amend(session.world, [Amendment("plant", "dear", {"running_cost": 300})])
    play(session, 3)
    assert [store.store.reserve_until for store in session.world.query(GridStore)] == [0]
