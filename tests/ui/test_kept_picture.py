"""What is kept from one frame to the next must look like what would be drawn anew."""

from functools import partial

import arcade
import numpy as np
import pytest

from mmv_arcade.ui.common.window import ICONS
from mmv_arcade.ui.render.layer_textures import TexturePool
from mmv_arcade.ui.render.props import Prop
from mmv_arcade.ui.render.rows import NO_ROWS, outside
from mmv_arcade.ui.toolkit import context, renderer
from mmv_arcade.ui.toolkit.atlas import AtlasFull
from mmv_arcade.ui.toolkit.context import UiContext
from mmv_arcade.ui.toolkit.draw_cache import DrawCache
from tests.making import city, plant
from tests.ui.seeing import MEADOW, pixels

LAKE = " ".join(["." * 9] * 2 + ["..~~~~~.."] * 5 + ["." * 9] * 2)
TOUR = ("Shop", "Coal", "Technology", "Close", (4, 4), "Menu", "Settings", "Less motion")


@pytest.fixture(autouse=True)
def in_software(window, monkeypatch):
    """Whatever this machine draws with."""
    monkeypatch.setattr(window.gpu, "software_mode", True)
    monkeypatch.setattr(window.ui.renderer, "software_mode", True)


def anew(player):
    player.window.gpu.texture_pool = TexturePool(player.window.ctx)
    player.screen.world_view.scene._backdrop = None
    return pixels(player)


def very_next_frame(player):
    player.window.dispatch_event("on_draw")
    return np.asarray(arcade.get_image().convert("RGB")).astype(int)


def frame_later(player):
    player.window.dispatch_event("on_update", 1 / 60)
    return pixels(player)


@pytest.mark.parametrize("zoom", [-4, 0, 4])
def test_panning_leaves_the_same_land_water_and_sky(player, zoom):
    player.click("Free play", "Windward Coast")
    player.scroll((640, 360), zoom)
    player.look()
    for step in ((70, -30), (-333, 210), (500, 9), (0, -250), (-41, 0), (7, 23)):
        player.drag((640, 360), (640 + step[0], 360 + step[1]))
        panned = pixels(player)
    assert np.mean(abs(panned - anew(player)).max(axis=2) > 2) < 0.001


def test_the_next_game_reuses_the_textures_and_shows_nothing_of_the_last(player, play):
    player.window.gpu.texture_pool = TexturePool(player.window.ctx)
    play(LAKE, city(0, 0))
    player.look()
    scene = player.screen.world_view.scene
    textures, scene._backdrop = scene._backdrop.layers.textures, None  # as when its screen is collected
    play(MEADOW, city(4, 4))
    player.wait(2)
    reused = pixels(player)
    assert player.screen.world_view.scene._backdrop.layers.textures is textures
    assert np.array_equal(reused, anew(player))


def test_the_light_stays_close_through_a_fade_and_is_exact_once_it_ends(player, play):
    play(MEADOW, city(4, 4))
    player.wait(5.5)
    kept = [frame_later(player) for _ in range(3)][-1]
    assert 0 < abs(kept - anew(player)).max() <= 12
    player.wait(3)
    kept = [frame_later(player) for _ in range(2)][-1]
    assert np.array_equal(kept, anew(player))


def test_water_ripples_every_fourth_frame_and_not_with_less_motion(player, play):
    play(LAKE)
    player.wait(2)  # for the dawn to end
    x, y = map(round, player.where((4, 4)))

    def ripples():
        frames = [frame_later(player)[y - 60 : y + 60, x - 120 : x + 120] for _ in range(9)]
        return np.diff(frames, axis=0).any(axis=(1, 2, 3)).sum()

    assert ripples() == 2
    player.window.gpu.software_mode = False
    assert ripples() == 8
    player.window.settings.less_motion = True
    assert ripples() == 0


def test_with_a_graphics_card_nothing_falls_behind(player, play):
    player.window.gpu.software_mode = player.window.ui.renderer.software_mode = False
    play(LAKE, city(1, 4))
    player.wait(5.5)
    player.look()
    assert np.array_equal(frame_later(player), anew(player))


def test_cables_that_have_settled_follow_the_camera_and_the_grid(player, play):
    player.window.settings.steady_light = True
    cables = play(MEADOW, plant("wind", 1, 1, tier=3), city(3, 2), city(2, 3)).world_view._cables
    for act in (lambda: player.scroll((640, 360), -3), lambda: player.buy("Wind", (4, 1)), player.look):
        player.look()
        act()
        for seconds in (0.2, 0.2, 3):
            player.wait(seconds)
            kept = pixels(player)
            cables._mesh = None
            assert abs(kept - pixels(player)).max() <= 1


def test_batching_changes_no_pixel_of_the_interface(player, play, monkeypatch):
    play(MEADOW, city(4, 4))
    player.click("Shop", "Menu")
    batched = pixels(player)
    player.window.ui.renderer.invalidate()
    monkeypatch.setattr(renderer, "LARGE", float("inf"))
    assert abs(batched - pixels(player)).max() <= 1


