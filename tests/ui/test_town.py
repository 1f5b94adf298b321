"""A scripted town, through the window. Its script is this file's own, so the window cannot know it."""

import numpy as np
import pytest
from arcade import key

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.orders import Build
from mmv_arcade.sim.glassbox.agents import AgentTable
from mmv_arcade.sim.glassbox.layers import Layers
from mmv_arcade.sim.treasury import money
from tests.making import level_text, plant
from tests.ui.test_layout import check, tour

SCRIPT = """
global Pots shown
map Soot capacity 100 diffuse 10 spill look smoke
map Clay capacity 50 start 7
network Track cost 10
network Gutter cost 1 look pipe
agent Cart ticksPerTile 40 look lorry
zone Yards
    rules openYards
end
zoneRule openYards
    rate 20
    test beside Track atLeast 1
    createUnit -id PotYard
end
unit PotYard
    bin Pots capacity 3
    sink Buyers Pots
end
unit Kiln
    about "Fires clay into pots."
    bin Pots capacity 9 start 2
    power 1
    cost 300
    radius 1
    rules fire ship
end
unitRule fire
    rate 10
    map Clay in 30
    map Soot out 50
    global Pots out 1
    successEvent effect flames
    successEvent audio saw
    failEvent alert outOfClay
end
unitRule ship
    options -sendTo Buyers -via Cart -using Track
    local Pots in 2
    agent Pots out 2
end
"""


@pytest.fixture
def town(player):
    player.resize(1024, 640)
    text = f'script = """{SCRIPT}"""\n' + level_text(" ".join(["." * 10] * 10), plant("wind", 9, 9))
    player.window.play(read_level(text, "pottery.toml"))
    return player.screen


@pytest.fixture
def working(player, town):
    player.click("Track")
    player.stroke((2, 4), (7, 4))
    player.click("Yards")
    player.stroke((7, 3), (7, 1))
    player.click("Shop", "Kiln", "Buy", (2, 5))
    player.wait(4)
    return town


def laid(screen, name):
    land = screen.game.world.resource(Layers)
    return {land.grid.tile(cell) for cell in np.flatnonzero(land.networks[name].laid)}


def test_a_network_is_dragged_out_round_a_bend_at_the_cost_shown_and_undone_whole(player, town):
    tour(player, ["Track"])
    start, end, centre = player.where((2, 2)), player.where((5, 4)), town.world_view.camera.centre
    player.send("on_mouse_press", start, 1, 0)
    player.send("on_mouse_drag", end, 0, 0, 1, 0)
    assert player.sees("6 tiles: $60") and not laid(town, "track")
    player.send("on_mouse_release", end, 1, 0)
    assert laid(town, "track") == {(2, 2), (3, 2), (4, 2), (5, 2), (5, 3), (5, 4)}
    assert (money(town.game.world), town.world_view.camera.centre) == (10000 - 60, centre)

    player.click("Clear")
    player.stroke((5, 5), (4, 1))
    assert laid(town, "track") == {(2, 2), (3, 2)}
    player.click("Undo", "Undo")
    assert not laid(town, "track")


def test_a_drag_warns_of_a_building_that_would_break_the_network(player, town):
    town.game.session.execute(Build("city", Tile(4, 2)))
    player.click("Track")
    player.send("on_mouse_press", player.where((2, 2)), 1, 0)
    player.send("on_mouse_drag", player.where((5, 2)), 0, 0, 1, 0)
    assert player.sees("3 tiles: $30, but 1 tile is in the way")


def test_escape_in_mid_drag_lays_nothing(player, town):
    player.click("Track")
    player.send("on_mouse_press", player.where((2, 2)), 1, 0)
    player.press(key.ESCAPE)
    player.send("on_mouse_release", player.where((5, 2)), 1, 0)
    assert not town.game.session.orders and not town.modal


def test_the_inspector_shows_the_line_that_blocks_a_rule_and_by_how_much(player, working):
    assert player.sees("Out of clay")
    tour(player, ["Out of clay"])
    assert player.sees("Fires clay into pots.") and player.sees("0 / 9")
    tour(player, ["Rules"])
    assert player.sees("pottery.toml:30 Fire map Clay in 30 There is 5, which is 25 short.")
    player.point_at("Ship")
    assert player.sees("local Pots in 2 There is 0, which is 2 short.")
    tour(player, ["Land", "Close", (7, 1)])
    assert player.sees("test beside Track atLeast 1 It is 0, which is 1 too low.")


def test_a_vehicle_tells_its_load_and_where_it_is_going(player, working):
    player.look()
    (serial,) = working.game.world.resource(AgentTable).agents["serial"]
    player.click_point(working.world_view.camera.to_screen(working.world_view.town.vehicles.point_of(serial)))
    check(player)
    assert player.sees("Cart Pots × 2 Carrying Kiln From Pot yard To")
    player.look()
    player.wait(12)
    assert player.sees("It has arrived")


@pytest.mark.parametrize("name", ["Traffic", "Soot", "Clay"])
def test_each_map_has_an_overlay_with_a_legend(player, working, name):
    player.click("Pause")
    plain = np.asarray(player.look(), dtype=int)
    tour(player, ["Maps", name])
    x, y = map(int, player.where((2, 5) if name == "Soot" else (3, 4)))
    assert abs(np.asarray(player.look(), dtype=int) - plain)[y - 4 : y + 4, x - 4 : x + 4].mean() > 8
    player.point_at((5, 7))
    assert player.sees(f"Here: {7 if name == 'Clay' else 0}")


def test_all_vehicles_are_rows_of_one_draw(player, working, monkeypatch):
    quads, draws = player.window.gpu.quads, []
    player.look()
    monkeypatch.setattr(quads, "draw", lambda program, rows: draws.append(len(rows)))
    player.look()
    fleet = working.game.world.resource(AgentTable)
    fleet.agents = fleet.agents.repeat(5000)
    player.look()
    assert len(draws) == 2 and draws[1] - draws[0] == 4999


def test_a_towns_sounds_come_from_its_rules(player, town, monkeypatch):
    heard = []
    monkeypatch.setattr(player.window.sounds, "play", lambda name, *rest: heard.append(name))
    player.click("Shop", "Kiln", "Buy", (2, 5))
    player.wait(1)
    assert heard.count("saw") == 1


def test_a_town_is_saved_with_its_traffic(player, working):
    player.press(key.F5)
    before = working.game.session.report()
    player.press(key.F9)
    assert player.screen.game.session.report() == before and before["agents"]["count"] == 1
