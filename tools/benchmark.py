"""Time a busy landscape's frame against an empty Arcade window's, in one run.

    python -m tools.benchmark

It needs a display; under Xvfb it measures software rendering.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable

import arcade

from mmv_arcade.ui.views.window import GameWindow
from tools.player import Player
from tools.showcase import busy_landscape

SIZE = 1280, 720
ROUNDS, FRAMES = 7, 40
TARGET = 10


def frame_time(window: arcade.Window, frame: Callable[[], object]) -> float:
    """Milliseconds a frame, with the driver's work waited for."""
    window.switch_to()
    arcade.set_window(window)
    started = time.perf_counter()
    for _ in range(FRAMES):
        frame()
        window.flip()
        window.ctx.finish()
    return (time.perf_counter() - started) / FRAMES * 1000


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
    # An empty window is an empty frame in this one: Arcade's clear, and nothing else.
    times: dict[str, list[float]] = {"empty window": [], **{name: [] for name in scenes}}
    for _ in range(ROUNDS):
        times["empty window"].append(frame_time(window, window.clear))
        for name, (set_up, frame) in scenes.items():
            set_up()
            frame()
            times[name].append(frame_time(window, frame))

    print(f"{window.ctx.info.RENDERER}, {SIZE[0]}x{SIZE[1]}, median of {ROUNDS} rounds of {FRAMES} frames")
    print(
        f"{len(screen.valley.figures)} buildings, {len(screen.valley.lines)} links; the target is {TARGET}x"
    )
    empty = statistics.median(times["empty window"])
    for name, rounds in times.items():
        print(f"{name:<22}{statistics.median(rounds):6.1f} ms {statistics.median(rounds) / empty:6.1f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["MMV_ARCADE_HOME"]:
        main()
