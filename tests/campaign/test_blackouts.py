"""A level with `goal.no_blackouts` is lost when a city goes dark."""

import os

import pytest

from mmv_arcade.content.levels import load_level
from mmv_arcade.content.shipped import find_level
from mmv_arcade.engine.clock import TICKS_PER_DAY
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Build, Switch
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.routing.components import plants
from tests.campaign.habits import idle
from tests.making import city, game, plant
from tests.ui.conftest import HAS_DISPLAY


@pytest.mark.parametrize("tick", [0, 100])
def test_letting_seven_cities_go_dark_loses_clean_air(tick):
    session = start(load_level(find_level("clean-air")))
    idle(session, tick)
    assert not session.report()["lost"]
    for station in plants(session.world)[:7]:
        session.execute(Switch(station.at, on=False))
    session.step()
    assert session.report()["lost"] and session.report()["cities_powered"] == 3


def test_a_new_city_may_wait_for_its_power():
    goal = "[goal]\ncities_powered = 2\nno_blackouts = true"
    session = game("......", city(0), plant("wind", 1), goal, "[[event]]\ncity = [{ at = [5, 0] }]", ticks=9)
    session.execute(Build("wind", Tile(4, 0)))
    assert idle(session, TICKS_PER_DAY) == 10


@pytest.mark.skipif(not HAS_DISPLAY and not os.environ.get("CI"), reason="there is no display")
def test_the_window_warns_of_it_and_offers_to_undo_the_blackout(player):
    player.window.play(load_level(find_level("clean-air")))
    assert player.sees("If a lit city goes dark, you lose")
    player.click("Start")
    player.wait(0.2)
    player.click((6, 4), "Switch")
    player.wait(0.2)
    assert player.sees("A city went dark")
    player.click("Undo switching the plant off")
    player.wait(0.2)
    assert player.sees("No city goes dark") and not player.screen.game.session.report()["lost"]
