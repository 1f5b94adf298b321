"""What is drawn, judged by its pixels."""

from itertools import product

import numpy as np
import pytest
from arcade import key

from mmv_arcade.content.kinds import new_plant
from mmv_arcade.content.rulesets import load_ruleset
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.sim.buildings.components import building_at
from mmv_arcade.sim.economy.fuel import FuelUser
from mmv_arcade.ui.render.building_sprites import family, sprite_for
from mmv_arcade.ui.render.camera import project
from mmv_arcade.ui.render.effects.cables import swing
from mmv_arcade.ui.render.effects.rubble import Rubble
from mmv_arcade.ui.render.shapes import SHAPES
from mmv_arcade.ui.render.sprites import Sprites, manifest, variants
from tests.making import city, level, plant
from tests.ui.seeing import MEADOW, patch, pixels

POND = "......... ......... ......... ......... ....~.... ......... ......... ......... ........."

CITY = load_ruleset("classic").rules.city


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080), (1100, 1000), (3840, 2160)])
def test_clicks_land_on_the_tile_that_is_drawn(player, play, size):
    if player.window.screen.width < size[0] or player.window.screen.height < size[1]:
        pytest.skip("this display is too small")
    screen = play(POND)
    player.drag((500, 300), (540, 330))
    player.resize(*size)
    player.scroll((400, 350), 1)
    player.window.dispatch_event("on_mouse_leave", 0, 0)

    # Find the pond by its colour alone, and click there in the window's own units.
    picture = pixels(player)
    assert picture.shape[:2] == size[::-1]
    y, x = np.nonzero((abs(picture - (0x86, 0xE2, 0xD2)) < 9).all(axis=2))
    player.pick_up("City")
    player.window.dispatch_event("on_mouse_motion", np.median(x), size[1] - np.median(y), 0, 0)
    assert player.sees("on water") and screen.state.pending_order.at == (4, 4)


def test_on_a_dense_screen_the_interface_keeps_its_size_and_clicks_still_land(player, play, monkeypatch):
    screen = play(MEADOW)
    player.resize(2048, 1280)
    # As on macOS: events come in units of two pixels.
    monkeypatch.setattr(player.window, "get_size", lambda: (1024, 640))
    monkeypatch.setattr(type(player.window), "width", 1024)
    monkeypatch.setattr(type(player.window), "height", 640)
    monkeypatch.setattr(player.window, "get_pixel_ratio", lambda: 2.0)
    monkeypatch.setattr(player.window, "get_framebuffer_size", lambda: (2048, 1280))
    for event in ("on_mouse_press", "on_mouse_release"):
        player.window.dispatch_event(event, 1024 - 96, 47, 1, 0)
    assert screen.state.window == "shop" and screen.world_view.camera.screen[2:] == (1024, 640)


def test_the_wheel_zooms_at_the_pointer_and_drags_and_keys_pan(player, play):
    play(MEADOW)
    x, y = player.where((6, 3))
    player.scroll((x, y), 2)
    assert player.where((6, 3)) == pytest.approx((x, y))
    player.drag((600, 300), (560, 330))
    assert player.where((6, 3)) == pytest.approx((x - 40, y + 30))
    player.press(key.RIGHT, seconds=0.1)
    assert player.where((6, 3)) == pytest.approx((x - 110, y + 30))


def test_a_click_on_a_tower_selects_it_and_a_second_reaches_what_it_hides(player, play):
    screen = play(MEADOW, city(5, 5, tier=3), plant("solar", 4, 4))
    point = player.where((4, 4))
    player.click_point(point)
    assert screen.state.selected == (5, 5)
    player.click_point(point)
    assert screen.state.selected == (4, 4)


def test_only_powered_cities_light_their_windows_at_night(player, play):
    play(".....^... " * 9, city(2, 5, tier=3), plant("wind", 2, 8, tier=3), city(7, 2, tier=3))
    player.wait(9)
    lit, dark = (np.mean(patch(player, tile, 0.4)[:, 0] > 200) for tile in ((2, 5), (7, 2)))
    assert player.sees("00:00") and lit > 0.1 and dark == 0


def brightness_by_frame(player, seconds):
    values = []
    for _ in range(round(seconds * 10)):
        player.wait(0.1)
        values.append(pixels(player)[::8, ::8].mean() / 255)
    return np.array(values)


def test_nothing_flashes_at_8x(player, play):
    play(MEADOW, "[rules]\nplant.solar.daylight = true", city(4, 4), plant("solar", 4, 5))
    player.click("8x")
    assert np.ptp(brightness_by_frame(player, 3)) < 0.05


