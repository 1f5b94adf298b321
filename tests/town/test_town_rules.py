"""The town's ruleset: power by substation, growth, services, fire, the budget and losing."""

import numpy as np
import pytest

from mmv_arcade.content.town_sandbox import SIZES, TownSandbox
from mmv_arcade.content.valleys import CLIMATES
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Ground, Terrain, Tile
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.grid.orders import Connect
from mmv_arcade.sim.grid.summary import GridLog
from mmv_arcade.sim.grid.trust import Standing, dangers
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.town.orders import Adjust, Bulldoze
from mmv_arcade.sim.town.painting import LayNetwork
from mmv_arcade.sim.town.substations import dark_cells
from tests.making import level, plant, road, unit
from tools.town.mayor import Mayor

LAND = " ".join(["." * 24] * 9 + ["~" * 24])
HOUSES = [(x, y) for x in range(1, 7) for y in (0, 2, 3, 5)]


def town(*parts, temperature=18, wind=0, mw=4, money=20_000, houses=HOUSES, **keys):
    """Two streets of houses, with water, a shop and a plant."""
    settings = (
        f"[weather]\nsun = [0]\nwind = [{wind}]\ntemperature = [{temperature}]",
        f"[start]\nmoney = {money}",
        f"[rules]\nincidents = false\nplant.gas.output = {mw}",
        '[[line]]\nkind = "pole"\nfrom = [22, 0]\nto = [7, 3]',
    )
    streets = road((0, 1), (23, 1)), road((0, 4), (12, 4)), road((8, 1), (8, 8))
    buildings = [unit("House", *at) for at in houses] + [unit("Pump", 9, 8), unit("Store", 9, 2)]
    buildings += [unit("Substation", 7, 3), '[[plant]]\nkind = "gas"\nat = [22, 0]']
    return Mayor(start(level(LAND, *settings, *streets, *buildings, *parts, ruleset="town", **keys)))


def run(mayor, ticks):
    for _ in range(ticks):
        mayor.session.step()
    mayor.listen()
    return mayor


def demand(mayor):
    return int(mayor.world.resource(GridLog).latest.cities.demand.sum())


def test_demand_peaks_in_the_evening_and_in_the_cold():
    mild, cold = run(town(), 61), run(town(temperature=-10), 61)
    at_noon = demand(mild)
    assert demand(cold) > 1.7 * at_noon
    assert demand(run(mild, 70)) > 1.3 * at_noon


def test_only_what_a_substation_reaches_has_power():
    mayor = run(town(unit("House", 14, 2), unit("House", 15, 2)), 1)
    assert [mayor.grid.tile(cell) for cell in mayor.complaining("noSubstation")] == [Tile(15, 2)]
    assert np.flatnonzero(dark_cells(mayor.world)).tolist() == [mayor.grid.of(Tile(15, 2))]


def test_a_shortage_darkens_whole_streets_in_turn():
    mayor, patterns = run(town(mw=1), 111), set()
    for _ in range(4):
        dark = dark_cells(run(mayor, 10).world).reshape(10, 24)
        streets = dark[[0, 2], 1:7], dark[[3, 5], 1:7]
        assert all(street.all() or not street.any() for street in streets)
        patterns.add(tuple(bool(street.any()) for street in streets))
    assert {(True, False), (False, True)} <= patterns


def test_a_line_cannot_end_at_a_house():
    assert town().session.check(Connect("pole", Tile(22, 0), Tile(1, 0))).reason == "target"


def test_tools_are_unlocked_by_population():
    hamlet, village = run(town(houses=HOUSES[:3]), 1), run(town(), 1)
    assert hamlet.session.check(Build("landfill", Tile(15, 0))).reason == "locked"
    assert village.session.check(Build("landfill", Tile(15, 0))) == 1500
    assert village.session.check(LayNetwork("avenue", Tile(0, 1), Tile(3, 1))).reason == "locked"


@pytest.mark.parametrize(("zone", "kind"), [("Housing", "House"), ("Industry", "Factory")])
def test_a_zone_grows_only_beside_a_road(zone, kind):
    plots = f'[[paint]]\nzone = "{zone}"\nfrom = [10, 5]\nto = [11, 6]'
    mayor = run(town(plots, houses=[]), TICKS_PER_DAY)
    assert {mayor.grid.tile(cell).y for cell in mayor.cells_of(kind)} == {5}


