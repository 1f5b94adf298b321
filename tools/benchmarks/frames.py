"""Benchmark: frame times, for a busy landscape against an empty window and a large map against a small.

It needs a display; under Xvfb it measures software rendering.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any
from unittest.mock import patch

import arcade
import numpy as np
from arcade.gl.backends.opengl.vertex_array import OpenGLVertexArray

from mmv_arcade.engine.session import Session
from mmv_arcade.runtime.live_game import LiveGame
from mmv_arcade.saves.recordings import Save
from mmv_arcade.sim.level import Level
from mmv_arcade.sim.power_mode import start
from mmv_arcade.sim.weather.climate import HOURS
from mmv_arcade.ui.app.window import GameWindow
from mmv_arcade.ui.power.game_screen import GameScreen
from tools.benchmarks.grid_levels import grid_level
from tools.benchmarks.maps import busy_level
from tools.benchmarks.memory import peak_megabytes
from tools.benchmarks.timing import Row, Times, Work
from tools.player import Player
from tools.showcase import busy_landscape

SIZE = 1280, 720
TURNS, FRAMES = 36, 20  # 720 frames are one game day
DENSITY = 20_000 / 512**2  # buildings to the tile


class PythonClock:
    """A clock of this thread's CPU time that excludes chosen methods."""

    def __init__(self) -> None:
        self._left_out = 0.0

    def __call__(self) -> float:
        return time.thread_time() - self._left_out

    def leaving_out(self, owner: type, name: str) -> Any:
        method = getattr(owner, name)

        def untimed(*arguments: Any, **named: Any) -> Any:
            started = time.thread_time()
            result = method(*arguments, **named)
            self._left_out += time.thread_time() - started
            return result

        return patch.object(owner, name, untimed)


def in_turns(window: arcade.Window, clock: Callable[[], Any], *frames: Work, turns: int = TURNS) -> list[Any]:
    """The milliseconds of every frame, by function. They are interleaved, so load slows them equally."""
    times: list[list[Any]] = [[] for _ in frames]
    for _ in range(turns):
        for frame, own in zip(frames, times, strict=True):
            for _ in range(FRAMES):
                started = clock()
                frame()
                window.flip()
                window.ctx.finish()
                own.append((clock() - started) * 1000)
    return times


def play(screen: GameScreen) -> None:
    screen.on_update(1 / 60)
    screen.on_draw()


def against_an_empty_window(window: GameWindow) -> Iterator[Row]:
    """Time River Valley with 32 buildings by the wall clock, including the driver's work."""
    player = Player(window)
    screen = busy_landscape(player)
    camera, still = screen.world_view.camera, partial(play, screen)

    def pan() -> None:
        way = 1 if screen.world_view.time % 1 < 0.5 else -1
        camera.pan(3 * way, way)
        play(screen)

    def whole_map() -> None:
        screen.dismiss()
        screen.command("whole_map")

    scenes: dict[str, tuple[Work, Work]] = {
        "the whole map": (whole_map, still),
        "close up": (lambda: player.scroll(camera.screen.centre, 4), still),
        "close up, shop open": (lambda: screen.command("shop"), still),
        "close up, panning": (screen.dismiss, pan),
    }
    for name, (set_up, frame) in scenes.items():
        set_up()
        frame()
        empty, busy = map(Times, in_turns(window, time.perf_counter, window.clear, frame))
        figures = f"{busy}; an empty frame {empty}; on {window.ctx.info.RENDERER}"
        yield Row(f"A busy landscape's frame, {name}", figures, busy.mean / empty.mean, 10, at_most=True)


def grid_in_the_rain(window: GameWindow) -> Iterator[Row]:
    """Time a grid of 200 lines in rain that never stops, and take the process's peak memory."""
    level = grid_level(154, 200)
    level = replace(
        level, weather=replace(level.weather, rain=np.full(HOURS, 3), temperature=np.full(HOURS, 120))
    )
    window.play(level)
    frame = partial(play, window.current_screen)
    for _ in range(4 * 60):  # until the wires have settled
        frame()
    empty, busy = map(Times, in_turns(window, time.perf_counter, window.clear, frame))
    figures = f"{busy}; an empty frame {empty}"
    yield Row("A grid's frame, with rain and 200 lines", figures, busy.mean / empty.mean, 10, at_most=True)
    yield Row("Memory, that grid in the window", "the process's peak", peak_megabytes(), 500, True, " MB")


def restless_level(side: int) -> Level:
    """A level whose solar plants stop at night, so power is rerouted and the scene rebuilt twice a day."""
    level = busy_level(side, round(DENSITY * side**2))
    plants = {**level.rules.plants, "solar": level.rules.plants["solar"].with_settings({"daylight": True})}
    return replace(level, rules=replace(level.rules, plants=plants))


def large_against_small(window: GameWindow) -> Row:
    """Compare two maps at zoom 1, where the small one still fills the screen."""
    frames = []
    for side in (256, 24):
        screen = GameScreen(window, LiveGame(Save(start(restless_level(side)))))
        screen.refresh_ui()
        screen.world_view.camera.zoom = 1
        frames.append(partial(play, screen))
        for _ in range(FRAMES):
            play(screen)

    clock, context = PythonClock(), type(window.ctx)
    driver = (OpenGLVertexArray, "render"), (context, "flush"), (context, "finish"), (GameWindow, "flip")
    with ExitStack() as patches:
        for owner, name in ((Session, "step"), *driver):
            patches.enter_context(clock.leaving_out(owner, name))
        large, small = map(Times, in_turns(window, clock, *frames))
    figures = f"{large}; against {small}; without the tick and the driver's drawing"
    return Row(
        "Python's time for a frame, 256x256 against 24x24",
        figures,
        large.mean / small.mean,
        1.5,
        at_most=True,
    )


def rows() -> Iterator[Row]:
    window = GameWindow(*SIZE)
    window.set_vsync(False)
    yield from grid_in_the_rain(window)
    yield large_against_small(window)
    yield from against_an_empty_window(window)
    window.close()