def test_copying_unchanged_panels_changes_no_pixel(player, play):
    play(MEADOW, city(4, 4))
    for target in TOUR:
        player.look()
        player.click(target)
        for seconds in (0, 1):  # the second brings up any tooltip
            player.wait(seconds)
            copied = pixels(player)
            player.window.ui.renderer.invalidate()
            assert abs(copied - pixels(player)).max() <= 1


def test_leaving_out_the_sprites_under_panels_changes_no_pixel(player, play, monkeypatch):
    play(MEADOW, plant("wind", 3, 3, tier=3), city(5, 4), city(4, 6))
    player.wait(4)
    left_out = []

    def counting(rows, boxes):
        left_out.append(len(rows) - len(kept := outside(rows, boxes)))
        return kept

    monkeypatch.setattr("mmv_arcade.ui.render.scene.outside", counting)
    for target in ("Shop", "Close"):
        player.click(target)
        first, second = very_next_frame(player), very_next_frame(player)
        assert abs(first - pixels(player)).max() <= 1 >= abs(second - pixels(player)).max()
    assert max(left_out) > 10


def test_a_shadows_rim_looks_like_the_whole_shadow(player, play, monkeypatch):
    play(MEADOW, city(4, 4))
    player.click((4, 4))
    with monkeypatch.context() as patch:
        patch.setattr(context, "rim_and_corners", lambda *edges: [(0, 0, 1, 1)])
        player.window.ui.draw_cache = DrawCache()
        whole = pixels(player)
    player.window.ui.draw_cache = DrawCache()
    assert abs(whole - pixels(player)).max() <= 1


def test_a_traced_page_is_the_same_as_a_new_one(player, play):
    screen = play(MEADOW, city(4, 4))
    for step, target in enumerate(TOUR):
        for act in (player.point_at, player.click, lambda _, step=step: player.resize(1280 + 90 * step, 900)):
            act(target)
            player.read()
            traced, player.window.ui.draw_cache = screen.draw_list, DrawCache()
            screen.refresh_ui()
            assert (traced.quads, traced.texts) == (screen.draw_list.quads, screen.draw_list.texts)


def test_when_the_lettering_starts_again_no_old_tracing_is_used(player, play):
    screen, ui = play(MEADOW, city(4, 4)), player.window.ui
    player.click("Shop")
    before, errors = pixels(player), [AtlasFull()]

    def build_ui(ui):
        if errors:
            raise errors.pop()
        ui._text_cache.text("This takes the first place in the atlas", 60)
        screen.build_ui(ui)

    ui.build_ui(build_ui)
    assert abs(before - pixels(player)).max() <= 1


def test_figures_that_keep_changing_never_make_the_text_atlas_grow(window):
    ui = UiContext(window.ctx, window.gpu.sprites, ICONS)
    size = ui._text_cache.atlas.texture.size

    def draw(ui, money):
        ui.text("Money", 0, 0)
        ui.text(f"${money:,}", 0, 50, 24)

    for money in range(10**6, 10**6 + 700):
        ui.build_ui(partial(draw, money=money))
    assert ui._text_cache.atlas.texture.size == size
    assert [line.text for line in ui.draw_list.texts] == ["Money", "$1,000,699"]


@pytest.mark.parametrize("clicks", [("Free play",), ("Board game",), ("Editor", "New level", "Classic")])
def test_a_screen_is_whole_in_its_first_frame(player, clicks):
    """The picker takes its photographs in the midst of that frame."""
    player.window.ui._text_cache.clear()
    player.window.ui.draw_cache = DrawCache()
    player.click(*clicks)
    player.screen.pointer = None
    assert abs(very_next_frame(player) - pixels(player)).max() <= 1


@pytest.mark.parametrize("night", [False, True])
def test_a_changed_prop_redraws_only_its_part_and_leaves_the_same_picture(player, play, monkeypatch, night):
    play(MEADOW, city(4, 4))
    player.window.settings.less_motion = True
    player.wait(9.5 if night else 2)
    player.look()
    scene, strips = player.screen.world_view.scene, []
    props = [Prop("city-2-0", 2.5, 2.5, lit=True), Prop("city-2-0", 3.5, 2.5, lit=True)]
    scene.update_scene(props, set(), NO_ROWS, NO_ROWS)
    before, draw = pixels(player), scene._draw_static
    monkeypatch.setattr(scene, "_draw_static", lambda *args: (strips.append(args[1]), draw(*args)))

    scene.update_scene([props[0]._replace(sprite="city-1-0", lit=False), props[1]], set(), NO_ROWS, NO_ROWS)
    kept = pixels(player)
    assert 0 < sum(strip.pixels[2] * strip.pixels[3] for strip in strips) < kept[..., 0].size / 4
    assert not np.array_equal(kept, before)
    assert np.mean(abs(kept - anew(player)).max(axis=2) > 2) < 0.0001