def test_water_comes_by_road_and_without_it_people_leave():
    served, cut_off = town(), town()
    cut_off.order(Bulldoze(Tile(9, 8), Tile(9, 8)))
    for mayor in (served, cut_off):
        run(mayor, 7 * TICKS_PER_DAY)
    assert not served.complaining("noWater").size
    assert cut_off.complaining("noWater").size == len(HOUSES)
    assert cut_off.figure("Population") * 2 < served.figure("Population")


def test_a_field_uses_up_its_soil_and_its_food_reaches_the_shop():
    mayor = run(town(unit("Field", 12, 2), houses=HOUSES[:8]), 2 * TICKS_PER_DAY)
    bare = run(town(houses=HOUSES[:8]), 2 * TICKS_PER_DAY)
    cell = mayor.grid.of(Tile(12, 2))
    assert mayor.layers.maps["nutrients"][cell] < bare.layers.maps["nutrients"][cell]
    assert mayor.session.report()["ledger"]["FoodBoughtIn"] > bare.session.report()["ledger"]["FoodBoughtIn"]


def burnt_down(*parts, wind):
    fire = unit("House", 0, 0, Safety=0)
    return sum(run(town(fire, *parts, wind=wind, seed=seed), 160).figure("BurntDown") for seed in range(4))


def test_fire_spreads_worse_in_wind_unless_an_engine_comes():
    assert 0 < burnt_down(wind=0) < burnt_down(wind=100)
    assert burnt_down(unit("FireStation", 9, 3), wind=100) == 0


def test_smoke_goes_east_and_further_in_wind():
    def smog_by_column(wind):
        mayor = run(town(unit("Incinerator", 10, 6), wind=wind), TICKS_PER_DAY)
        return mayor.layers.maps["smog"].reshape(10, 24)[4:].sum(axis=0)

    calm, gale = smog_by_column(0), smog_by_column(100)
    assert calm[13] > 2 * calm[7]
    assert gale[19] > calm[19]


def test_people_object_to_a_plant_next_door():
    mayor = run(town(plant("gas", 0, 0)), 1)
    assert {mayor.grid.tile(cell).x for cell in mayor.complaining("badNeighbour")} == {1, 2, 3}


def test_the_ledger_accounts_for_every_dollar():
    mayor = run(town(), 2 * TICKS_PER_DAY)
    before = mayor.cash
    ledger = run(mayor, TICKS_PER_DAY).session.report()["ledger"]
    assert mayor.cash - before == pytest.approx(sum(ledger.values()), abs=3)  # the grid's lines are rounded


def test_a_higher_tax_brings_more_money_and_a_complaint():
    usual, dear = town(), town()
    dear.order(Adjust("housingtax", 18))
    taxes = [run(one, TICKS_PER_DAY).session.report()["ledger"]["HousingTax"] for one in (usual, dear)]
    assert taxes[1] > 1.5 * taxes[0]
    assert (usual.complaining("highRates").size, dear.complaining("highRates").size) == (0, len(HOUSES))


def test_an_empty_town_loses_money_and_debt_ends_it_after_a_countdown():
    mayor = run(town(houses=[], money=0), 1)
    assert mayor.order(Build("wind", Tile(20, 5)))
    while not dangers(mayor.world):
        run(mayor, 10)
    assert (dangers(mayor.world), mayor.session.report()["lost"]) == (["debt"], False)
    assert not run(mayor, 4 * TICKS_PER_DAY).session.report()["lost"]
    assert run(mayor, TICKS_PER_DAY + 20).session.report()["lost"]


def test_a_town_that_empties_is_lost_after_a_countdown():
    mayor = run(town(), 1)
    mayor.order(Bulldoze(Tile(0, 0), Tile(6, 5)))
    assert dangers(run(mayor, 60).world) == ["empty"]
    assert mayor.world.resource(Standing).hours_left > 100
    assert run(mayor, 5 * TICKS_PER_DAY).session.report()["lost"]


@pytest.mark.parametrize("climate", CLIMATES)
def test_a_sandbox_has_water_and_room_in_every_climate_and_size(climate):
    for size, side in SIZES.items():
        terrain = start(TownSandbox.of("any text", climate, size).level).world.resource(Ground).terrain
        assert terrain.shape == (side, side)
        assert (terrain == Terrain.WATER).any()
        assert np.isin(terrain, (Terrain.GRASS, Terrain.SAND, Terrain.FOREST)).mean() > 0.6
