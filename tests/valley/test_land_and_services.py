from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Scrap
from mmv_arcade.sim.glassbox.agents import AgentTable
from tests.making import plant
from tests.valley.towns import all_of, amount_at, field, live, paint, town, unit

ROAD = paint((0, 1), (11, 1), network="Road")
WIND = plant("wind", 6, 2)


def test_engines_go_to_different_fires():
    burning = [unit("Home", x, 0, Safety=0) for x in (8, 9, 11)]
    session = town(field(12, 3), ROAD, WIND, unit("FireStation", 0, 0), unit("Home", 3, 0), *burning)

    assert live(session, 0.15)["agents"]["carrying"]["Safety"] == 3
    assert len(set(session.world.resource(AgentTable).agents["sink"].tolist())) == 3
    report = live(session, 2)
    assert [home["bins"]["Safety"] for home in all_of(report, "Home")] == [1, 1, 1, 1]
    assert not report["events"]["alert homeBurntOut"]


def test_a_fire_that_no_engine_reaches_empties_the_home():
    report = live(town(field(12, 3), ROAD, WIND, unit("Home", 8, 0, Safety=0, Residents=5)), 1.5)
    assert report["events"]["alert homeBurntOut"] == 1
    assert all_of(report, "Home")[0]["bins"]["Residents"] == 0


def fed_by(digger, fuel, units):
    deposit = paint((0, 0), (0, 0), units, map=fuel)
    return town(field(12, 3), ROAD, WIND, deposit, unit(digger, 1, 0), plant(fuel, 10, 0), auto_buy=False)


def test_lorries_fuel_a_plant_until_the_deposit_runs_out():
    for digger, fuel, two_days in ("Mine", "Coal", 12), ("Well", "Gas", 8):
        session = fed_by(digger, fuel, two_days)
        assert not live(session, 0.25)["plants"][1]["active"]
        assert live(session, 1)["plants"][1]["active"]
        report = live(session, 3)
        assert report["maps"][fuel] == 0
        assert report["events"][f"alert no{fuel}Left"]
        assert not report["plants"][1]["active"]


def test_a_forest_grows_back_but_a_wood_on_open_land_stays_felled():
    session = town("T...", unit("Sawmill", 1, 0), plant("wind", 3, 0), paint((2, 0), (2, 0), 30, map="Trees"))
    live(session, 2)
    assert amount_at(session, "Trees", 0, 0) < 5
    session.execute(Scrap(Tile(1, 0)))
    live(session, 10)
    assert amount_at(session, "Trees", 0, 0) >= 40
    assert amount_at(session, "Trees", 2, 0) == 0


def test_smoke_spreads_and_harms_the_land_and_a_forest_absorbs_it():
    bare = town(field(15, 15), plant("coal", 7, 7))
    wooded = town(" ".join(["T" * 15] * 7 + ["T" * 7 + "." + "T" * 7] + ["T" * 15] * 7), plant("coal", 7, 7))
    assert live(wooded, 4)["maps"]["Smoke"] < 0.7 * live(bare, 4)["maps"]["Smoke"]
    assert amount_at(bare, "Smoke", 9, 7) >= 60 > amount_at(bare, "Smoke", 12, 7) > 0
    for harmed in "Grass", "LandValue":
        assert amount_at(bare, harmed, 8, 7) < amount_at(bare, harmed, 0, 0) - 10


def test_grass_needs_soil_water_and_nutrients():
    wants = {0: "Soil", 8: "Moisture", 16: "Nutrients"}
    lacks = (paint((x, 0), (x + 7, 0), 0, map=name) for x, name in wants.items())
    session = town(field(32, 1), paint((0, 0), (31, 0), 0, map="Grass"), *lacks)
    live(session, 0.5)
    assert [amount_at(session, "Grass", x, 0) > 0 for x in (3, 11, 19, 28)] == [False, False, False, True]
