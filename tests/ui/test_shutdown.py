"""However the real program is made to end, the player's work is kept."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.profile import save_slots
from mmv_arcade.saves.archive import Archive
from mmv_arcade.ui.app import session_end

# Runs the real event loop. Its first argument is code that runs in the middle of the tenth tick.
PROGRAM = """
import ctypes, os, signal, sys
from pathlib import Path
import pyglet
from mmv_arcade.ui.app import launch

def begin(window):
    from mmv_arcade.content.starter import starter_text
    from mmv_arcade.engine import recording
    from mmv_arcade.runtime.draft import Draft
    from mmv_arcade.sim.economy.donations import Donate
    from tests.making import city, level

    def later(action):
        pyglet.clock.schedule_once(lambda seconds: action(), 0)

    def through_ctypes(*event):
        ctypes.CFUNCTYPE(None)(lambda: window.dispatch_event(*event))()

    names = globals() | locals()
    pyglet.clock.schedule_once(lambda seconds: os._exit(77), 60)
    if sys.argv[2] == "editor":
        window.edit(draft := Draft(starter_text()))
        draft.change(draft.text + "# my work", "typing")
        later(lambda: exec(sys.argv[1], names))
        return

    window.play(level("...", city(0)))
    game = window.current_screen.game
    game.order([Donate(1)], "")
    process = game.world.process

    def tick():
        process()
        if game.session.tick == 9:
            game.paused = True
            exec(sys.argv[1], names)

    game.world.process = tick
    recording.Playback = None  # nothing may be played again from its start

# A shell's background job ignores SIGINT, and nohup SIGHUP. The game would leave them ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
try:
    launch.launch(begin)
except KeyboardInterrupt:
    sys.exit(130)
except launch.Crashed as crash:
    sys.exit(str(crash))
"""
TWICE = "signal.raise_signal(signal.{0}); signal.raise_signal(signal.{0})"
only_x11 = pytest.mark.skipif(sys.platform != "linux", reason="X11")
only_windows = pytest.mark.skipif(sys.platform != "win32", reason="Windows")


def run(code, screen="game"):
    command = [sys.executable, "-c", PROGRAM, code, screen]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def newest():
    path = save_slots.saves()[0].path
    return save_slots.read_summary(path)[0].label, verify_replay(Archive(path)).session.tick


@pytest.mark.parametrize("name", [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)])
def test_signals_in_the_middle_of_a_tick_let_it_end_and_then_autosave(name):
    result = run(TWICE.format(name))
    assert (result.returncode, result.stderr) == (128 + getattr(signal, name), "")
    assert newest() == ("Autosave", 10)


def test_a_signal_keeps_the_editors_draft(home):
    result = run(TWICE.format("SIGTERM"), "editor")
    (kept,) = home.glob("levels/*.toml")
    assert kept.read_text(encoding="utf-8").endswith("# my work") and kept.name in result.stderr


def test_an_error_that_ctypes_would_swallow_ends_the_game_with_its_rescue(home):
    result = run(
        "window.current_screen.dismiss = lambda: 1 / 0\n"
        "later(lambda: [through_ctypes(f'on_mouse_{way}', 640, 300, 4, 0) for way in ('press', 'release')])"
    )
    assert result.returncode == 1 and "Your game is saved" in result.stderr
    assert "Traceback" not in result.stderr
    assert newest()[0].startswith("Rescued") and newest()[1] == 10
    assert "ZeroDivisionError" in next(home.glob("reports/*")).read_text()


@only_x11
def test_losing_the_x_server_autosaves():
    result = run(
        "from pyglet.libs.x11 import xlib\nlater(lambda: xlib.XKillClient(window._x_display, window._window))"
    )
    assert result.returncode == 1 and newest() == ("Autosave", 10)


@only_windows
def test_logging_out_of_windows_autosaves():
    result = run("later(lambda: (ctypes.windll.user32.SendMessageW(window._hwnd, 0x16, 1, 0), os._exit(5)))")
    assert result.returncode == 5 and newest() == ("Autosave", 10)


def test_on_macos_the_notice_of_termination_saves(monkeypatch):
    """Against a stand-in for pyglet's bridge to Objective-C."""
    cocoapy, methods, saved = MagicMock(), {}, []
    cocoapy.ObjCSubclass().method = lambda types: lambda method: methods.setdefault(method.__name__, method)
    cocoapy.get_selector = lambda name: name.replace(":", "_")
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", MagicMock(cocoapy=cocoapy))
    monkeypatch.setattr(session_end, "ctypes", ctypes := MagicMock())

    with session_end.macos_hooks(lambda: saved.append(os.getpid())):
        centre = cocoapy.ObjCClass().defaultCenter()
        observer, selector, _, _ = centre.addObserver_selector_name_object_.call_args.args
        methods[selector](observer, None)
    assert len(saved) == 1
    assert ctypes.c_void_p.in_dll.call_args.args[1] == "NSApplicationWillTerminateNotification"
