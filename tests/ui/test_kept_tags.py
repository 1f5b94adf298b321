"""The map's tags are reused from frame to frame, and are never out of date."""

import random

from mmv_arcade.sim.buildings.components import buildings
from mmv_arcade.sim.buildings.orders import Scrap, Switch
from mmv_arcade.sim.routing.components import plants
from mmv_arcade.ui.game.state import BuildChoice
from mmv_arcade.ui.toolkit.draw_cache import DrawCache
from tools.benchmarks.grid_levels import grid_level
from tools.benchmarks.maps import busy_level


def test_kept_tags_are_those_that_would_be_drawn_afresh(player, window):
    window.play(busy_level(14, 40))
    screen, luck = player.screen, random.Random(0)
    state, world = screen.state, lambda: screen.game.world
    screen.show(None)
    screen.game.paused = True
    changes = [
        lambda: state.order([Scrap(luck.choice(plants(world())).at)], "scrapping"),
        lambda: state.order([Switch(luck.choice(plants(world())).at, False)], "switching"),
        lambda: state.select(luck.choice(buildings(world())).at),
        lambda: screen.camera_controller.drag(luck.randint(-40, 40), 15),
        lambda: state.start_placing(BuildChoice("wind", 1)),
        lambda: player.send("on_mouse_motion", (luck.randint(450, 800), luck.randint(250, 450)), 0, 0),
        screen.dismiss,
    ]
    seen = set()
    for change in changes * 4:
        change()
        screen.refresh_ui()
        screen.refresh_ui()
        kept = state.tags, screen.draw_list.texts
        window.ui.draw_cache = DrawCache()
        screen.refresh_ui()
        assert kept == (state.tags, screen.draw_list.texts)
        seen.add(tuple(state.tags))
    assert len(seen) > 8


def test_a_grids_kept_tags_follow_the_hour_the_camera_and_the_overlay(player, window):
    window.play(grid_level(30, 36))
    screen, seen = player.screen, set()
    changes = [
        lambda: player.wait(1),
        lambda: screen.camera_controller.drag(30, 15),
        lambda: screen.command("prices"),
        lambda: player.wait(1),
        lambda: screen.command("prices"),
    ]
    for change in changes * 3:
        change()
        screen.refresh_ui()
        kept = screen.state.tags, screen.draw_list.quads
        window.ui.draw_cache = DrawCache()
        screen.refresh_ui()
        assert kept == (screen.state.tags, screen.draw_list.quads)
        seen.add(tuple(screen.state.tags))
    assert len(seen) > 3
