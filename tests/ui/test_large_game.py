"""A large game's screen follows an order over some frames, and ends as it would have at once."""

import gc
import random

import arcade
import numpy as np
import pytest

from mmv_arcade.content.levels import read_level
from mmv_arcade.engine import pausing
from mmv_arcade.engine.recording import record, verify
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.profile.save_slots import saves
from mmv_arcade.runtime import sliced_job
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_save
from mmv_arcade.sim.buildings.components import buildings
from mmv_arcade.sim.buildings.orders import Build, Scrap, Switch
from mmv_arcade.sim.economy.bulk_orders import fuel_all
from mmv_arcade.sim.routing.components import cities, plants
from mmv_arcade.sim.routing.supply import Supply
from mmv_arcade.ui.game.scene import PowerScene
from mmv_arcade.ui.power.alerts import alerts
from mmv_arcade.ui.render.building_sprites import BuildingState
from tests.ui.seeing import pixels
from tests.ui.test_monkey import act
from tools.benchmarks.maps import busy_level


@pytest.fixture
def screen(player, window, monkeypatch):
    """A paused game that counts as large, and whose jobs stop at every pause."""
    monkeypatch.setattr(sliced_job, "LARGE", 10)
    monkeypatch.setattr(sliced_job, "SLICE", -1)
    monkeypatch.setattr(pausing, "BATCH", 25)
    monkeypatch.setattr(window.gpu, "software_mode", True)
    window.settings.less_motion = window.settings.steady_light = True
    window.play(busy_level(12, 30))
    player.screen.show(None)
    while not player.screen.game.session.tick:
        player.wait(0.05)
    player.screen.game.paused = True
    player.look()
    yield player.screen
    gc.unfreeze()


def follow(player, frames):
    for _ in range(frames):
        player.window.dispatch_event("on_update", 0.05)
        player.screen.update_scene()
        alerts(player.screen.state)
        sliced_job.run_slice()


def settle(player):
    while player.screen.game.shown_world is player.screen.game.world:
        follow(player, 1)
    for _ in range(3):
        follow(player, 12)
        while sliced_job.run_slice():
            pass


def test_scrapping_a_linked_plant_leaves_the_picture_and_alerts_of_the_new_game(player, screen):
    game, view = screen.game, screen.world_view
    tile = game.world.resource(Supply).links[0].plant
    assert screen.state.order([Scrap(tile)], "scrapping")
    game.finish_action()
    follow(player, 1)
    assert tile in view.building_views
    while sliced_job.run_slice() and tile in view.building_views:  # the scene is done before the routing
        pass
    follow(player, 25)
    assert screen.state.order([Switch(plants(game.world)[-1].at, False)], "switching")
    game.finish_action()
    settle(player)

    at_once = PowerScene(player.window.gpu, game.level)
    at_once.camera.screen, at_once.camera.centre = view.camera.screen, view.camera.centre
    at_once.show(game.shown_world)
    assert view.building_views == at_once.building_views and view.lines == at_once.lines
    assert list(view.building_views) == [building.at for building in buildings(game.world)]
    dark = [city.at for city in cities(game.shown_world) if not city.consumer.powered]
    assert dark and next(alert.tiles for alert in alerts(screen.state) if alert.id == "blackout") == dark

    while view.scene.is_redrawing:
        view.draw(player.window.whole_screen(), player.window.pixels)
    kept, view.scene._backdrop = pixels(player), None
    assert np.mean(abs(kept - pixels(player)).max(axis=2) > 2) < 0.0005


def test_a_new_wind_farm_is_not_said_to_lack_fuel_while_it_waits_for_its_routing(player, screen):
    plans = (Build("wind", Tile(x, 6)) for x in range(12))
    plan = next(one for one in plans if isinstance(one.check(screen.game.world), int))
    assert screen.state.order([plan], "building")
    screen.game.finish_action()
    while plan.at not in screen.world_view.building_views:
        screen.update_scene()
        alerts(screen.state)
        sliced_job.run_slice()
    assert screen.game.shown_world is screen.game.world
    assert screen.world_view.building_views[plan.at].state is BuildingState.WORKING
    assert "out_of_fuel" not in [alert.id for alert in alerts(screen.state)]


def test_a_save_holds_an_order_that_was_still_waiting_for_its_fork(player, screen):
    order = Switch(plants(screen.game.world)[0].at, False)
    assert screen.state.order([order], "switching") and not screen.game.session.orders
    player.press(arcade.key.F5)
    assert [one.order for one in read_save(Archive(saves()[0].path)).session.orders] == [order]


@pytest.mark.parametrize("seed", range(2))
def test_random_play_leaves_a_game_that_its_orders_make(player, screen, monkeypatch, seed):
    monkeypatch.setattr(pausing, "BATCH", 500)
    luck, drawn, game = random.Random(seed), set(), screen.game
    game.paused = False
    for step in range(150):
        if player.screen is not screen:
            break
        if step % 10 == 0:
            at = luck.choice(plants(game.world)).at
            screen.state.order([luck.choice([Scrap(at), Switch(at, False)])], "an order")
            screen.state.select(luck.choice(buildings(game.world)).at)
        act(player, luck, drawn, step)
    assert game.session.orders and verify(record(game.session)).hash() == game.session.hash()


def test_the_windows_own_frames_carry_an_order_through(player, screen):
    while sliced_job.run_slice():
        pass
    assert screen.state.order([Switch(plants(screen.game.world)[0].at, False)], "switching")
    for _ in range(100):
        player.window.dispatch_event("on_update", 0.05)
        player.window.dispatch_event("on_draw")
        if screen.game.session.orders:
            break
    assert len(screen.game.session.orders) == 1


@pytest.mark.parametrize("factor", [1, 2, 5])
def test_a_reduced_screenshot_is_the_whole_one_reduced(player, screen, factor):
    whole = player.look()
    assert player.window.reduced_screenshot(factor) == whole.reduce(factor)


def test_fuel_all_and_a_dark_citys_causes_come_some_frames_later(player, screen, window):
    window.play(read_level(screen.game.level.text.replace("9000", "0"), "dry"))
    screen = player.screen
    screen.show(None)
    screen.game.paused = True
    settle(player)
    wanted = fuel_all(screen.game.world)
    screen.state.select(
        next(city.at for city in cities(screen.game.shown_world) if not city.consumer.powered)
    )
    before = player.read()
    settle(player)
    assert "Why it is dark" in before and set(player.read()) > set(before)

    player.press(arcade.key.F)
    assert not screen.game.session.orders
    while sliced_job.run_slice():
        pass
    assert len(wanted) > 1 and [one.order for one in screen.game.session.orders] == wanted
