"""What pushes back on the live grid: trust, debt, new towns, contracts, shocks, carbon and perks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mmv_arcade.engine.bins import BinTable
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, pack_save, read_save
from mmv_arcade.sim.buildings.components import note_change
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch, Upgrade
from mmv_arcade.sim.economy.fuel import AutoBuy, BuyFuel
from mmv_arcade.sim.grid.loans import Borrow, Loan, Repay
from mmv_arcade.sim.grid.orders import Connect, Disconnect, KeepWarm, SetStore
from mmv_arcade.sim.grid.perks import PERKS, ChoosePerk, Perks
from mmv_arcade.sim.grid.summary import DOLLAR
from mmv_arcade.sim.grid.towns import AcceptContract
from mmv_arcade.sim.treasury import MONEY, Treasury
from tests.grid.grids import latest, line, play, town
from tests.making import game, plant

PLANTS = """
plant.cheap = { new = true, output = 20, running_cost = 30 }
plant.free = { new = true, output = 500 }
line.wire = { new = true, capacity = 500 }
"""
FIRST, TOWN = Tile(0, 0), Tile(5, 0)


def grid(
    *parts, rules="incidents = false", terrain="..........", money=1_000_000, weather="sun = [50]", seed=0
):
    parts = *parts, f"[weather]\n{weather}", f"[start]\nmoney = {money}", f"[rules]\n{rules}{PLANTS}"
    return game(terrain, *parts, ticks=0, ruleset="grid", seed=seed)


def city_figures(session, key):
    return [city[key] for city in session.report()["cities"]]


def test_dark_hours_cost_trust_fast_and_good_days_mend_it_slowly():
    session = grid(town(5), plant("cheap", 0), line(0, 5))
    session.execute(Switch(FIRST, False))
    play(session, 5)
    assert city_figures(session, "trust") == [60]
    session.execute(Switch(FIRST, True))
    play(session, 19)
    assert city_figures(session, "trust") == [60]  # that day had its dark hours
    play(session, 48)
    assert city_figures(session, "trust") == [66]


def test_a_trusting_city_grows_and_a_wary_one_shrinks_and_only_at_dawn():
    towns = town(5, 5, "homes"), town(6, 5, "homes") + "\ntrust = 10", town(7, 5, "homes") + "\ntrust = 45"
    session = grid(*towns, plant("free", 0), line(0, 5), line(5, 6), line(6, 7))
    for _ in range(239):
        session.step()
    assert city_figures(session, "mean_demand") == [5, 5, 5]
    session.step()
    assert city_figures(session, "mean_demand") == [5.06, 4.94, 5]


def test_a_city_waits_for_its_first_line_and_then_the_game_is_lost_after_a_countdown():
    session = grid(town(5))
    play(session, 5 * 24)
    assert city_figures(session, "trust") == [70] and session.report()["countdown"] is None
    play(session, 11)
    assert session.report()["countdown"] == {"hours_left": 72, "causes": ["trust"]}
    play(session, 71)
    assert not session.report()["lost"]
    play(session, 1)
    assert session.report()["lost"]


def test_a_player_who_acts_on_the_countdown_is_saved_however_low_trust_is():
    session = grid(town(5) + "\ntrust = 0", plant("cheap", 0), line(0, 5))
    session.execute(Switch(FIRST, False))
    play(session, 47)
    session.execute(Switch(FIRST, True))
    play(session, 23)
    assert session.report()["countdown"]["hours_left"] == 3
    play(session, 48)
    assert session.report()["countdown"] is None and not session.report()["lost"]


def test_the_score_is_the_energy_served_until_the_game_is_lost():
    session = grid(town(5, 30), plant("cheap", 0), line(0, 5))
    while not session.report()["lost"]:
        play(session, 1)
    report = session.report()
    play(session, 5)
    assert session.report()["score"] == report["score"] == report["served"] < session.report()["served"]


def test_a_loan_has_a_limit_costs_interest_and_wins_no_goal():
    session = grid(town(5, 12), plant("free", 0), line(0, 5), "[goal]\nmoney = 200000", money=0)
    assert session.check(Borrow(300_001)).reason == "max"
    session.execute(Borrow(300_000))
    assert sum(hour.interest for hour in play(session, 24)) == 1500 * DOLLAR
    assert session.report()["won_at"] is None and session.report()["money"] == 300_000 + 28_800 - 1500
    assert session.check(Repay(300_001)).reason == "max"
    session.execute(Repay(300_000))
    assert session.report()["loan"] == 0


def test_debt_past_the_limit_starts_the_countdown_and_scrapping_can_stop_it():
    session = grid(town(5, 1), plant("free", 0), plant("nuclear", 9), line(0, 5), money=0)
    play(session, 8 * 24)
    assert session.report()["countdown"]["causes"] == ["debt"]
    before = session.report()["money"]
    session.execute(Scrap(Tile(9, 0)))
    assert session.report()["money"] == before + 720_000
    play(session, 1)
    assert session.report()["countdown"] is None


def test_towns_appear_and_every_third_arrival_is_a_contract_with_a_price_and_a_penalty():
    rules = "town_days = 1\npatience_days = 1\ncountdown_hours = 0"
    session = grid(town(0), terrain=" ".join(["." * 20] * 9), rules=rules)
    assert session.check(AcceptContract()).reason == "target"
    play(session, 72)
    offer = session.report()["contract_offered"]
    assert city_figures(session, "line_by") == [24, 48, 72]
    session = read_save(Archive("save", pack_save(Save(session)))).session
    session.execute(AcceptContract())
    assert not any(hour.penalties for hour in play(session, 24))
    assert play(session, 1)[0].penalties == offer["demand"] * offer["penalty"] * DOLLAR
    session.execute(Build("free", Tile(19, 8)))
    session.execute(Connect("wire", Tile(19, 8), Tile(*offer["at"])))
    assert play(session, 1)[0].income == offer["demand"] * offer["price"] * DOLLAR


def test_with_no_incidents_no_town_appears():
    session = grid(town(0), rules="incidents = false\ntown_days = 1")
    play(session, 50)
    assert len(session.report()["cities"]) == 1


def test_shocks_droughts_and_the_price_of_carbon_are_announced_before_they_come():
    session, first_heard, fuel_prices = grid(plant("gas", 0), rules="", seed=3), {}, []
    for hour in range(0, 3 * 672, 24):
        report = session.report()
        for warning in report["warnings"]:
            first_heard.setdefault(
                (
                    warning["kind"],
                    (warning["hour"] + 1) // 168 if warning["kind"] != "drought" else hour // 672,
                ),
                warning["hour"] - hour,
            )
        fuel_prices.append(tuple(report["prices"].values()))
        play(session, 24)
    assert {kind for kind, _ in first_heard} == {"fuel", "carbon", "drought"}
    assert min(first_heard.values()) >= 23 and len(set(fuel_prices)) > 1
    assert session.report()["carbon_price"] == 90 and latest(session)["plants"][0]["offer"] >= 48 + 36


def test_a_new_rank_unlocks_a_kind_and_offers_one_of_three_perks():
    rules = "incidents = false\nplant.pumped.rank = 2\nplant.wind.rank = 2"
    session = grid(town(5), town(6), plant("free", 0), line(0, 5), rules=rules)
    play(session, 1)
    assert (
        session.check(Build("wind", Tile(9, 0))).reason == "locked" and not session.report()["perks_offered"]
    )
    session.execute(Connect("wire", TOWN, Tile(6, 0)))
    play(session, 1)
    offered = session.report()["perks_offered"]
    assert len(offered) == 3 and session.check(Build("wind", Tile(9, 0))) == 100_000
    assert session.check(ChoosePerk(next(perk for perk in PERKS if perk not in offered))).reason == "locked"
    session.execute(ChoosePerk(offered[0]))
    assert session.report()["perks"] == offered[:1] and not session.report()["perks_offered"]


@pytest.mark.parametrize("perk", PERKS)
def test_each_perk_changes_the_game(perk):
    def outcome(perks):
        kinds = plant("coal", 0), plant("wind", 2), plant("solar", 3)
        lines = line(0, 2, "pole"), line(2, 3, "pylon"), line(3, 5, "pylon")
        session = grid(
            town(5, 25, "homes"),
            *kinds,
            *lines,
            rules="plant.coal.outage = 40",
            weather="sun = [20, 70]\nwind = [40]",
        )
        session.world.resource(Perks).chosen = perks
        session.execute(Borrow(100_000))
        note_change(session.world)
        play(session, 96 if perk == "failures" else 16)
        return session.report()["money"], session.report()["trust"]

    (money, trust), (money_without, trust_without) = outcome((perk,)), outcome(())
    assert trust > trust_without if perk == "trust" else money > money_without


TILES = st.sampled_from([Tile(x, 0) for x in range(4)])
MOVES = st.one_of(
    st.builds(Build, st.sampled_from(["battery", "gas", "solar", "hydro", "pumped", "peaker"]), TILES),
    st.builds(Connect, st.sampled_from(["pole", "cable"]), TILES, TILES),
    st.builds(Disconnect, TILES, TILES),
    *(st.builds(order, TILES) for order in (Scrap, Upgrade)),
    *(st.builds(order, TILES, st.booleans()) for order in (Switch, AutoBuy)),
    *(st.builds(order, st.sampled_from([1, 199, 50_000])) for order in (Borrow, Repay)),
    st.builds(SetStore, TILES, st.sampled_from([0, 90]), st.sampled_from([91, 500])),
    st.builds(KeepWarm, TILES, st.sampled_from([0, 100])),
    st.builds(BuyFuel, TILES, st.sampled_from(["gas", "oil"]), st.integers(1, 9)),
    st.integers(1, 25),  # ticks to wait
)


@settings(max_examples=120)
@given(st.lists(MOVES, min_size=10, max_size=40))
def test_no_loop_of_orders_makes_money(moves):
    """With no city to pay, cash less debt never passes its start, even as an event triples the prices."""
    event = "[[event]]\nwhen.max_penalty = 0\nrules.plant = { gas.cost = 360000, battery.cost = 210000 }"
    session = grid(event, terrain="....~ ~.~.~", rules="plant.gas.build_days = 0")

    def worth():
        cash = session.world.resource(BinTable).parts(session.world.resource(Treasury).money)
        return cash - session.world.resource(Loan).owed * MONEY.scale

    start = worth()
    for move in [*moves, *(Scrap(Tile(x, 0)) for x in range(4))]:
        before = worth()
        for _ in range(move) if isinstance(move, int) else ():
            session.step()
        if not isinstance(move, int):
            session.execute(move)
        assert worth() <= (start if isinstance(move, Scrap) else before)
