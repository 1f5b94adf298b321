"""Time a busy landscape's frame against an empty Arcade window's, in one run.

    python -m tools.benchmark

It needs a display; under Xvfb it measures software rendering.
"""

import os
import tempfile
import time
from collections.abc import Callable

import arcade

from mmv_arcade.ui.views.window import GameWindow
from tools.player import Player
from tools.showcase import busy_landscape

SIZE = 1280, 720
TURNS, FRAMES = 36, 20  # 720 frames are one game day
TARGET = 10


def seconds_for(window: arcade.Window, frame: Callable[[], object]) -> float:
    """With the driver's work waited for."""
    started = time.perf_counter()
    for _ in range(FRAMES):
        frame()
        window.flip()
        window.ctx.finish()
    return time.perf_counter() - started


def main() -> None:
    window = GameWindow(*SIZE)
    window.set_vsync(False)
    player = Player(window)
    screen = busy_landscape(player)
    camera = screen.valley.camera

    def play() -> None:
        screen.on_update(1 / 60)
        screen.on_draw()

    def pan() -> None:
        camera.pan(3 if time.perf_counter() % 1 < 0.5 else -3, 0)
        play()

    def whole_map() -> None:
        screen.put_away()
        screen.command("whole_map")

    scenes: dict[str, tuple[Callable[[], object], Callable[[], None]]] = {
        "whole map": (whole_map, play),
        "close up": (lambda: player.scroll(camera.screen.centre, 4), play),
        "close up, shop open": (lambda: screen.command("shop"), play),
        "close up, panning": (screen.put_away, pan),
    }
    print(f"{window.ctx.info.RENDERER}, {SIZE[0]}x{SIZE[1]}; the target is {TARGET}x an empty frame")
    print(
        f"{len(screen.valley.figures)} buildings and {len(screen.valley.lines)} links, over a day and a night"
    )
    for name, (set_up, frame) in scenes.items():
        set_up()
        frame()
        # The two take turns, so that a busy machine slows both. An empty frame is Arcade's clear alone.
        turns = [(seconds_for(window, window.clear), seconds_for(window, frame)) for _ in range(TURNS)]
        empty, busy = (sum(times) / TURNS / FRAMES * 1000 for times in zip(*turns, strict=True))
        print(f"{name:<22}{busy:6.1f} ms against {empty:.1f} ms: {busy / empty:4.1f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["MMV_ARCADE_HOME"]:
        main()
