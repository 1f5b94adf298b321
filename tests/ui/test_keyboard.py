import runpy
import sys
from unittest.mock import Mock

import pytest
from pyglet.window import key

from mmv_arcade.content.starter import starter_text
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.ui.system.keyboard import MAC_US_LAYOUT, US_LAYOUT, Keystroke
from mmv_arcade.ui.system.system_window import room_on
from tests.ui.seeing import MEADOW

NAMELESS = key.user_key(1)


class Typist:
    def __init__(self):
        self.heard = []
        self.type = self.heard.append

    def select_all(self):
        self.heard.append("select all")

    def enter(self):
        self.heard.append("enter")


@pytest.fixture
def text_input(player, monkeypatch):
    text_input = Typist()
    monkeypatch.setattr(player.screen, "build_ui", lambda ui: setattr(ui.draw_list, "text_input", text_input))
    return text_input


@pytest.mark.parametrize(
    ("own", "us", "symbol"),
    [
        (NAMELESS, key.F, key.F),  # Russian
        (key.A, key.Q, key.A),  # French
        (key.AMPERSAND, key._1, key._1),
        (key.PARENRIGHT, key.MINUS, key.MINUS),
        (key.COMMA, key.M, key.COMMA),
        (key.PLUS, key.BRACKETRIGHT, key.EQUAL),  # German
        (key.MINUS, key.SLASH, key.MINUS),
        (key.PLUS, key._1, key._1),  # Czech
        (key.EQUAL, key.MINUS, key.EQUAL),
        (key.F5, None, key.F5),
    ],
)
def test_a_key_goes_by_its_label_or_else_by_its_place(own, us, symbol):
    assert Keystroke(own, own, us).symbol == symbol


def test_a_mac_has_the_same_keys_as_a_pc():
    assert sorted(MAC_US_LAYOUT.values()) == sorted(US_LAYOUT.values())
    assert [MAC_US_LAYOUT[code] for code in (0x01, 0x09, 0x12, 0x1B, 0x23, 0x2E)] == list(b"sv1-pm")


def test_the_keypad_gives_commands_and_can_be_bound_by_itself(player, play):
    screen = play(MEADOW)
    player.press(key.NUM_3)
    assert screen.game.speed == 4
    player.click("Menu", "Settings")
    screen.modal.rebinding = "speed_8"
    player.press(key.NUM_1)
    assert player.window.settings.keys == {"speed_8": "NUM_1"}
    screen.show(None)
    player.press(key.NUM_1)
    assert screen.game.speed == 8
    player.press(key._1)
    assert screen.game.speed == 1


def test_a_keypad_key_bound_in_the_editor_keeps_its_usual_command_in_the_game(player, play, monkeypatch):
    player.window.settings.keys = {"tool_erase": "NUM_3", "editor_save": "CTRL+NUM_2"}
    screen = play(MEADOW)
    player.press(key.NUM_3)
    assert screen.game.speed == 4
    player.window.edit(Draft(starter_text()))
    given = []
    monkeypatch.setattr(player.screen, "command", given.append)
    player.press(key.NUM_3)
    player.press(key.NUM_2)
    player.press(key.NUM_2, modifiers=key.MOD_CTRL)
    assert given == ["tool_erase", "tool_brush", "editor_save"]


@pytest.mark.skipif(sys.platform == "darwin", reason="it replaces Cocoa")
def test_on_macos_a_key_that_pyglet_cannot_name_goes_by_its_place(monkeypatch):
    cocoa = Mock()
    event = cocoa.NSApplication.sharedApplication().currentEvent()
    event.type.return_value, event.keyCode.return_value = 10, 0x01
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_textview", cocoa)
    window_class = runpy.run_module("mmv_arcade.ui.system.macos")["MacWindow"]
    assert window_class._keystroke(None, None).symbol == key.S


def test_altgr_is_not_ctrl(player, text_input):
    player.press(key.A, modifiers=key.MOD_CTRL | key.MOD_ALT)
    assert text_input.heard == []
    player.press(key.A, modifiers=key.MOD_CTRL)
    assert text_input.heard == ["select all"]


def test_pasted_text_keeps_its_inner_line_breaks(player, text_input, monkeypatch):
    monkeypatch.setattr(player.window, "get_clipboard_text", lambda: " dry.\r\n\r\nDig\tanother\n")
    player.press(key.V, modifiers=key.MOD_CTRL)
    assert text_input.heard == ["dry.\n\nDig\tanother"]


def test_a_window_leaves_room_for_its_frame_and_the_taskbar():
    assert room_on(1920, 1080, 1.5) == (1896, 960)
    assert room_on(1024, 600, 1) == (1008, 520)
