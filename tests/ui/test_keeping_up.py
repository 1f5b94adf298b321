"""What keeps a large game quick must not change what the player is told, or shown."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from mmv_arcade.runtime.speed_monitor import INTERVAL, SpeedMonitor
from mmv_arcade.ui.toolkit.atlas import Atlas, AtlasFull
from tests.making import city, plant

MEADOW = " ".join(["." * 12] * 12)


def test_a_game_that_cannot_keep_up_says_so_and_answers_the_mouse(player, play, monkeypatch):
    screen = play(MEADOW)
    player.click("8x")
    player.wait(3 * INTERVAL)
    assert not player.sees("Can't keep up")

    with monkeypatch.context() as patch:
        patch.setattr("mmv_arcade.runtime.live_game.TICK_BUDGET", -1)  # so one tick a frame
        player.wait(4 * INTERVAL)
        assert player.sees("Can't keep up: running at 1.0x")
        player.click("Pause")
        assert screen.game.paused and not player.sees("Can't keep up")
        player.click("Play")
    player.wait(2 * INTERVAL)
    assert not player.sees("Can't keep up")


def test_one_stall_is_not_called_slowness():
    pace = SpeedMonitor()
    for seconds, played in ((INTERVAL, INTERVAL), (5, 0.25), (INTERVAL, INTERVAL)):
        pace.note(1, seconds, played)
        assert pace.actual_speed is None


def test_fuel_all_is_priced_when_it_is_pointed_at(player, play):
    play(MEADOW, plant("coal", 0), city(1))
    player.point_at("Fuel all")
    player.read()
    player.wait(1)
    assert player.sees("up to 5 days: $")


def test_an_atlas_keeps_its_pictures_as_it_grows(window):
    atlas, luck = Atlas(window.ctx, 32, 512, mipmaps=2), np.random.default_rng(1)
    pictures = [luck.integers(0, 256, (*luck.integers(8, 90, 2), 3), dtype=np.uint8) for _ in range(150)]
    regions = [atlas.add(Image.fromarray(picture).convert("RGBA")) for picture in pictures]
    texels = np.frombuffer(atlas.texture.read(), np.uint8).reshape(atlas.texture.height, -1, 4)
    assert atlas.texture.height > 128
    for picture, (left, top, right, bottom) in zip(pictures, regions, strict=True):
        assert np.array_equal(texels[top:bottom, left:right, :3], picture)


def test_an_atlas_that_can_be_no_taller_grows_wider_once(window):
    atlas = Atlas(window.ctx, 32, 64, widest=5120)
    regions = [atlas.add(Image.new("RGBA", (1000, 60), (red, 0, 0, 255))) for red in range(1, 6)]
    assert atlas.texture.size == (5120, 64)
    texels = np.frombuffer(atlas.texture.read(), np.uint8).reshape(64, 5120, 4)
    for red, (left, top, right, bottom) in enumerate(regions, 1):
        assert (texels[top:bottom, left:right, 0] == red).all()
    with pytest.raises(AtlasFull):
        atlas.add(Image.new("RGBA", (1000, 60)))


def test_the_title_does_not_wait_for_the_network_the_bots_or_towns():
    program = "import sys, mmv_arcade.cli.play, mmv_arcade.ui.app.window; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    later = "net", "bots", "challenge", "sim.glassbox.agents", "ui.render.town"
    assert not {"numba", *(f"mmv_arcade.{name}" for name in later)} & set(loaded)


def test_arcades_reader_of_tiled_maps_is_imported_only_when_it_is_used():
    program = """
import sys
from mmv_arcade.ui.app.launch import import_arcade

import_arcade()
assert "pytiled_parser" not in sys.modules
proxy = sys.modules["arcade.tilemap.tilemap"].pytiled_parser
from pytiled_parser import parse_map, tiled_object

assert proxy.parse_map is parse_map and proxy.tiled_object.Point is tiled_object.Point
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_classic_game_does_not_wait_for_the_live_grid():
    program = "import sys, mmv_arcade.ui.power.game_screen; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numba", "mmv_arcade.sim.grid.model"} & set(loaded)
