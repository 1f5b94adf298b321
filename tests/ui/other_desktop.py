"""Checks that change the X server's keymap, resolution or clipboard. test_x11.py runs them on an Xvfb."""

import subprocess
import sys

import arcade  # noqa: F401 (before pyglet.window, which would otherwise open a window)
import numpy as np
import pytest
from pyglet.libs.x11 import xlib
from pyglet.window import key

from tests.making import level
from tests.ui.seeing import MEADOW

SHIFT, CTRL, NUM_LOCK, ALTGR, SECOND_LAYOUT = 1, 4, 16, 128, 0x2000
KEYCODES = {
    **dict(zip("1234567890-=", range(10, 22), strict=True)),
    **dict(zip("qwertyuiop[]", range(24, 36), strict=True)),
    **dict(zip("asdfghjkl", range(38, 47), strict=True)),
    **dict(zip("zxcvbnm,./", range(52, 62), strict=True)),
    **{"keypad 4": 83, "keypad +": 86, "keypad -": 82, "keypad enter": 104},
}
OWNER = """
import sys
from mmv_arcade.ui.system.native import NativeWindow
window = NativeWindow(8, 8, visible=False, antialiasing=False)
window.set_clipboard_text("an invite")
print(flush=True)
sys.stdin.readline()
while True:
    window.display.select()
"""


def use_layout(window, layout):
    subprocess.run(["setxkbmap", layout], check=True)
    xlib.XSync(window._x_display, False)
    window.display.select()


def send(window, kind, place, state):
    """To the child window, as X does while the pointer is over it. `place` is the key's on a US keyboard."""
    event = xlib.XEvent()
    event.xkey.type, event.xkey.display, event.xkey.window = kind, window._x_display, window._view
    event.xkey.keycode, event.xkey.state = KEYCODES[place], state
    xlib.XPutBackEvent(window._x_display, event)
    window.display.select()


def strike(window, place, state=0):
    send(window, xlib.KeyPress, place, state)
    send(window, xlib.KeyRelease, place, state)


@pytest.fixture
def heard(player):
    heard = {"keys": [], "text": []}
    handlers = {
        "on_key_press": lambda symbol, _: heard["keys"].append(symbol),
        "on_text": heard["text"].append,
    }
    player.window.push_handlers(**handlers)
    yield heard
    player.window.pop_handlers()


def test_the_window_and_its_minimum_fit_1920_by_1080_at_150_percent(window):
    assert window.get_pixel_ratio() == 1.5 and window.pixels == (1896, 960)
    window.set_minimum_size(3000, 2000)
    assert window._minimum_size == (1896, 960)


def test_kept_panels_are_the_same_picture_on_a_dense_screen(player, monkeypatch):
    player.resize(1601, 961)  # not a whole number of points
    player.window.play(level(MEADOW))
    monkeypatch.setattr(player.window.ui.renderer, "software_mode", True)
    player.look()
    kept = np.asarray(player.look()).astype(int)
    monkeypatch.setattr(player.window.ui.renderer, "software_mode", False)
    assert kept.shape == (961, 1601, 3) and abs(kept - np.asarray(player.look())).max() <= 2
    assert kept[0].max(axis=1).min() > 100 and kept[:, -1].max(axis=1).min() > 100


@pytest.mark.parametrize(
    ("layout", "strokes"),
    [
        ("ru", [("b", 0, key.B), ("s", CTRL, key.S), ("v", CTRL, key.V), ("z", CTRL | SHIFT, key.Z)]),
        ("de,ru", [("y", 0, key.Z), ("y", SECOND_LAYOUT, key.Y), ("]", 0, key.EQUAL), ("/", 0, key.MINUS)]),
        (
            "fr",
            [("1", 0, key._1), ("2", 0, key._2), ("2", SHIFT, key._2), ("w", 0, key.Z), ("-", 0, key.MINUS)],
        ),
        ("us", [("keypad 4", NUM_LOCK, key._4), ("keypad 4", 0, key.LEFT), ("keypad enter", 0, key.ENTER)]),
        ("us", [("keypad +", 0, key.EQUAL), ("keypad -", 0, key.MINUS), ("1", SHIFT, key._1)]),
    ],
)
def test_keys_arrive_under_the_same_names(window, heard, layout, strokes):
    use_layout(window, layout)
    for place, state, _ in strokes:
        strike(window, place, state)
    assert heard["keys"] == [symbol for *_, symbol in strokes]


def test_the_french_minus_key_zooms_out(player):
    use_layout(player.window, "fr")
    player.window.play(level(MEADOW))
    zooms = []
    for place in "==6":
        strike(player.window, place)
        player.wait(1)
        zooms.append(player.screen.world_view.camera.zoom)
    assert zooms[1] > zooms[0] == pytest.approx(zooms[2], rel=0.01)


def test_a_russian_key_bound_under_its_old_name_works_and_ctrl_still_reaches_its_letter(player, heard):
    use_layout(player.window, "ru")
    player.window.settings.keys = {"hint": "USER_KEY(27)"}
    strike(player.window, "s")
    strike(player.window, "s", CTRL)
    assert heard["keys"] == [key.user_key(0x27), key.S]


def test_a_key_that_is_let_go_after_shift_can_be_pressed_again(window, heard):
    use_layout(window, "us")
    send(window, xlib.KeyPress, "1", 0)
    send(window, xlib.KeyRelease, "1", SHIFT)
    strike(window, "1")
    assert heard["keys"] == [key._1, key._1]


def test_dead_keys_compose_also_after_full_screen(window, heard):
    use_layout(window, "de")
    for _ in range(2):
        for place in "=e=j":
            strike(window, place)
        strike(window, "e", ALTGR)
        window.set_fullscreen(not window.fullscreen)
    assert heard["text"] == ["é", "j\u0301", "€"] * 2
    assert window.pixels == (1279, 720)  # to within a point of what it was


def test_the_clipboard_outlives_full_screen_and_follows_other_programs(window, monkeypatch):
    window.set_clipboard_text("old text")
    window.set_fullscreen(True)
    assert window.get_clipboard_text() == "old text"
    window.set_fullscreen(False)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", OWNER], **pipes) as other:
        try:
            other.stdout.readline()
            monkeypatch.setattr("mmv_arcade.ui.system.x11.PASTE_TIMEOUT", 0.05)
            assert window.get_clipboard_text() == ""  # it is not answering yet
            other.stdin.close()
            monkeypatch.setattr("mmv_arcade.ui.system.x11.PASTE_TIMEOUT", 60)
            assert window.get_clipboard_text() == "an invite"
        finally:
            other.kill()
