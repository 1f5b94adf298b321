"""The HUD, the alerts and the previews say what is so."""

import pytest

from mmv_arcade.content.levels import load_level, read_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.sim.buildings.orders import Scrap
from mmv_arcade.sim.economy.bulk_orders import auto_buy_all
from mmv_arcade.sim.treasury import money
from mmv_arcade.ui.common import wording
from mmv_arcade.ui.game.state import BuildChoice
from tests.making import city, level_text, plant
from tests.valley.towns import field, paint, unit

QUARRY = """
map Stone capacity 9 sand 9
network Rail cost 1
unit Quarry
    bin Stone capacity 9
    cost 100
    rules cut payWages
end
unitRule cut
    map Stone in 1
    local Stone out 1
end
unitRule payWages
    rate 60
    Money in 3
end
"""


@pytest.fixture
def begin(player):
    def begin(terrain, *parts, **keys):
        player.window.play(read_level(level_text(terrain, *parts, **keys), "level.toml"))
        return player.screen

    return begin


@pytest.fixture
def willow_bend(player):
    player.window.play(load_level(find_level("willow-bend")))
    player.click("Start")
    return player.screen


def pass_days(player, days):
    player.click("8x")
    player.wait(days * 1.5)
    player.click("Pause")
    player.wait(1)


def hold_over(player, kind, tile):
    player.screen.state.start_placing(BuildChoice(kind, 1))
    player.point_at(tile)


def test_a_pump_far_from_water_gets_a_warning_and_its_upkeep(player, willow_bend):
    hold_over(player, "pump", (8, 8))
    assert player.sees("Pump too far from water") and player.sees("−$10 / day Upkeep")
    player.point_at((21, 10))
    assert not player.sees("too far") and player.sees("Pump needs pipe")


def test_any_scripts_unit_gets_a_warning_and_its_upkeep(player, begin):
    begin("::... ..... .....", script=QUARRY)
    hold_over(player, "quarry", (3, 1))
    assert player.sees("Needs stone here") and player.sees("−$12 / day Upkeep")
    player.click((1, 0))
    hold_over(player, "quarry", (0, 0))
    assert not player.sees("Needs stone") and player.sees("−$12 / day Upkeep")
    player.click("Cancel", (1, 0), "Scrap")
    assert player.sees("+$12 / day")


def test_the_days_figure_is_the_change_in_cash_where_a_well_fuels_the_plants(player, begin):
    land = paint((0, 0), (2, 0), 100, map="Gas"), paint((0, 1), (11, 1), network="Road")
    game = begin(field(12, 3), *land, unit("Well", 1, 0), plant("gas", 9, gas=9), ruleset="valley").game
    game.order(auto_buy_all(game.world, True), "auto-buy")
    pass_days(player, 1)
    before = money(game.world)
    pass_days(player, 1)
    assert game.session.tick == 480 and money(game.world) > before
    assert player.sees(wording.daily(money(game.world) - before))


def test_no_power_is_counted_once_and_ends_with_the_shortage(player, begin):
    begin(field(8, 4), *(unit("Home", x, 0) for x in range(4)), ruleset="valley")
    pass_days(player, 1)
    assert player.read().count("No power: 4") == 1
    hold_over(player, "wind", (5, 2))
    player.click((5, 2))
    player.wait(1)
    assert not player.sees("No power")


def test_every_plot_that_needs_a_pump_is_counted(player, begin):
    begin(field(10, 9), paint((0, 0), (9, 8), zone="Housing"), ruleset="valley")
    pass_days(player, 0.6)
    assert player.sees("Plots need pump: 90") and player.sees("Plots need road: 90")


def test_an_alert_counts_more_places_than_one_event_names(player, begin):
    begin(field(50, 50), script="map Ice capacity 1\nmapRule freeze\nrate 20\nsuccessEvent alert frost\nend")
    pass_days(player, 0.1)
    assert player.sees("Frost: 2,500")


def test_a_scrapped_building_leaves_the_alerts(player, begin):
    screen = begin(field(5, 3), *(unit("Yard", x, 0) for x in range(3)), ruleset="valley")
    pass_days(player, 0.6)
    assert player.sees("No road: 3")
    screen.game.order([Scrap(next(iter(screen.world_view.building_views)))], "scrapping")
    assert player.sees("No road: 2")


def test_a_plant_that_burns_fuel_for_nobody_gets_an_alert(player, begin):
    begin("." * 10, city(0), plant("wind", 1), plant("wind", 5), plant("coal", 9, coal=9))
    player.click("Unused plant")
    assert player.sees("1 plant runs for nobody") and player.screen.state.selected == (9, 0)
    player.click("Switch")
    assert not player.sees("for nobody")


@pytest.mark.parametrize(
    ("terrain", "rules", "said"),
    [
        ("......", "", "2 cities to go"),
        (".....", "", "Top rank here"),  # five cities would leave no tile for a plant
        ("......", "[rules]\ncity.buildable = false", "Top rank here"),
        (
            "......",
            "[rules]\ncity.buildable = false\n[[event]]\nday = 9\nrules.city.buildable = true",
            "2 cities to go",
        ),
    ],
)
def test_the_next_level_is_offered_only_if_the_map_has_room_for_it(player, begin, terrain, rules, said):
    begin(terrain, city(0), city(1), city(2), plant("wind", 3, tier=3), rules)
    player.wait(0.1)
    assert player.sees(f"Rank 3 {said}")


def test_a_power_level_with_a_script_still_counts_its_cities(player, begin):
    lamp = "unit Lamp\npower 1\nend"
    begin("......", city(0), city(5), plant("wind", 1), unit("Lamp", 3, 0), script=lamp)
    assert player.sees("1 / 2 Cities lit") and player.sees("1/1") and not player.sees("Maps")


@pytest.mark.parametrize("tool", ["Road", "Pipe", "Housing", "Industry", "Clear"])
def test_no_tools_panel_hides_the_lane_or_a_marked_tile(player, willow_bend, tool):
    player.click(tool)
    tiles = [*((x, 11) for x in range(22)), *(step.at for step in willow_bend.game.level.steps if step.at)]
    points = [player.where(tile) for tile in tiles]
    assert not any(panel.contains(point) for panel in willow_bend.draw_list.panels for point in points)
