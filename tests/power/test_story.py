import json
from pathlib import Path

import pytest

from mmv_arcade.engine.playback import play_orders
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.diagnostics import BadFile
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Save, pack_save, read_save
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.economy.fuel import BuyFuel
from mmv_arcade.sim.medals import Medal
from tests.making import city, game, level, plant
from tests.test_manual import examples

EMBARGO = """
[[event]]
day = 2
money = -100
rules = { fuel.gas.price = 90, plant.gas = { buildable = false, penalty = 50 }, tank_days = 1 }
"""
BOOM = "[[event]]\nwhen.money = 10050\nrules.fuel.gas.price = 5\ncity = [{ at = [3, 0], tier = 2 }]"


def test_a_timed_event_comes_at_dawn_and_changes_the_rules_under_what_stands():
    session = game("....", EMBARGO, city(0), plant("gas", 1, gas=3), ticks=239)
    assert session.report()["prices"]["gas"] == 20
    assert [event.name for event in session.step()] == ["level_event"]
    assert (session.report()["prices"]["gas"], session.report()["money"]) == (91, 10080 - 100)
    assert session.execute(Build("gas", Tile(2, 0))).reason == "banned"
    assert session.execute(BuyFuel(Tile(1, 0), "gas")).reason == "tank_full"
    play_orders(session, [], 240)
    assert session.report()["money"] == 9980 + 100 - 50


def test_a_conditional_event_comes_once_on_a_tile_that_was_kept_for_it():
    session = game("....", BOOM, city(0), plant("wind", 1), ticks=119)
    assert (
        session.execute(Build("city", Tile(3, 0))).reason == "occupied"
        and len(session.report()["cities"]) == 1
    )
    play_orders(session, [], 500)
    assert [(city["at"], city["tier"]) for city in session.report()["cities"]] == [([0, 0], 1), ([3, 0], 2)]


@pytest.mark.parametrize("cut", [0, 119, 120, 240, 300])
def test_a_save_keeps_the_order_in_which_events_came(cut):
    parts = EMBARGO, BOOM, city(0), plant("wind", 1)
    loaded = read_save(Archive("save", pack_save(Save(game("....", *parts, ticks=cut))))).session
    play_orders(loaded, [], 400 - cut)
    assert (
        loaded.report() == game("....", *parts, ticks=400).report() and loaded.report()["prices"]["gas"] == 90
    )


def test_medal_times_are_exact_in_ticks():
    assert level(".", "[medals]\ngold = 4.1\nbronze = 9").medals == {Medal.GOLD: 984, Medal.BRONZE: 2160}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[[event]]\nrules.fuel.gass.price = 1", 'unknown fuel "gass"; did you mean "gas"?'),
        ('[[event]]\nrules.plant.gas.fuels = ["oil"]', "an event cannot change fuels"),
        ("[[event]]\nrules.plant.wind.burn = 1", "wind has no fuels"),
        ("[[event]]\ncity = [{ at = [1, 0] }]", "a city needs free grass or sand"),
        ("[[event]]\nwhen.globals.Pots = 1", 'unknown global "pots"'),
        ("[[event]]\nwhen.hold_days = 1", 'unknown key "hold_days"'),
        ('[[step]]\ntext = "a"\n[[step]]\ntext = "b"', "this step has no until"),
        ('[[step]]\ntext = "a"\nat = [9, 9]', "is off the map"),
        ("[medals]\ngold = 5\nsilver = 4", "silver must allow at least as long as gold"),
        ("[medals]\ngold = nan", "medals.gold"),
        ('[medals]\ngold = "soon"', "medals.gold must be a number"),
        ("[medals]\ngold = 0", "medals.gold must be above 0"),
    ],
)
def test_a_wrong_story_gets_its_place_and_cause(text, said):
    with pytest.raises(BadFile) as refusal:
        level(".~", text)
    assert said in str(refusal.value) and refusal.value.diagnostics[0].line >= 6


def test_the_manuals_example_is_won_once_its_new_city_is_lit(cli):
    Path("level").write_text(examples("events.md", "toml")[0])
    Path("orders").write_text(
        "".join(f'{{"tick": 0, "do": "build", "kind": "wind", "at": [{x}, 0]}}\n' for x in (2, 3))
    )
    report = json.loads(cli("run", "level", "--orders", "orders", "--days", 2, "--json").stdout)
    assert (report["won_at"], report["prices"]["gas"]) == (2, 90)


def test_a_level_has_a_thousand_events_at_most():
    assert len(level("....", "[[event]]\n" * 1000).events) == 1000
    with pytest.raises(BadFile, match="above the limit of 1000 events"):
        level("....", "[[event]]\n" * 1001)