def test_night_falls_gently_at_1x_and_not_at_all_with_steady_light(player, play):
    play(MEADOW)
    player.wait(5)
    values = brightness_by_frame(player, 3)
    assert np.ptp(values) > 0.3 and abs(np.diff(values)).max() < 0.03
    player.click("Menu", "Settings", "Steady light", "Done")
    player.wait(2.5)
    assert pixels(player)[::8, ::8].mean() / 255 == pytest.approx(values[0], abs=0.01)


def test_a_plant_that_keeps_failing_does_not_flicker(player, play):
    rules = "[start]\nmoney = 0\n[rules]\nplant.coal = { burn = 24, penalty = 0 }\ncity.income = 300"
    screen = play(MEADOW, rules, plant("wind", 1, 1), city(2, 1), plant("coal", 5, 5))
    player.click((5, 5), "Fuel", "Auto-buy", "8x")
    looks, states = [], []
    for _ in range(80):
        player.wait(0.05)
        player.read()
        looks.append(screen.world_view.building_views[Tile(5, 5)].state.value)
        states.append(building_at(screen.game.shown_world, Tile(5, 5), FuelUser).dry)
    assert np.count_nonzero(np.diff(looks)) <= 8 < np.count_nonzero(np.diff(states))


def test_the_hash_is_the_same_with_effects_on_and_off(player, play):
    hashes = []
    for less_motion in (False, True):
        player.window.settings.less_motion = less_motion
        screen = play(MEADOW, city(4, 4), city(4, 7), plant("nuclear", 6, 4, uranium=9))
        player.buy("Wind", (3, 6))
        player.wait(1)
        player.click((6, 4), "Scrap", "Scrap it")
        player.window.dispatch_event("on_mouse_leave", 0, 0)
        player.wait(0.6)
        first = pixels(player)[120:600]
        player.wait(0.3)
        hashes.append(screen.game.session.hash())
        changed = np.count_nonzero(abs(first - pixels(player)[120:600]).max(axis=2) > 8)
        assert changed == 0 if less_motion else changed > 500
    assert hashes[0] == hashes[1]


def test_cables_swing_and_settle_into_a_sag_and_rubble_comes_to_rest_on_the_ground(window):
    middle = swing()[:, 3]
    assert middle.max() > 1.2 * middle[-1] > 0.05 and abs(middle[-1] - middle[-10]) < 0.003
    rubble = Rubble(Tile(3, 3), time=0)
    assert min(body.position.y for body, _, _ in rubble.chunks) < -50
    rubble.rows(window.gpu.sprites, rubble.ends)
    assert all(-25 < body.position.y < 0 for body, _, _ in rubble.chunks)


def test_each_kind_has_three_tiers_of_art_and_other_kinds_a_fallback():
    rules = load_ruleset("classic").rules
    for kind in (rules.city, *rules.plants.values()):
        assert all(len(variants(f"{kind.id}-{tier}")) >= 2 for tier in (1, 2, 3))
    assert (family(new_plant("peak"), 1), family(rules.kind("coal"), 9)) == ("plant-1", "coal-3")


def test_cities_that_share_an_edge_never_look_alike():
    ground = level(MEADOW).ground
    for tile in (Tile(x, y) for x in range(8) for y in range(8)):
        assert sprite_for(CITY, 1, tile, ground) not in [
            sprite_for(CITY, 1, t, ground) for t in tile.beside()
        ]


@pytest.mark.parametrize("seed", range(2))
def test_all_the_sprites_fit_in_the_atlas_in_any_order(window, seed):
    sprites = Sprites(window.ctx)
    layers = [(name, layer) for name in manifest() for layer in manifest()[name]["layers"]]
    layers += [(name, "body") for name in SHAPES]
    order = np.random.default_rng(seed).permutation(len(layers))
    assert len({sprites.layer(*layers[index]).region for index in order}) == len(layers)


def test_the_ground_of_a_large_map_is_true_at_every_zoom(player, play):
    """Lakes in a chequer of 4x4 blocks: each must be drawn where it is."""
    screen = play(" ".join("".join("~."[(x // 4 + y // 4) % 2] for x in range(200)) for y in range(200)))
    player.click("Pause")
    for _ in range(14):
        player.scroll((640, 360), 1)
        picture = pixels(player)
        for x, y in product(range(82, 120, 4), repeat=2):
            left, top = screen.world_view.camera.to_screen(project(x, y))
            if 20 < left < 1260 and 180 < top < 530:
                _, green, blue = np.median(
                    picture[int(top) - 8 : int(top) + 8, int(left) - 16 : int(left) + 16], axis=(0, 1)
                )
                assert (blue > green) == ((x // 4 + y // 4) % 2 == 0)
